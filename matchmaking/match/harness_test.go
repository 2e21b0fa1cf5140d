package match_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/games/example"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/matchmaking/match"
)

const (
	house, ann, bob, cat, dan games.PlayerID = 1, 2, 3, 4, 5

	win, loss, draw = games.Win, games.Loss, games.Draw

	patience = 2 * time.Minute
	lowest   = "lowest_unique"
	resign   = `{"resign": true}`
)

// A world is a database that any number of runtimes share.
type world struct {
	*testing.T
	db     *pgxpool.Pool
	lastID atomic.Int64
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{T: t, db: testdb.New(t)}
	w.exec(`INSERT INTO agents (id, kind, name, name_key) SELECT n, 'guest', 'agent ' || n, 'agent ' || n FROM generate_series(2, 5) n`)
	w.exec(`CREATE TABLE closings (match_id bigint NOT NULL)`)
	return w
}

func (w *world) exec(sql string, args ...any) {
	w.Helper()
	_, err := w.db.Exec(w.Context(), sql, args...)
	require.NoError(w, err)
}

func (w *world) count(from string, args ...any) (n int) {
	w.Helper()
	require.NoError(w, w.db.QueryRow(w.Context(), `SELECT count(*) FROM `+from, args...).Scan(&n))
	return n
}

func (w *world) closings(id int64) int { return w.count(`closings WHERE match_id = $1`, id) }

func recordClosings(ctx context.Context, tx pgx.Tx, closed []match.Closed) error {
	_, err := tx.Exec(ctx, `INSERT INTO closings SELECT unnest($1::bigint[])`, slice.Map(closed, func(c match.Closed) int64 { return c.ID }))
	return err
}

// hasty makes a runtime's clocks run out at once. Tests play on a runtime that allows an hour, and then start a
// hasty one, so nothing depends on their speed.
func hasty(cfg *match.Config) { cfg.Timing.Clocks[match.Standard] = time.Millisecond }

// altered replaces a game's engine by a wrapper around it.
func altered(name string, wrap func(games.State) games.State) func(*match.Config) {
	return func(cfg *match.Config) {
		original := cfg.Catalog.Latest(name)
		game := *original
		game.New = func(setup games.Setup) (games.State, error) {
			state, err := original.New(setup)
			return wrap(state), err
		}
		cfg.Catalog = append(games.Catalog{&game}, cfg.Catalog...)
	}
}

// open starts a runtime without its background loops, so it knows only the matches that a test asks it for.
func (w *world) open(changes ...func(*match.Config)) *match.Runtime {
	log := slog.New(slog.DiscardHandler)
	cfg := match.Config{
		DB: w.db, Hub: notify.NewHub(w.db, log), Log: log, Catalog: append(catalog.All(), example.Game), House: house,
		Timing: match.Timing{Clocks: map[match.Clock]time.Duration{match.Standard: time.Hour}}, OnClose: recordClosings,
	}
	for _, change := range changes {
		change(&cfg)
	}
	r, err := match.New(w.Context(), cfg)
	require.NoError(w, err)
	w.background(cfg.Hub.Run)
	w.Cleanup(func() { r.Run(w.Context()) }) // with a context that has ended, this only stops the timers
	return r
}

func (w *world) background(run func(context.Context)) {
	var wg sync.WaitGroup
	wg.Go(func() { run(w.Context()) })
	w.Cleanup(wg.Wait)
}

func (w *world) create(game string, players ...games.PlayerID) int64 {
	w.Helper()
	id := w.lastID.Add(1)
	info := match.Info{ID: id, Game: game, RulesVersion: 1, Clock: match.Standard, Seed: gametest.Seed(int(id)), Players: players}
	require.NoError(w, pgx.BeginFunc(w.Context(), w.db, func(tx pgx.Tx) error { return match.Create(w.Context(), tx, []match.Info{info}) }))
	return id
}

func (w *world) on(r *match.Runtime, id int64) *match.Match {
	w.Helper()
	m, err := r.Match(id)
	require.NoError(w, err)
	return m
}

func (w *world) start(r *match.Runtime, game string, players ...games.PlayerID) *match.Match {
	w.Helper()
	return w.on(r, w.create(game, players...))
}

func act(m *match.Match, seat games.Seat, body string) error {
	action, err := match.ParseAction([]byte(body))
	if err != nil {
		return err
	}
	return m.Act(seat, action)
}

func (w *world) play(m *match.Match, seat games.Seat, body string) {
	w.Helper()
	require.NoError(w, act(m, seat, body))
}

func (w *world) refused(code string, m *match.Match, seat games.Seat, body string) {
	w.Helper()
	err := act(m, seat, body)
	require.Equal(w, code, fault.Code(err), "%.60s: %v", body, err)
}

func (w *world) patient() context.Context {
	ctx, cancel := context.WithTimeout(w.Context(), patience)
	w.Cleanup(cancel)
	return ctx
}

func (w *world) awaitTurn(m *match.Match, seat games.Seat) match.Snapshot {
	w.Helper()
	ctx := w.patient()
	require.NoError(w, m.AwaitTurn(ctx, seat))
	require.NoError(w, ctx.Err())
	return m.Snapshot(seat)
}

func (w *world) awaitEnd(m *match.Match) *match.Ending {
	w.Helper()
	ending := w.awaitTurn(m, games.Spectator).Ending
	require.Equal(w, 1, w.closings(m.ID))
	return ending
}

func (w *world) requireEnd(m *match.Match, reason string, outcomes ...games.Outcome) {
	w.Helper()
	ending := w.awaitEnd(m)
	require.Equal(w, reason, ending.Reason)
	require.Equal(w, outcomes, append([]games.Outcome(nil), ending.Outcomes...))
}

func (w *world) replay(m *match.Match) match.Replay {
	w.Helper()
	replay, err := m.Replay(w.Context(), 0, 1000)
	require.NoError(w, err)
	return replay
}

func field[T any](t require.TestingT, view json.RawMessage, name string) (value T) {
	var fields map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(view, &fields))
	require.NoError(t, json.Unmarshal(fields[name], &value), name)
	return value
}
