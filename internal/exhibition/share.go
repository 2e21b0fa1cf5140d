package exhibition

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/llm"
)

// tokensToStart is the least that is worth starting on. Every call reserves half of it or more.
const tokensToStart = 2 * llm.DefaultMaxTokens

// A share is the exhibitions' part of the operator's daily budget. They never use more than they leave, so at
// least half of every day's tokens is there for judged games.
type share struct {
	db    *pgxpool.Pool
	whole llm.Budget
	left  func() int64
}

// Reserve implements [llm.Budget].
func (s share) Reserve(ctx context.Context, tokens int64) (func(context.Context, int64), error) {
	var day time.Time
	err := s.db.QueryRow(ctx, `
		INSERT INTO exhibition_token_use AS u SELECT current_date, $1 WHERE $1::bigint <= $2::bigint
		ON CONFLICT (day) DO UPDATE SET tokens = u.tokens + $1 WHERE u.tokens + $1 <= $2 RETURNING day`, tokens, s.left()-tokens).Scan(&day)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, fmt.Errorf("%w: exhibitions have had their half of today's", llm.ErrBudget)
	} else if err != nil {
		return nil, err
	}
	settleShare := func(ctx context.Context, used int64) {
		// If this fails, the whole reservation stays spent.
		_, _ = s.db.Exec(ctx, `UPDATE exhibition_token_use SET tokens = tokens + $2 WHERE day = $1`, day, used-tokens)
	}
	settleWhole, err := s.whole.Reserve(ctx, tokens)
	if err != nil {
		settleShare(context.WithoutCancel(ctx), 0)
		return nil, err
	}
	return func(ctx context.Context, used int64) {
		settleWhole(ctx, used)
		settleShare(ctx, used)
	}, nil
}

// modelsCanPlay reports whether there are models, and enough of today's share to start them on a game.
func (s *Service) modelsCanPlay(ctx context.Context) (bool, error) {
	if len(s.cfg.Models) == 0 {
		return false, nil
	}
	var used int64
	err := s.cfg.DB.QueryRow(ctx, `SELECT coalesce(max(tokens), 0) FROM exhibition_token_use WHERE day = current_date`).Scan(&used)
	return (s.cfg.TokensLeft()-used)/2 >= tokensToStart, err
}
