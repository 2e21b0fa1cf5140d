package match_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/matchmaking/match"
)

type lenient struct{ games.State }

func (lenient) OutOfTime(games.Seat) *games.Result { return games.Drawn("pardoned") }

// partial has a default action for seat 1 alone.
type partial struct{ games.State }

func (partial) DefaultAction(seat games.Seat) json.RawMessage {
	return []json.RawMessage{nil, json.RawMessage(`{"move":"1"}`)}[seat]
}

func TestMissedDeadlines(t *testing.T) {
	w := newWorld(t)
	calm := w.open()
	late := w.start(calm, "chess", ann, bob)
	w.play(late, 0, `{"move": "e4"}`)
	r := w.open(hasty)
	w.requireEnd(w.on(r, late.ID), games.ReasonTimeout, win, loss)
	w.refused("game_over", late, 1, `{"move": "e5"}`)

	w.requireEnd(w.start(r, lowest, ann, bob), games.ReasonTimeout, draw, draw)

	tron := w.start(r, "tron", ann, bob)
	require.NotEqual(t, games.ReasonTimeout, w.awaitEnd(tron).Reason)
	for _, frame := range w.replay(tron).Frames {
		require.Equal(t, match.KindDefault, frame.Kind)
	}

	r = w.open(hasty, altered("chess", func(s games.State) games.State { return lenient{s} }),
		altered(lowest, func(s games.State) games.State { return partial{s} }))
	w.requireEnd(w.start(r, "chess", ann, bob), "pardoned", draw, draw)
	w.requireEnd(w.start(r, lowest, ann, bob), games.ReasonTimeout, loss, win)
}

func TestARunningRuntimeKeepsTheClocksOfMatchesThatNobodyOpens(t *testing.T) {
	w := newWorld(t)
	id := w.create("tictactoe", ann, bob)
	w.background(w.open(hasty).Run)
	require.Eventually(t, func() bool { return w.closings(id) == 1 }, patience, 20*time.Millisecond)
}

func TestAnOutageIsNotCharged(t *testing.T) {
	w := newWorld(t)
	id := w.create("tictactoe", ann, bob)
	w.exec(`UPDATE matches SET created_at = created_at - interval '2 hours'`)
	w.exec(`UPDATE uptime SET seen_at = seen_at - interval '2 hours', resumed_at = resumed_at - interval '3 hours'`)
	restarted := time.Now().Add(-time.Millisecond)
	r := w.open()
	m := w.on(r, id)
	first := m.Snapshot(0).Deadline
	require.True(t, first.After(restarted.Add(time.Hour)), "the time before a restart is charged")

	// A gateway that was frozen has not restarted, and learns of the outage from the silence.
	w.exec(`UPDATE uptime SET seen_at = seen_at - interval '1 minute'`)
	w.background(r.Run)
	require.Eventually(t, func() bool { return m.Snapshot(0).Deadline.After(first) }, patience, 10*time.Millisecond)
	w.play(m, 0, `{"move": 4}`)
}
