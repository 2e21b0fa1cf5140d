package allowance

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/llm"
)

// A Meter counts the tokens that are used or reserved each day.
type Meter struct {
	db    *pgxpool.Pool
	table string
	// last is today's count as this gateway last saw it.
	last atomic.Int64
}

// NewMeter returns the meter that is kept in a table of day and tokens.
func NewMeter(db *pgxpool.Pool, table string) *Meter { return &Meter{db: db, table: table} }

// Read returns today's count.
func (m *Meter) Read(ctx context.Context) (int64, error) {
	_, err := m.note(ctx, `SELECT coalesce(max(tokens), 0), current_date FROM `+m.table+` WHERE day = current_date`)
	return m.last.Load(), err
}

func (m *Meter) note(ctx context.Context, sql string, args ...any) (day time.Time, err error) {
	var used int64
	if err = m.db.QueryRow(ctx, sql, args...).Scan(&used, &day); err == nil {
		m.last.Store(used)
	}
	return day, err
}

// Reserve is that of an [llm.Budget] which ends at limit.
func (m *Meter) Reserve(ctx context.Context, tokens, limit int64) (func(context.Context, int64), error) {
	day, err := m.note(ctx, `
		INSERT INTO `+m.table+` AS u SELECT current_date, $1 WHERE $1::bigint <= $2::bigint
		ON CONFLICT (day) DO UPDATE SET tokens = u.tokens + $1 WHERE u.tokens + $1 <= $2 RETURNING tokens, day`, tokens, limit)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, fmt.Errorf("%w: a call may take %d tokens, which is more than is left of today's %d", llm.ErrBudget, tokens, limit)
	} else if err != nil {
		return nil, err
	}
	return func(ctx context.Context, used int64) {
		// If this fails, the whole reservation stays spent.
		_, _ = m.note(ctx, `UPDATE `+m.table+` SET tokens = tokens + $2 WHERE day = $1 RETURNING tokens, day`, day, used-tokens)
	}, nil
}
