package games

import (
	"errors"
	"fmt"
	"slices"
)

// Forfeit applies a seat's [ReasonResignation] or [ReasonTimeout] to a match of so many seats. That ends a match
// of one or two. A larger one drops the seat, and the result is nil if the others play on.
func Forfeit(state State, seats int, seat Seat, reason string) (*Result, error) {
	if adjudicator, ok := state.(Adjudicator); ok && reason == ReasonTimeout {
		if result := adjudicator.OutOfTime(seat); result != nil {
			return result, nil
		}
	}
	switch seats {
	case 1:
		return &Result{Outcomes: []Outcome{Loss}, Reason: reason}, nil
	case 2:
		return Won(seat.Other(), reason), nil
	}
	dropper, ok := state.(Dropper)
	if !ok {
		return nil, errors.New("a game for more than two cannot drop a seat")
	}
	dropper.Drop(seat)
	return state.Result(), nil
}

// AllLate is the result when all who are still playing miss the same deadline. They draw, since the order of the
// seats must not pick a winner.
func AllLate(state State, seats int) (*Result, error) {
	result := &Result{Outcomes: slices.Repeat([]Outcome{Loss}, seats), Reason: ReasonTimeout}
	for seat := range Seat(seats) {
		if !Playing(state, seat) {
			continue
		} else if !slices.Contains(state.ToAct(), seat) {
			return nil, fmt.Errorf("seat %d was not due to act, and cannot have been late", seat)
		}
		result.Outcomes[seat] = Draw
	}
	return result, nil
}

// Playing reports whether a seat is still in the game.
func Playing(state State, seat Seat) bool {
	dropper, ok := state.(Dropper)
	return !ok || dropper.Playing(seat)
}
