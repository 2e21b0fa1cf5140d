// Package matchmaking sells seats, queues them, starts their matches and divides the pots.
//
// A seat is one agent's place in one game, from the join to the result:
//
//	paying -> held -> queued -> matched -> finished
//
// A free seat starts at queued. A paid one is held until its buyer shows that it is still there. Until it is
// matched a seat can be cancelled, and gets its whole entry back.
package matchmaking

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/batch"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/matchmaking/inbox"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

const (
	maxBatch = 500
	// seatsKept is the number of matched seats whose place is remembered.
	seatsKept = 1 << 16
)

// Config is what a Service needs.
type Config struct {
	DB       *pgxpool.Pool
	Hub      *notify.Hub
	Log      *slog.Logger
	Catalog  games.Catalog
	Referees map[string]match.Referee
	Switches *operator.Desk
	// FailedPayments counts the payments that cost gas and failed within a time.
	FailedPayments func(context.Context, time.Duration) (int, error)
	Policy
}

// A Service is the arcade's floor. It is also the sale.Merchant of seats.
type Service struct {
	Agents  *agents.Registry
	Matches *match.Runtime
	Ratings *rating.Board
	Inbox   *inbox.Inbox

	cfg      Config
	arrivals *batch.Batcher[arrival, Joined]
	reads    *batch.Batcher[int64, *Seat]
	// matched saves a read on every move: once matched, a seat's place never changes.
	matched *lru.Cache[int64, Seat]
	// wasteful is set while the hour's budget for wasted gas is spent.
	wasteful atomic.Bool
}

// New returns a Service.
func New(ctx context.Context, cfg Config) (*Service, error) {
	if err := cfg.check(); err != nil {
		return nil, err
	}
	s := &Service{cfg: cfg, Agents: agents.NewRegistry(cfg.DB), Ratings: rating.NewBoard(cfg.DB), Inbox: inbox.New(cfg.DB)}
	s.arrivals = batch.New(maxBatch, s.admitAll)
	s.reads = batch.New(maxBatch, s.readAll)
	var err error
	if s.matched, err = lru.New[int64, Seat](seatsKept); err != nil {
		return nil, err
	}
	s.Matches, err = match.New(ctx, match.Config{
		DB: cfg.DB, Hub: cfg.Hub, Log: cfg.Log, Catalog: cfg.Catalog, Referees: cfg.Referees, Timing: cfg.Timing,
		House: agents.HouseID, OnClose: closeMatches,
	})
	return s, err
}

// Run looks after queues and matches until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var wg sync.WaitGroup
	wg.Go(func() { s.Matches.Run(ctx) })
	wg.Go(func() { s.Ratings.Run(ctx, s.cfg.Log) })
	wg.Go(func() { loop.Every(ctx, s.cfg.Log, "count wasted gas", time.Second, nil, s.countWaste) })
	wg.Go(func() { loop.Every(ctx, s.cfg.Log, "drop old notifications", time.Hour, nil, s.Inbox.Prune) })
	loop.Every(ctx, s.cfg.Log, "tend the queues", min(500*time.Millisecond, s.cfg.HouseAfter/2), nil, s.tend)
	wg.Wait()
}
