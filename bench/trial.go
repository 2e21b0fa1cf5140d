package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A trial is one run of a row. It has as much of [testing.TB] as the test harnesses use, so that chains and
// gateways start here as they do in tests. The first failure, in any goroutine, ends it.
type trial struct {
	testing.TB
	*lab
	report *report

	ctx      context.Context
	fail     context.CancelCauseFunc
	mu       sync.Mutex
	cleanups []func()
}

// try runs work and then its cleanups, and returns the first failure.
func try(ctx context.Context, t *trial, work func(*trial)) error {
	t.ctx, t.fail = context.WithCancelCause(ctx)
	defer t.fail(nil)
	var running sync.WaitGroup
	running.Go(func() { work(t) })
	running.Wait()
	for _, cleanup := range slices.Backward(t.cleanups) {
		running.Go(cleanup)
		running.Wait()
	}
	return context.Cause(t.ctx)
}

// apart runs work in a trial of its own, so that whatever it starts has ended before the next measurement.
func apart[T any](t *trial, work func(*trial) T) (result T) {
	t.check(try(t.ctx, &trial{lab: t.lab, report: t.report}, func(t *trial) { result = work(t) }))
	return result
}

// each runs work n times at once.
func (t *trial) each(n int, work func(i int)) {
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() { work(i) })
	}
	if running.Wait(); t.Failed() {
		t.FailNow()
	}
}

// spread runs work n times, a few hundred at once.
func (t *trial) spread(n int, work func(i int)) {
	const workers = 256
	t.each(min(n, workers), func(first int) {
		for i := first; i < n; i += workers {
			work(i)
		}
	})
}

func (t *trial) check(err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func (t *trial) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-t.ctx.Done():
		t.FailNow()
	}
}

func (t *trial) await(what string, done func() bool) {
	for limit := time.Now().Add(2 * time.Minute); !done(); t.sleep(50 * time.Millisecond) {
		require.True(t, time.Now().Before(limit), "gave up waiting for %s", what)
	}
}

func (t *trial) Context() context.Context          { return t.ctx }
func (t *trial) Name() string                      { return "bench" }
func (t *trial) Helper()                           {}
func (t *trial) Failed() bool                      { return t.ctx.Err() != nil }
func (t *trial) Logf(format string, args ...any)   { log.Printf(format, args...) }
func (t *trial) Errorf(format string, args ...any) { t.fail(fmt.Errorf(format, args...)) }
func (t *trial) Fatal(args ...any)                 { t.Fatalf("%s", fmt.Sprint(args...)) }

func (t *trial) Fatalf(format string, args ...any) {
	t.Errorf(format, args...)
	t.FailNow()
}

func (t *trial) FailNow() {
	t.fail(errors.New("failed"))
	runtime.Goexit()
}

func (t *trial) Cleanup(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cleanups = append(t.cleanups, f)
}

func (t *trial) TempDir() string {
	dir, err := os.MkdirTemp("", "arcade-bench-")
	t.check(err)
	t.Cleanup(func() { t.check(os.RemoveAll(dir)) })
	return dir
}

// Setenv sets a variable that was unset, until the trial ends.
func (t *trial) Setenv(name, value string) {
	t.check(os.Setenv(name, value))
	t.Cleanup(func() { t.check(os.Unsetenv(name)) })
}
