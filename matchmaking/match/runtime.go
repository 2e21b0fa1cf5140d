// Package match runs matches: their logs, clocks, house bots and referees.
//
// PostgreSQL is the truth. An action is a row, unique on (match, sequence) and committed before it is answered.
// Memory is a cache of what those rows come to, so any gateway serves any match, and when two write at once
// the unique row picks the winner and the other catches up.
package match

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/batch"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/notify"
)

const (
	maxBatch = 500
	// endedKept is the number of finished matches that stay in memory.
	endedKept = 1024
	// adoptEvery is how soon a gateway looks after a match that another one started.
	adoptEvery = 5 * time.Second
)

// ErrNotFound answers an id that no match has.
var ErrNotFound = fault.NotFound.New("game_not_found", "there is no game with this id")

// A Referee gives the verdicts that an engine cannot work out for itself.
type Referee interface {
	// Options returns the games.Setup.Options for new matches.
	Options() json.RawMessage
	// Ready returns an error while new matches could not be judged.
	Ready() error
	// Judge turns the Referee seat's view into an action. It may be asked twice. An error voids the match, so
	// nothing that a player sends may cause one.
	Judge(ctx context.Context, dossier json.RawMessage) (verdict json.RawMessage, err error)
}

// A Closed is a match that has just ended.
type Closed struct {
	Info
	Ending
	// Excused says that a player resigned because it could not go on. The result stands all the same.
	Excused bool
}

// Config is what a Runtime needs.
type Config struct {
	DB       *pgxpool.Pool
	Hub      *notify.Hub
	Log      *slog.Logger
	Catalog  games.Catalog
	Referees map[string]Referee
	Timing   Timing
	// House is the player whose actions come from the game's house bot.
	House games.PlayerID
	// OnClose runs in the transaction that logs the matches' last entries, exactly once for each match.
	OnClose func(ctx context.Context, tx pgx.Tx, closed []Closed) error
}

// A Runtime serves matches. Its clocks, bots and referees work from New until Run returns.
type Runtime struct {
	cfg    Config
	uptime uptime
	// running ends when the runtime stops.
	running context.Context
	stop    context.CancelFunc

	heads   *batch.Batcher[int64, *head]
	tails   *batch.Batcher[tail, []Entry]
	appends *batch.Batcher[write, bool]
	closes  *batch.Batcher[write, bool]

	mu    sync.Mutex
	live  map[int64]*Match
	ended *lru.Cache[int64, *Match]
}

// New returns a runtime, and starts every clock afresh.
func New(ctx context.Context, cfg Config) (*Runtime, error) {
	ended, err := lru.New[int64, *Match](endedKept)
	if err != nil {
		return nil, err
	}
	r := &Runtime{cfg: cfg, uptime: uptime{db: cfg.DB}, live: map[int64]*Match{}, ended: ended}
	r.running, r.stop = context.WithCancel(context.Background())
	r.heads = batch.New(maxBatch, r.readHeads)
	r.tails = batch.New(maxBatch, r.readTails)
	// Endings have a batcher of their own, so that pots and ratings do not hold up moves.
	r.appends = batch.New(maxBatch, r.appendAll)
	r.closes = batch.New(maxBatch, r.closeAll)
	return r, r.uptime.beat(ctx, 0)
}

// Run keeps time and looks after every live match, until ctx ends.
func (r *Runtime) Run(ctx context.Context) {
	defer context.AfterFunc(ctx, r.stop)()
	var wg sync.WaitGroup
	wg.Go(func() {
		loop.Every(ctx, r.cfg.Log, "record uptime", beatEvery, nil, func(ctx context.Context) error { return r.uptime.beat(ctx, 0) })
	})
	loop.Every(ctx, r.cfg.Log, "adopt matches", adoptEvery, nil, func(ctx context.Context) error {
		ids, err := database.Values[int64](ctx, r.cfg.DB, `SELECT id FROM matches WHERE finished_at IS NULL`)
		if err != nil {
			return err
		}
		return r.Adopt(ids)
	})
	wg.Wait()
	r.stop()
}

// Adopt loads matches, which starts their clocks, bots and referees on this gateway.
func (r *Runtime) Adopt(ids []int64) error {
	var group errgroup.Group
	group.SetLimit(maxBatch)
	for _, id := range ids {
		if r.cached(id) == nil {
			group.Go(func() error { _, err := r.Match(id); return err })
		}
	}
	return group.Wait()
}

func (r *Runtime) cached(id int64) *Match {
	r.mu.Lock()
	defer r.mu.Unlock()
	if m, ok := r.live[id]; ok {
		return m
	}
	m, _ := r.ended.Get(id)
	return m
}

// Match returns a match by its id.
func (r *Runtime) Match(id int64) (*Match, error) {
	if m := r.cached(id); m != nil {
		return m, nil
	}
	b, err := r.load(id)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	m, raced := r.live[id]
	if !raced {
		m = &Match{Info: b.Info, runtime: r, board: b}
		r.live[id] = m
	}
	r.mu.Unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.schedule(0)
	return m, nil
}

func (r *Runtime) retire(m *Match) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.live[m.ID] == m {
		delete(r.live, m.ID)
		r.ended.Add(m.ID, m)
	}
}

// Topic is signalled whenever a match's log grows.
func Topic(id int64) notify.Topic { return notify.For("match", id) }
