package match

import (
	"errors"
	"slices"

	"github.com/agentarcade/arcade/games"
)

// forfeit applies a resignation or a timeout. It ends a match of one or two, and a larger one goes on without
// the seat.
func (b *board) forfeit(e Entry) error {
	reason := games.ReasonResignation
	if e.Kind == KindTimeout {
		reason = games.ReasonTimeout
	}
	if e.Seat == games.Spectator {
		// All who were left are late together, and the order of the seats must not pick a winner.
		outcomes := slices.Repeat([]games.Outcome{games.Draw}, len(b.Players))
		for seat, out := range b.out {
			if out {
				outcomes[seat] = games.Loss
			}
		}
		return b.end(&games.Result{Outcomes: outcomes, Reason: reason}, e.At)
	}
	if adjudicator, ok := b.state.(games.Adjudicator); ok && e.Kind == KindTimeout {
		if result := adjudicator.OutOfTime(e.Seat); result != nil {
			return b.end(result, e.At)
		}
	}
	switch len(b.Players) {
	case 1:
		return b.end(&games.Result{Outcomes: []games.Outcome{games.Loss}, Reason: reason}, e.At)
	case 2:
		return b.end(games.Won(e.Seat.Other(), reason), e.At)
	}
	dropper, ok := b.state.(games.Dropper)
	if !ok {
		return errors.New("a game for more than two cannot drop a seat")
	}
	dropper.Drop(e.Seat)
	b.out[e.Seat] = true
	return b.moveOn(e)
}

// playing counts the seats that are still in the match.
func (b *board) playing() int {
	n := 0
	for _, out := range b.out {
		if !out {
			n++
		}
	}
	return n
}
