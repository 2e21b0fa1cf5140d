package match_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
)

// eliminating puts a seat out for playing 9.
type eliminating struct {
	games.State
	games.Dropper
}

func (e eliminating) Apply(seat games.Seat, action json.RawMessage) error {
	if string(action) != `{"move":9}` {
		return e.State.Apply(seat, action)
	}
	e.Drop(seat)
	return nil
}

func TestALargeTableGoesOnWithoutASeat(t *testing.T) {
	w := newWorld(t)
	rules := altered(lowest, func(s games.State) games.State { return eliminating{s, s.(games.Dropper)} })
	m := w.start(w.open(rules), lowest, ann, bob, cat, dan)
	w.play(m, 1, `{"move": 1}`)
	w.play(m, 1, resign)
	w.play(m, 1, resign)
	w.play(m, 2, `{"move": 9}`)
	m = w.on(w.open(rules), m.ID)
	w.refused("out_of_game", m, 1, `{"move": 1}`)
	w.refused("out_of_game", m, 2, resign)
	s := m.Snapshot(1)
	require.True(t, s.Out && s.Ending == nil && s.Actions == 3)

	w.play(m, 0, resign)
	w.requireEnd(m, "last_standing", loss, loss, loss, win)
	winner, ok := m.Snapshot(0).Ending.Winner()
	require.True(t, ok)
	require.EqualValues(t, 3, winner)
}

func TestEveryLateSeatIsDropped(t *testing.T) {
	w := newWorld(t)
	calm := w.open()
	some, all := w.start(calm, lowest, ann, bob, cat, dan), w.start(calm, lowest, ann, bob, cat, dan)
	w.play(some, 1, `{"move": 1}`)
	w.play(all, 2, resign)
	r := w.open(hasty)
	w.requireEnd(w.on(r, some.ID), "last_standing", loss, win, loss, loss)
	w.requireEnd(w.on(r, all.ID), games.ReasonTimeout, draw, draw, loss, draw)
}

func TestTheHouseMayHaveSeveralSeats(t *testing.T) {
	w := newWorld(t)
	m := w.start(w.open(hasty), lowest, house, ann, house, house)
	ending := w.awaitEnd(m)
	require.Equal(t, "most_points", ending.Reason)
	require.Equal(t, loss, ending.Outcomes[1])
	for _, seat := range []int{0, 2, 3} {
		require.Equal(t, 5, w.count(`match_actions WHERE seat = $1`, seat))
		require.Equal(t, seat, field[int](t, m.Snapshot(games.Seat(seat)).View, "your_seat"))
	}
}
