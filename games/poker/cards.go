package poker

import (
	"fmt"
	"math/bits"
	"strings"
)

const (
	rankLetters = "23456789TJQKA"
	suitLetters = "cdhs"
	deckSize    = 52
	ace         = 12
)

// A Card is its rank, from 0 for a two to 12 for an ace, times four, plus its suit.
type Card uint8

// parseCard reads a card such as "Ah" or "Tc".
func parseCard(name string) (Card, error) {
	if len(name) == 2 {
		rank, suit := strings.IndexByte(rankLetters, name[0]), strings.IndexByte(suitLetters, name[1])
		if rank >= 0 && suit >= 0 {
			return Card(rank*4 + suit), nil
		}
	}
	return 0, fmt.Errorf("%q is not a card", name)
}

func (c Card) String() string { return string([]byte{rankLetters[c/4], suitLetters[c%4]}) }

// A cardSet has 16 bits for each suit, and in them one bit for each rank.
type cardSet uint64

func setOf(cards ...Card) cardSet {
	var set cardSet
	for _, c := range cards {
		set |= 1 << (c%4*16 + c/4)
	}
	return set
}

// A Strength orders poker hands: the greater wins, and equal ones split the pot. It packs the category, the
// ranks that make it, and the kickers. Two sets of as many ranks compare like their bit masks.
type Strength uint32

type category uint32

const (
	highCard category = iota
	onePair
	twoPair
	threeOfAKind
	straight
	flush
	fullHouse
	fourOfAKind
	straightFlush
)

var categoryNames = [...]string{
	"high card", "one pair", "two pair", "three of a kind", "straight", "flush", "full house",
	"four of a kind", "straight flush",
}

// String names the category, such as "full house".
func (s Strength) String() string { return categoryNames[s>>26] }

func (c category) of(ranks, kickers uint16) Strength {
	return Strength(uint32(c)<<26 | uint32(ranks)<<13 | uint32(kickers))
}

// Evaluate returns the strength of the best five among up to seven different cards.
func Evaluate(cards ...Card) Strength { return setOf(cards...).strength() }

func (set cardSet) strength() Strength {
	// The ranks held at least once, twice, three times and four times.
	var once, twice, thrice, quads uint16
	for ; set != 0; set >>= 16 {
		suit := uint16(set)
		// Seven cards cannot hold a flush together with a full house or four of a kind.
		if bits.OnesCount16(suit) >= 5 {
			if top := straightTop(suit); top != 0 {
				return straightFlush.of(top, 0)
			}
			return flush.of(highest(suit, 5), 0)
		}
		quads |= thrice & suit
		thrice |= twice & suit
		twice |= once & suit
		once |= suit
	}
	trips, pairs := highest(thrice, 1), highest(twice, 2)
	switch {
	case quads != 0:
		return fourOfAKind.of(quads, highest(once&^quads, 1))
	case trips != 0 && twice != trips:
		return fullHouse.of(trips, highest(twice&^trips, 1))
	case straightTop(once) != 0:
		return straight.of(straightTop(once), 0)
	case trips != 0:
		return threeOfAKind.of(trips, highest(once&^trips, 2))
	case bits.OnesCount16(pairs) == 2:
		return twoPair.of(pairs, highest(once&^pairs, 1))
	case pairs != 0:
		return onePair.of(pairs, highest(once&^pairs, 3))
	}
	return highCard.of(highest(once, 5), 0)
}

// highest keeps the n highest of ranks.
func highest(ranks uint16, n int) uint16 {
	for extra := bits.OnesCount16(ranks) - n; extra > 0; extra-- {
		ranks &= ranks - 1
	}
	return ranks
}

// straightTop returns one bit, which is higher for a higher straight, or 0 if ranks hold none.
func straightTop(ranks uint16) uint16 {
	r := ranks<<1 | ranks>>ace // an ace also counts below the two
	return highest(r&(r>>1)&(r>>2)&(r>>3)&(r>>4), 1)
}
