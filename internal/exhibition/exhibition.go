// Package exhibition plays games for show, between house bots and the operator's models.
//
// An exhibition is an ordinary match, free and unrated, whose seats are played by the gateway that started it. If
// they cannot be played, it is void.
package exhibition

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/internal/llm/allowance"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/matchmaking"
)

const (
	beatEvery = 5 * time.Second
	// orphanedAfter is how long an exhibition's gateway may be silent. It is far less than a seat's clock.
	orphanedAfter = 6 * beatEvery
)

// Config is what a Service needs.
type Config struct {
	DB    *pgxpool.Pool
	Log   *slog.Logger
	Floor *matchmaking.Service
	// Models become the Service's own: it narrows their Budget to the exhibitions' share.
	Models []*llm.Model
	// TokensLeft is what remains of the models' budget.
	TokensLeft func() int64
}

// A Service starts exhibitions.
type Service struct {
	cfg Config
	// meter counts the exhibitions' part of the day's tokens.
	meter *allowance.Meter
	// running ends when the service stops.
	running context.Context
	stop    context.CancelFunc
	shows   sync.WaitGroup

	// mu orders the start of a show with the stop.
	mu      sync.Mutex
	playing map[int64]bool
}

// New returns a Service.
func New(cfg Config) *Service {
	s := &Service{cfg: cfg, meter: allowance.NewMeter(cfg.DB, "exhibition_token_use"), playing: map[int64]bool{}}
	s.running, s.stop = context.WithCancel(context.Background())
	for _, model := range cfg.Models {
		model.Budget = share{meter: s.meter, whole: model.Budget, left: cfg.TokensLeft}
	}
	return s
}

// Run plays until ctx ends, and then voids what is unfinished.
func (s *Service) Run(ctx context.Context) {
	loop.Every(ctx, s.cfg.Log, "tend exhibitions", beatEvery, nil, s.tend)
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.shows.Wait()
}

// tend vouches for this gateway's exhibitions, and voids those that no gateway plays any more.
func (s *Service) tend(ctx context.Context) error {
	s.mu.Lock()
	mine := slices.Collect(maps.Keys(s.playing))
	s.mu.Unlock()
	if len(mine) > 0 {
		if _, err := s.cfg.DB.Exec(ctx, `UPDATE exhibitions SET seen_at = now() WHERE match_id = ANY ($1)`, mine); err != nil {
			return err
		}
	}
	orphans, err := database.Values[int64](ctx, s.cfg.DB, `SELECT match_id FROM exhibitions WHERE seen_at < now() - $1::interval`, orphanedAfter)
	for i := 0; err == nil && i < len(orphans); i++ {
		err = s.finish(ctx, orphans[i], ReasonInterrupted)
	}
	return err
}

// finish voids a match unless it has ended, and forgets its exhibition.
func (s *Service) finish(ctx context.Context, id int64, reason string) error {
	m, err := s.cfg.Floor.Matches.Match(id)
	if err != nil {
		return err
	}
	if err := m.Void(reason); err != nil && fault.Code(err) != "game_over" {
		return err
	}
	_, err = s.cfg.DB.Exec(ctx, `DELETE FROM exhibitions WHERE match_id = $1`, id)
	return err
}
