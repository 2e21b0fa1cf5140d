package match_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/code"
	"github.com/agentarcade/arcade/games/code/problems"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// brittle panics on the move 6.
type brittle struct{ games.State }

func (b brittle) Apply(seat games.Seat, action json.RawMessage) error {
	if string(action) == `{"move":6}` {
		panic("a bug")
	}
	return b.State.Apply(seat, action)
}

var brittleRules = altered("tictactoe", func(s games.State) games.State { return brittle{s} })

type viewless struct{ games.State }

func (viewless) View(games.Seat) games.View { panic("a bug") }

func TestAnEnginesPanicVoidsItsMatchAlone(t *testing.T) {
	w := newWorld(t)
	r := w.open(brittleRules, altered("connect4", func(s games.State) games.State { return viewless{s} }))
	hit, beside := w.start(r, "tictactoe", ann, bob), w.start(r, "tictactoe", cat, dan)
	w.refused("game_over", hit, 0, `{"move": 6}`)
	w.requireEnd(hit, match.ReasonEngineFault)

	unseen := w.start(r, "connect4", ann, bob)
	require.False(t, unseen.Snapshot(0).YourTurn)
	w.requireEnd(unseen, match.ReasonEngineFault)
	w.requireEnd(w.start(r, "connect4", house, bob), match.ReasonEngineFault)

	w.play(beside, 0, `{"move": 4}`)
	require.Nil(t, beside.Snapshot(0).Ending)
}

func TestAFailedEngineCannotVoidAMatchThatWasPaidElsewhere(t *testing.T) {
	w := newWorld(t)
	sound := w.start(w.open(), "tictactoe", ann, bob)
	failing := w.on(w.open(brittleRules), sound.ID)
	w.play(sound, 0, `{"move": 6}`)
	w.play(sound, 1, resign)
	require.NoError(t, failing.Refresh())
	require.Error(t, failing.Void("by_operator"))
	w.requireEnd(failing, games.ReasonResignation, win, loss)
}

// A referee passes the longer solution, and fails on a dossier that says so.
type referee struct{ failures atomic.Int32 }

func (*referee) Options() json.RawMessage { return nil }
func (*referee) Ready() error             { return nil }

func (r *referee) Judge(_ context.Context, raw json.RawMessage) (json.RawMessage, error) {
	var dossier code.Dossier
	if err := json.Unmarshal(raw, &dossier); err != nil {
		return nil, err
	}
	if first := dossier.Submissions[0].Solution; first == "outage" || first == "hiccup" && r.failures.Add(1) == 1 {
		return nil, errors.New("the sandbox cannot start")
	}
	var verdict code.Verdict
	for seat, submission := range dossier.Submissions {
		letter := code.WrongAnswer
		if len(submission.Solution) > len(dossier.Submissions[1-seat].Solution) {
			letter = code.Passed
		}
		verdict.Reports[seat].Tests = strings.Repeat(letter, problems.TestCount)
	}
	return json.Marshal(verdict)
}

func TestARefereesOutageVoidsItsMatchAlone(t *testing.T) {
	w := newWorld(t)
	r := w.open(func(cfg *match.Config) { cfg.Referees = map[string]match.Referee{code.Game.Referee: &referee{}} })
	hit, beside := w.start(r, code.Game.Name, ann, bob), w.start(r, code.Game.Name, cat, dan)
	w.play(hit, 0, `{"solution": "outage"}`)
	w.play(hit, 1, `{"solution": ""}`)
	// The longest solution there is, with every byte escaped.
	longest := `{"solution": "` + strings.Repeat(`\u003c`, code.MaxSolutionBytes) + `"}`
	for range 3 {
		w.awaitTurn(beside, 0)
		w.play(beside, 0, `{"solution": "hiccup"}`)
		w.play(beside, 1, longest)
	}
	require.Equal(t, []games.Outcome{loss, win}, w.awaitEnd(beside).Outcomes)
	w.requireEnd(hit, match.ReasonNoReferee)
}
