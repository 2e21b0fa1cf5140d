package match

import "github.com/agentarcade/arcade/games"

// forfeit applies a resignation or a timeout. It ends a match of one or two, and a larger one goes on without
// the seat.
func (b *board) forfeit(e Entry) error {
	var result *games.Result
	var err error
	switch {
	case e.Seat == games.Spectator:
		result, err = games.AllLate(b.state, len(b.Players))
	case e.Kind == KindTimeout:
		result, err = games.Forfeit(b.state, len(b.Players), e.Seat, games.ReasonTimeout)
	default:
		result, err = games.Forfeit(b.state, len(b.Players), e.Seat, games.ReasonResignation)
	}
	if err != nil {
		return err
	} else if result != nil {
		// A seat whose leaving ends a larger match is out like any other that was dropped.
		if e.Seat >= 0 && len(b.Players) > 2 {
			b.out[e.Seat] = true
		}
		return b.end(result, e.At)
	}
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
