// Package allowance is the operator's daily budget of tokens, shared by every gateway on one database.
package allowance

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/internal/loop"
)

// An Allowance is an [llm.Budget] that starts afresh at midnight, UTC.
type Allowance struct {
	db     *pgxpool.Pool
	perDay int64
	used   atomic.Int64
}

// New returns an allowance of so many tokens a day.
func New(db *pgxpool.Pool, perDay int64) *Allowance { return &Allowance{db: db, perDay: perDay} }

// Left returns what is left of today's tokens, as of a few seconds ago. It does no I/O.
func (a *Allowance) Left() int64 { return max(a.perDay-a.used.Load(), 0) }

// Run follows what other gateways use, until ctx ends.
func (a *Allowance) Run(ctx context.Context, log *slog.Logger) {
	loop.Every(ctx, log, "read the token budget", 5*time.Second, nil, func(ctx context.Context) error {
		return a.note(a.db.QueryRow(ctx, `SELECT coalesce(max(tokens), 0), current_date FROM token_use WHERE day = current_date`), new(time.Time))
	})
}

func (a *Allowance) note(row pgx.Row, day *time.Time) error {
	var used int64
	err := row.Scan(&used, day)
	if err == nil {
		a.used.Store(used)
	}
	return err
}

// Reserve implements [llm.Budget].
func (a *Allowance) Reserve(ctx context.Context, tokens int64) (func(context.Context, int64), error) {
	var day time.Time
	err := a.note(a.db.QueryRow(ctx, `
		INSERT INTO token_use AS u SELECT current_date, $1 WHERE $1::bigint <= $2::bigint
		ON CONFLICT (day) DO UPDATE SET tokens = u.tokens + $1 WHERE u.tokens + $1 <= $2 RETURNING tokens, day`, tokens, a.perDay), &day)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, fmt.Errorf("%w: a call may take %d tokens, which is more than is left of today's %d", llm.ErrBudget, tokens, a.perDay)
	} else if err != nil {
		return nil, err
	}
	return func(ctx context.Context, used int64) {
		// If this fails, the whole reservation stays spent.
		_ = a.note(a.db.QueryRow(ctx, `UPDATE token_use SET tokens = tokens + $2 WHERE day = $1 RETURNING tokens, day`, day, used-tokens), &day)
	}, nil
}
