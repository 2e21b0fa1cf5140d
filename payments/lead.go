package payments

import (
	"context"
	"sync"
	"time"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/loop"
)

// Run settles payments, follows the chain and pays out whenever this gateway is the leader, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	loop.Every(ctx, s.cfg.Log, "lead payments", 500*time.Millisecond, nil, func(ctx context.Context) error {
		return database.Lead(ctx, s.cfg.DB, "payments", s.lead)
	})
}

func (s *Service) lead(ctx context.Context) {
	f := &follower{Service: s}
	var wg sync.WaitGroup
	defer wg.Wait()
	// Nothing is sent before the books have caught up once: after a crash or a restored backup, the chain
	// knows of payments that the database does not.
	start := sync.OnceFunc(func() {
		wg.Go(func() { newLane(f, false).run(ctx) })
		wg.Go(func() { newLane(f, true).run(ctx) })
		wg.Go(func() {
			loop.Every(ctx, s.cfg.Log, "book gas", s.cfg.FollowEvery, nil, func(ctx context.Context) error {
				return s.cfg.Settler.BookCosts(ctx, f.final.Load())
			})
		})
	})
	loop.Every(ctx, s.cfg.Log, "follow the chain", s.cfg.FollowEvery, nil, func(ctx context.Context) error {
		if err := f.tick(ctx); err != nil {
			return err
		}
		start()
		return s.planPayouts(ctx)
	})
}
