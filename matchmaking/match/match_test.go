package match_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/matchmaking/match"
)

func TestAnActionIsStoredBeforeItIsAnswered(t *testing.T) {
	w := newWorld(t)
	m := w.start(w.open(), "tictactoe", ann, bob)
	w.play(m, 0, `{"move": 4}`)
	require.Equal(t, 1, w.count(`match_actions`))
	before := m.Snapshot(1).View
	require.Equal(t, before, w.on(w.open(), m.ID).Snapshot(1).View)

	w.exec(`ALTER TABLE match_actions ADD CONSTRAINT full_disk CHECK (seq < 2)`)
	require.Error(t, act(m, 1, `{"move": 0}`))
	require.Equal(t, before, m.Snapshot(1).View, "an action that was not stored shows")
	w.exec(`ALTER TABLE match_actions DROP CONSTRAINT full_disk`)
	w.play(m, 1, `{"move": 0}`)
}

func TestTurnMakesARetrySafe(t *testing.T) {
	w := newWorld(t)
	m := w.start(w.open(), "connect4", ann, bob)
	elsewhere := w.on(w.open(), m.ID)
	w.play(m, 0, `{"move": 3, "turn": 1}`)
	w.play(m, 1, `{"move": 3}`)
	w.play(m, 0, `{ "turn": "1", "move": 3, "reasoning": "again" }`)
	w.play(elsewhere, 0, `{"move": 3, "turn": 1.0}`)
	w.refused("wrong_turn", m, 0, `{"move": 2, "turn": 1}`)
	w.refused("wrong_turn", m, 0, `{"move": 2, "turn": 3}`)
	require.Equal(t, 2, w.count(`match_actions`))

	w.play(m, 1, resign)
	w.play(elsewhere, 1, resign)
	w.play(m, 0, `{"move": 3, "turn": 1}`)
	w.refused("game_over", m, 0, resign)
	w.requireEnd(m, games.ReasonResignation, win, loss)
}

func TestARefusalChangesNothing(t *testing.T) {
	w := newWorld(t)
	m := w.start(w.open(), "tictactoe", ann, bob)
	w.play(m, 0, `{"move": 4}`)
	before := m.Snapshot(1)
	for body, code := range map[string]string{
		`{"move": 4}`: games.CodeIllegal, `{"move": "x"}`: games.CodeUnreadable, `[]`: games.CodeUnreadable,
		`{"move": 0, "turn": 0}`: games.CodeUnreadable, `{"resign": "yes"}`: games.CodeUnreadable,
		`{"move": 0, "pad": "` + strings.Repeat("x", 5000) + `"}`:         "action_too_long",
		`{"move": 0, "reasoning": "` + strings.Repeat("x", 20_000) + `"}`: "reasoning_too_long",
	} {
		w.refused(code, m, 1, body)
	}
	w.refused("not_your_turn", m, 0, `{"move": 0}`)
	require.Equal(t, before, m.Snapshot(1))
	require.Equal(t, 1, w.count(`match_actions`))
}

func TestRuntimesThatRaceAgreeOnOneLog(t *testing.T) {
	w := newWorld(t)
	runtimes := []*match.Runtime{w.open(), w.open()}
	for range 5 {
		id := w.create("tictactoe", ann, bob)
		copies := []*match.Match{w.on(runtimes[0], id), w.on(runtimes[1], id)}
		race := func(try func(i int, m *match.Match) error) (accepted int32) {
			var wg sync.WaitGroup
			var n atomic.Int32
			for i := range 8 {
				wg.Go(func() {
					if try(i, copies[i%2]) == nil {
						n.Add(1)
					}
				})
			}
			wg.Wait()
			return n.Load()
		}
		require.EqualValues(t, 1, race(func(i int, m *match.Match) error { return act(m, 0, fmt.Sprintf(`{"move": %d}`, i)) }))
		require.EqualValues(t, 8, race(func(_ int, m *match.Match) error { return act(m, 1, `{"move": 8, "turn": 1}`) }))
		require.EqualValues(t, 4, race(func(i int, m *match.Match) error { return act(m, games.Seat(i%2), resign) }))
		require.Equal(t, w.awaitEnd(copies[0]).Outcomes, w.awaitEnd(copies[1]).Outcomes)
		require.Equal(t, copies[0].Snapshot(0).View, copies[1].Snapshot(0).View)
		require.Equal(t, 3, w.count(`match_actions WHERE match_id = $1`, id))
	}
}

func TestAWaiterIsWokenByAnotherRuntime(t *testing.T) {
	w := newWorld(t)
	here := w.start(w.open(), "connect4", ann, bob)
	there := w.on(w.open(), here.ID)
	ctx, failed := w.patient(), make(chan error, 2)
	for seat, m := range []*match.Match{here, there} {
		go func() {
			var err error
			for err == nil && m.Snapshot(0).Ending == nil {
				if err = errors.Join(m.AwaitTurn(ctx, games.Seat(seat)), ctx.Err()); m.Snapshot(games.Seat(seat)).YourTurn {
					err = errors.Join(err, act(m, games.Seat(seat), fmt.Sprintf(`{"move": %d}`, seat)))
				}
			}
			failed <- err
		}()
	}
	require.NoError(t, errors.Join(<-failed, <-failed))
	require.Equal(t, []games.Outcome{win, loss}, w.awaitEnd(there).Outcomes)
}

func TestAnEndingStandsOrFallsWithOnClose(t *testing.T) {
	w := newWorld(t)
	var works atomic.Bool
	m := w.start(w.open(func(cfg *match.Config) {
		cfg.OnClose = func(ctx context.Context, tx pgx.Tx, closed []match.Closed) error {
			if err := recordClosings(ctx, tx, closed); err != nil || works.Load() {
				return err
			}
			return errors.New("the books are shut")
		}
	}), "tictactoe", ann, bob)
	require.Error(t, act(m, 0, resign))
	require.Nil(t, m.Snapshot(0).Ending)
	require.Zero(t, w.closings(m.ID)+w.count(`match_actions`)+w.count(`matches WHERE finished_at IS NOT NULL`))
	works.Store(true)
	w.play(m, 0, resign)
	require.Error(t, m.Void("too_late"))
	w.requireEnd(w.on(w.open(), m.ID), games.ReasonResignation, loss, win)
}

func TestTheHousePlaysOnceWhoeverWatches(t *testing.T) {
	w := newWorld(t)
	m := w.start(w.open(), "tictactoe", ann, house)
	w.on(w.open(), m.ID)
	for s := w.awaitTurn(m, 0); s.Ending == nil; s = w.awaitTurn(m, 0) {
		w.play(m, 0, `{"move": `+field[[]string](t, s.View, "legal_moves")[0]+`}`)
	}
	require.Equal(t, []games.Outcome{loss, win}, w.awaitEnd(m).Outcomes)
	require.Equal(t, w.count(`match_actions WHERE seat = 0`), w.count(`match_actions WHERE seat = 1`))
}
