// Package batch lets concurrent callers share one round trip. A call goes out at once when nothing is under
// way, and whatever arrives meanwhile goes out together next, so batches cost an idle server no delay.
package batch

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// timeout bounds one run, and with it how long a caller can be held by each batch ahead of it.
const timeout = 15 * time.Second

// A Batcher runs one function on groups of inputs, one group at a time.
type Batcher[In, Out any] struct {
	run   func(context.Context, []In) ([]Out, error)
	limit int

	mu      sync.Mutex
	waiting []*call[In, Out]
	running bool
}

type call[In, Out any] struct {
	in   In
	out  Out
	err  error
	done chan struct{}
}

// New returns a Batcher of at most limit inputs a run. run returns one output per input, in order.
func New[In, Out any](limit int, run func(context.Context, []In) ([]Out, error)) *Batcher[In, Out] {
	return &Batcher[In, Out]{run: run, limit: limit}
}

// Do returns the output for in, from a run that began after the call. It takes no context: a caller that left
// early could not know whether its write was made.
func (b *Batcher[In, Out]) Do(in In) (Out, error) {
	c := &call[In, Out]{in: in, done: make(chan struct{})}
	b.mu.Lock()
	b.waiting = append(b.waiting, c)
	if !b.running {
		b.running = true
		go b.drain()
	}
	b.mu.Unlock()
	<-c.done
	return c.out, c.err
}

func (b *Batcher[In, Out]) drain() {
	for {
		b.mu.Lock()
		n := min(len(b.waiting), b.limit)
		calls := b.waiting[:n:n]
		b.waiting = b.waiting[n:]
		if n == 0 {
			b.waiting, b.running = nil, false
			b.mu.Unlock()
			return
		}
		b.mu.Unlock()
		b.serve(calls)
	}
}

func (b *Batcher[In, Out]) serve(calls []*call[In, Out]) {
	ins := make([]In, len(calls))
	for i, c := range calls {
		ins[i] = c.in
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	outs, err := b.run(ctx, ins)
	cancel()

	// A statement that PostgreSQL refused has certainly been rolled back, and one input may be to blame:
	// halve until it fails alone. After any other error the outcome is unknown, and nothing is repeated.
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && refused.SeverityUnlocalized == "ERROR" && len(calls) > 1 {
		b.serve(calls[:len(calls)/2])
		b.serve(calls[len(calls)/2:])
		return
	}
	for i, c := range calls {
		if c.err = err; err == nil {
			c.out = outs[i]
		}
		close(c.done)
	}
}
