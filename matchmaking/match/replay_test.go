package match_test

import (
	"context"
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/matchmaking/match"
)

func TestAReplayKeepsSecretsUntilTheEnd(t *testing.T) {
	w := newWorld(t)
	m := w.start(w.open(), lowest, ann, bob)
	w.play(m, 0, `{"move": 7, "reasoning": "a lucky\u0000 number"}`)
	live := w.replay(m).Frames[0]
	require.Empty(t, live.Body+live.Reasoning)
	require.Equal(t, m.Snapshot(games.Spectator).View, live.View)
	require.NotContains(t, string(live.View), "7")

	w.play(m, 1, resign)
	frames := w.replay(m).Frames
	require.JSONEq(t, `{"move": 7}`, frames[0].Body)
	require.Contains(t, frames[0].Reasoning, "a lucky")
	require.Equal(t, []int{7, 0}, field[[]int](t, frames[0].View, "picks"))

	page, err := m.Replay(t.Context(), 1, math.MaxInt)
	require.NoError(t, err)
	require.Equal(t, frames[1:], page.Frames)
	require.Equal(t, frames[0].View, page.Before)
}

// counting counts the actions that it applies.
type counting struct {
	games.State
	applied *int
}

func (c counting) Apply(seat games.Seat, action json.RawMessage) error {
	*c.applied++
	return c.State.Apply(seat, action)
}

func TestAFollowerSeesEachEntryOnceAndNoSecret(t *testing.T) {
	w := newWorld(t)
	m := w.start(w.open(), lowest, ann, bob)
	applied := 0
	there := w.on(w.open(altered(lowest, func(s games.State) games.State { return counting{s, &applied} })), m.ID)
	spectator := there.Follow(games.Spectator, 0)
	var views []json.RawMessage
	for n := range 6 {
		w.play(m, games.Seat(n%2), `{"move": 7, "reasoning": "why not"}`)
		frame, ok := spectator.Next(w.patient())
		require.True(t, ok)
		require.Equal(t, match.Frame{
			Entry: match.Entry{Seat: games.Seat(n % 2), Kind: match.KindAction, At: frame.At}, Number: n + 1,
			View: m.Snapshot(games.Spectator).View,
		}, frame)
		views = append(views, m.Snapshot(0).View)
	}
	require.Equal(t, 2*6, applied, "once for the match and once for the follower")

	gone, cancel := context.WithCancel(t.Context())
	cancel()
	_, ok := spectator.Next(gone)
	require.False(t, ok || spectator.Done())

	w.play(m, 1, resign)
	last, _ := spectator.Next(w.patient())
	require.Equal(t, games.ReasonResignation, last.Ending.Reason)
	_, ok = spectator.Next(w.patient())
	require.True(t, !ok && spectator.Done())

	frame, _ := m.Follow(0, 4).Next(t.Context())
	require.Equal(t, views[4], frame.View)
	frame, _ = m.Follow(games.Revealed, 4).Next(t.Context())
	require.NotContains(t, string(frame.View), "picks")
	_, ok = m.Follow(0, 100).Next(t.Context())
	require.False(t, ok)
}
