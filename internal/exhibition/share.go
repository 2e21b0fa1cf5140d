package exhibition

import (
	"context"
	"errors"
	"fmt"

	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/internal/llm/allowance"
)

// tokensToStart is the least that is worth starting on. Every call reserves half of it or more.
const tokensToStart = 2 * llm.DefaultMaxTokens

// A share is the exhibitions' part of the operator's daily budget. They never use more than they leave, so at
// least half of every day's tokens is there for judged games.
type share struct {
	meter *allowance.Meter
	whole llm.Budget
	left  func() int64
}

// Reserve implements [llm.Budget].
func (s share) Reserve(ctx context.Context, tokens int64) (func(context.Context, int64), error) {
	settleShare, err := s.meter.Reserve(ctx, tokens, s.left()-tokens)
	if errors.Is(err, llm.ErrBudget) {
		return nil, fmt.Errorf("%w: exhibitions have had their half of today's", llm.ErrBudget)
	} else if err != nil {
		return nil, err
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
	used, err := s.meter.Read(ctx)
	return (s.cfg.TokensLeft()-used)/2 >= tokensToStart, err
}
