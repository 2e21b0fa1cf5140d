package llm

import (
	"context"
	"fmt"
	"sync"
)

// A Budget limits the tokens that models use.
type Budget interface {
	// Reserve sets aside the most that a call can cost, or fails with an error that wraps [ErrBudget]. settle is
	// called once, with what the call did cost. If settling fails, the whole reservation should stay spent.
	Reserve(ctx context.Context, tokens int64) (settle func(ctx context.Context, used int64), err error)
}

// NewBudget returns a budget of so many tokens, kept in memory. A call that only the reservations of others
// keep from fitting waits for them to settle.
func NewBudget(tokens int64) Budget { return &memoryBudget{left: tokens, settled: make(chan struct{})} }

type memoryBudget struct {
	mu             sync.Mutex
	left, reserved int64
	// settled is closed and replaced at each settlement.
	settled chan struct{}
}

func (b *memoryBudget) Reserve(ctx context.Context, tokens int64) (func(context.Context, int64), error) {
	for {
		b.mu.Lock()
		left, settled, fits := b.left, b.settled, tokens <= b.left-b.reserved
		if fits {
			b.reserved += tokens
		}
		b.mu.Unlock()
		switch {
		case fits:
			return func(_ context.Context, used int64) { b.settle(tokens, used) }, nil
		case tokens > left:
			return nil, fmt.Errorf("%w: a call may take %d tokens, and %d are left", ErrBudget, tokens, max(left, 0))
		}
		select {
		case <-settled:
		case <-ctx.Done():
			return nil, fmt.Errorf("%w: other calls hold what is left", ErrBudget)
		}
	}
}

func (b *memoryBudget) settle(reserved, used int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.reserved -= reserved
	b.left -= used
	close(b.settled)
	b.settled = make(chan struct{})
}
