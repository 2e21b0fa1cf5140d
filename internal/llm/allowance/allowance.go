// Package allowance is the operator's daily budget of tokens, shared by every gateway on one database.
package allowance

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/loop"
)

// An Allowance is an llm.Budget that starts afresh at midnight, UTC.
type Allowance struct {
	meter  *Meter
	perDay int64
}

// New returns an allowance of so many tokens a day.
func New(db *pgxpool.Pool, perDay int64) *Allowance {
	return &Allowance{NewMeter(db, "token_use"), perDay}
}

// Left returns what is left of today's tokens, as of a few seconds ago. It does no I/O.
func (a *Allowance) Left() int64 { return max(a.perDay-a.meter.last.Load(), 0) }

// Run follows what other gateways use, until ctx ends.
func (a *Allowance) Run(ctx context.Context, log *slog.Logger) {
	loop.Every(ctx, log, "read the token budget", 5*time.Second, nil, func(ctx context.Context) error {
		_, err := a.meter.Read(ctx)
		return err
	})
}

// Reserve implements llm.Budget.
func (a *Allowance) Reserve(ctx context.Context, tokens int64) (func(context.Context, int64), error) {
	return a.meter.Reserve(ctx, tokens, a.perDay)
}
