//go:build interop

package markets

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/poker"
)

// distinctHands is the known number of different strengths among all hands of five cards.
const distinctHands = 7462

// everyKindOfHand returns one hand for each choice of five ranks, and a flush too where the ranks differ.
func everyKindOfHand(ranks []int) [][]poker.Card {
	if len(ranks) < 5 {
		var hands [][]poker.Card
		for rank := slices.Max(append([]int{0}, ranks...)); rank < 13; rank++ {
			hands = append(hands, everyKindOfHand(append(slices.Clip(ranks), rank))...)
		}
		return hands
	}
	if ranks[0] == ranks[4] {
		return nil
	}
	var mixed, suited []poker.Card
	for i, rank := range ranks {
		mixed, suited = append(mixed, poker.Card(4*rank+i%4)), append(suited, poker.Card(4*rank+ranks[0]%4))
	}
	if len(slices.Compact(slices.Clone(ranks))) < 5 {
		return [][]poker.Card{mixed}
	}
	return [][]poker.Card{mixed, suited}
}

// sevenCardHands are drawn in turn from the whole deck, from six neighbouring ranks and from two suits, so
// that the rare categories and their kickers come up often.
func sevenCardHands(n int) [][]poker.Card {
	rng := gametest.Seed(0).Rand("seven cards")
	hands := make([][]poker.Card, n)
	for i := range hands {
		low := rng.IntN(13)
		deck := slices.DeleteFunc(rng.Perm(52), func(c int) bool {
			return i%3 == 1 && (c/4+13-low)%13 >= 6 || i%3 == 2 && c%4 >= 2
		})
		for _, c := range deck[:7] {
			hands[i] = append(hands[i], poker.Card(c))
		}
	}
	return hands
}

func TestHandRanksAgreeWithPokerkit(t *testing.T) {
	hands := everyKindOfHand(nil)
	require.Len(t, hands, distinctHands)
	hands = append(hands, sevenCardHands(9000)...)
	names := make([]string, len(hands))
	strengths := make([]poker.Strength, len(hands))
	for i, hand := range hands {
		for _, card := range hand {
			names[i] += card.String()
		}
		strengths[i] = poker.Evaluate(hand...)
	}
	// pokerkit numbers the strengths from 0, the weakest.
	ladder := slices.Compact(slices.Sorted(slices.Values(strengths)))
	require.Len(t, ladder, distinctHands)

	type rank struct {
		Index int
		Label string
	}
	for i, want := range ask[rank](t, names, "holdem.py", "ranks") {
		index, _ := slices.BinarySearch(ladder, strengths[i])
		require.Equal(t, want.Index, index, names[i])
		require.Equal(t, strings.ToLower(want.Label), strengths[i].String(), names[i])
	}
}
