// Package negotiation is bargaining over three resources whose values are private.
//
// The match is won or lost, so if either player could force "no deal" and get an even chance, refusing
// everything would be a perfect strategy. Three rules prevent that:
//
//   - Talks that fail go to final-offer arbitration, which imposes the offer that is worth more to its
//     receiver. Whoever concedes nothing lets the other write the deal. The best offer is generous and still
//     leaves its maker ahead, and only trade-offs make an offer both.
//   - A mediator says whether each offer reaches its receiver's fallback. Offers thus teach their maker
//     something even against a silent opponent, and waiting for the last round has a price.
//   - Walking away costs a penalty, and nothing but an accepted offer can draw.
package negotiation

import (
	"cmp"
	_ "embed" // the rules and the schema
	"encoding/json"

	"github.com/agentarcade/arcade/games"
)

const (
	// maxRounds have one action from each player. The last round's are sealed, so nobody has the last word.
	maxRounds = 10
	openTurns = 2 * (maxRounds - 1)
	// walkPenalty is two thirds of the range of fallbacks: without knowing the other's, even the highest
	// wins only one walk in three.
	walkPenalty = 1000
)

var (
	//go:embed rules.md
	rules string
	//go:embed action.schema.json
	actionSchema []byte
)

// Game is negotiation.
var Game = &games.Game{
	Name:         "negotiation",
	Title:        "Negotiation",
	Version:      1,
	Summary:      "Split resources that each side values in secret: the better end of the deal wins.",
	Rules:        rules,
	ActionSchema: actionSchema,
	Seats:        2,
	MaxActions:   2 * maxRounds,
	New:          newState,
	House:        games.BotOf(house),
	Random:       games.BotOf(random),
}

type state struct {
	players   []games.PlayerID
	values    [2]goods
	fallbacks [2]int
	opener    games.Seat

	// turns are public. The last round's wait in sealed until both are in.
	turns  []turn
	sealed [2]*turn
	end    *ending
}

type turn struct {
	seat    games.Seat
	verb    string
	message string
	// offer and clears belong to a proposal. clears says that it reaches the receiver's fallback.
	offer  split
	clears bool
}

type ending struct {
	result *games.Result
	scores [2]int
	// deal is the offer that was accepted or imposed, if any.
	deal *turn
}

func newState(setup games.Setup) (games.State, error) {
	s := &state{players: setup.Players, opener: games.Seat(setup.Seed.Rand("opener").IntN(2))}
	s.values, s.fallbacks = drawInterests(setup.Seed.Rand("interests"))
	return s, nil
}

func (s *state) finalRound() bool { return len(s.turns) >= openTurns }

func (s *state) ToAct() []games.Seat {
	switch {
	case s.end != nil:
		return nil
	case !s.finalRound():
		return []games.Seat{(s.opener + games.Seat(len(s.turns))) % 2}
	case s.sealed[0] != nil:
		return []games.Seat{1}
	case s.sealed[1] != nil:
		return []games.Seat{0}
	}
	return []games.Seat{0, 1}
}

// onTable returns the offer that its receiver may accept now, or nil.
func (s *state) onTable() *turn {
	if n := len(s.turns); s.end == nil && n > 0 && s.turns[n-1].verb == propose {
		return &s.turns[n-1]
	}
	return nil
}

// latestOffer returns the last offer that a seat has made in public, or nil.
func (s *state) latestOffer(seat games.Seat) *turn {
	for i := len(s.turns) - 1; i >= 0; i-- {
		if t := &s.turns[i]; t.seat == seat && t.verb == propose {
			return t
		}
	}
	return nil
}

func (s *state) mayAccept(seat games.Seat) bool {
	return s.onTable() != nil && s.onTable().seat != seat
}

func (s *state) worth(offer split, seat games.Seat) int { return s.values[seat].times(offer[seat]) }

func (s *state) Apply(seat games.Seat, body json.RawMessage) error {
	t, err := s.readTurn(seat, body)
	if err != nil {
		return err
	}
	return s.play(t)
}

func (s *state) play(t turn) error {
	seat := t.seat
	if t.verb == accept && !s.mayAccept(seat) {
		return games.Illegal("there is no offer from the opponent to accept; propose, reject or walk_away")
	}
	t.clears = t.verb == propose && s.worth(t.offer, seat.Other()) >= s.fallbacks[seat.Other()]
	if !s.finalRound() {
		s.publish(t)
		return nil
	}
	s.sealed[seat] = &t
	if s.sealed[seat.Other()] != nil {
		s.publish(*s.sealed[s.opener], *s.sealed[s.opener.Other()])
		s.sealed = [2]*turn{}
	}
	return nil
}

// publish plays one open turn, or the last round's two.
func (s *state) publish(turns ...turn) {
	offer := s.onTable()
	s.turns = append(s.turns, turns...)
	var walked [2]bool
	for _, t := range turns {
		if t.verb == accept {
			s.end = s.strike(offer, 0, "agreement")
			return
		}
		walked[t.seat] = t.verb == walkAway
	}
	switch {
	case walked[0] || walked[1]:
		s.end = s.fallBack(walked, "walk_away")
	case len(s.turns) == 2*maxRounds:
		s.end = s.arbitrate()
	}
}

func (s *state) arbitrate() *ending {
	var best *turn
	bestWorth := 0
	for _, seat := range [2]games.Seat{s.opener, s.opener.Other()} {
		if t := s.latestOffer(seat); t != nil && t.clears && s.worth(t.offer, seat.Other()) > bestWorth {
			best, bestWorth = t, s.worth(t.offer, seat.Other())
		}
	}
	if best == nil {
		return s.fallBack([2]bool{}, "no_agreement")
	}
	return s.strike(best, favour(best.seat), "arbitration")
}

// favour is the order of seat 0 against seat 1 in which seat comes first.
func favour(seat games.Seat) int { return cmp.Compare(seat.Other(), seat) }

func (s *state) strike(deal *turn, tie int, reason string) *ending {
	scores := [2]int{s.worth(deal.offer, 0), s.worth(deal.offer, 1)}
	return &ending{games.Compared(cmp.Or(cmp.Compare(scores[0], scores[1]), tie), reason), scores, deal}
}

// fallBack ends without a deal. Fallbacks differ, so scores tie only when one seat has walked away.
func (s *state) fallBack(walked [2]bool, reason string) *ending {
	scores, tie := s.fallbacks, 0
	for seat := range games.Seat(2) {
		if walked[seat] {
			scores[seat] -= walkPenalty
			tie = favour(seat.Other())
		}
	}
	return &ending{result: games.Compared(cmp.Or(cmp.Compare(scores[0], scores[1]), tie), reason), scores: scores}
}

func (s *state) Result() *games.Result {
	if s.end == nil {
		return nil
	}
	return s.end.result
}
