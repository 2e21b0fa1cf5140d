// Package loop runs background work. That work is driven by what the database says and is safe to repeat, so
// the only answer to a failure is to run it again.
package loop

import (
	"context"
	"log/slog"
	"time"
)

// quietFor keeps a lasting failure from flooding the log.
const quietFor = 30 * time.Second

// Every runs step now, and again after each pause or signal on wake (which may be nil), until ctx ends.
func Every(ctx context.Context, log *slog.Logger, name string, pause time.Duration, wake <-chan struct{}, step func(context.Context) error) {
	var logged time.Time
	for ctx.Err() == nil {
		if err := step(ctx); err != nil && ctx.Err() == nil && time.Since(logged) > quietFor {
			log.Error("background work failed and will be tried again", "work", name, "error", err)
			logged = time.Now()
		}
		select {
		case <-ctx.Done():
		case <-wake:
		case <-time.After(pause):
		}
	}
}

// Sleep waits for d, or returns ctx's error.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// Signal leaves a signal on a channel with a buffer of one, unless one is there already.
func Signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
