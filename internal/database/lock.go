package database

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Lock takes a named lock, across all gateways, until the transaction ends.
func Lock(ctx context.Context, tx pgx.Tx, name string) error {
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, name)
	return err
}

const (
	leadCheckEvery = 500 * time.Millisecond
	// leadSilence is how long PostgreSQL lets a silent leader keep its place.
	leadSilence = 10 * time.Second
)

// Lead waits until no other gateway leads under this name, then runs work until ctx ends or the lead is lost.
// Two leaders can overlap for a moment, so work must still be safe to run twice.
func Lead(ctx context.Context, pool *pgxpool.Pool, name string, work func(context.Context)) error {
	config := pool.Config().ConnConfig
	config.RuntimeParams["idle_session_timeout"] = fmt.Sprint(leadSilence.Milliseconds())
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx))

	// The lock is the session's and counts up, so asking again also shows that the session is alive.
	hold := func(ctx context.Context) (held bool, err error) {
		ctx, cancel := context.WithTimeout(ctx, leadSilence/2)
		defer cancel()
		err = conn.QueryRow(ctx, `SELECT pg_try_advisory_lock(hashtextextended($1, 0))`, name).Scan(&held)
		return held, err
	}
	workCtx, stop := context.WithCancel(ctx)
	var done chan struct{}
	defer func() {
		stop()
		if done != nil {
			<-done
		}
	}()
	for {
		held, err := hold(ctx)
		if err != nil {
			return fmt.Errorf("lead %s: %w", name, err)
		}
		if held && done == nil {
			done = make(chan struct{})
			go func() { defer close(done); work(workCtx) }()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-done:
			return errors.New("the leader's work ended")
		case <-time.After(leadCheckEvery):
		}
	}
}
