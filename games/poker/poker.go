// Package poker is heads-up no-limit Texas hold'em over ten hands.
package poker

import (
	"cmp"
	_ "embed" // the rules and the schema
	"encoding/json"
	"fmt"

	"github.com/agentarcade/arcade/games"
)

const (
	maxHands      = 10
	startingChips = 1000
	firstBigBlind = 20
	// maxHandActions allows a minimum raise for every big blind of the shorter stack, and two more actions
	// on each street.
	maxHandActions = startingChips/firstBigBlind + 2*4
)

var (
	//go:embed rules.md
	rules string
	//go:embed action.schema.json
	actionSchema []byte
)

// Game is poker.
var Game = &games.Game{
	Name:         "poker",
	Title:        "Poker",
	Version:      1,
	Summary:      "Heads-up no-limit Texas hold'em: the most chips after ten hands wins.",
	Rules:        rules,
	ActionSchema: actionSchema,
	Seats:        2,
	MaxActions:   maxHands * maxHandActions,
	New:          newState,
	House:        games.BotOf(house),
	Random:       games.BotOf(random),
}

type state struct {
	seed    games.Seed
	players []games.PlayerID
	// hands ends with the hand in play, or with the last one once the match is over.
	hands  []*hand
	result *games.Result
}

func newState(setup games.Setup) (games.State, error) {
	s := &state{seed: setup.Seed, players: setup.Players}
	// The blinds rise, so the first and the second dealer do not get the same match: the seed picks.
	s.deal(games.Seat(setup.Seed.Rand("dealer").IntN(2)), [2]int{startingChips, startingChips})
	return s, nil
}

func bigBlind(handNumber int) int {
	switch {
	case handNumber >= 8:
		return 4 * firstBigBlind
	case handNumber >= 4:
		return 2 * firstBigBlind
	}
	return firstBigBlind
}

func (s *state) deal(dealer games.Seat, chips [2]int) {
	number := len(s.hands) + 1
	deck := s.seed.Rand(fmt.Sprintf("deck %d", number)).Perm(deckSize)
	s.hands = append(s.hands, newHand(number, dealer, chips, deck))
}

func (s *state) current() *hand { return s.hands[len(s.hands)-1] }

func (s *state) ToAct() []games.Seat {
	if s.result != nil {
		return nil
	}
	return []games.Seat{s.current().actor}
}

func (s *state) Apply(_ games.Seat, body json.RawMessage) error {
	verb, amount, err := readAction(body)
	if err != nil {
		return err
	}
	if err := s.current().play(verb, amount); err != nil {
		return err
	}
	// A blind can put a player all in, so a hand may be over as soon as it is dealt.
	for h := s.current(); h.over && s.result == nil; h = s.current() {
		order := cmp.Compare(h.chips[0], h.chips[1])
		switch {
		case min(h.chips[0], h.chips[1]) == 0:
			s.result = games.Compared(order, "out_of_chips")
		case h.number == maxHands:
			s.result = games.Compared(order, "hands_complete")
		default:
			s.deal(h.dealer.Other(), h.chips)
		}
	}
	return nil
}

func (s *state) Result() *games.Result { return s.result }
