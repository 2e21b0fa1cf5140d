// Package sandbox runs a stranger's function on a list of inputs, in a process that can reach nothing else.
//
// A worker process confines itself, says that it is ready, and only then receives the source. That order
// separates the two kinds of failure: before "ready" the host is at fault and [Pool.Run] returns an error;
// after it, whatever happens is the solution's [Result].
package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/agentarcade/arcade/internal/loop"
)

// A Language is one that the sandbox can run.
type Language string

// The languages.
const (
	Python     Language = "python"
	JavaScript Language = "javascript"
)

// Limits bound one job, all of its inputs together. A zero field takes the default.
type Limits struct {
	// CPUSeconds is processor time, so a busy host does not use it up. The default is 5.
	CPUSeconds int
	// Wall is the backstop on a host that has no time to spare. No solution can sleep or block, so none can
	// reach it by itself. The default is two minutes.
	Wall time.Duration
	// MemoryBytes defaults to 512 MiB.
	MemoryBytes int
	// OutputBytes bounds the answers as JSON. What a solution prints is thrown away. The default is 2 MiB.
	OutputBytes int
}

// Config describes a pool. Its zero value is right for a gateway.
type Config struct {
	Limits
	// Workers is the number of jobs that run at once. The default leaves one core free.
	Workers int
}

// A Job is source code that defines solve, and the JSON values to call it with, in order.
type Job struct {
	Language Language
	Source   string
	// Inputs must be compact JSON: each travels as one line.
	Inputs []json.RawMessage
}

// A Status says how one call of solve ended.
type Status int

const (
	// Returned means that solve gave a value.
	Returned Status = iota
	// Failed means an exception, a crash, or too much memory or output.
	Failed
	// TimedOut means that the job's time ran out before or during this call.
	TimedOut
)

// A Result is the outcome of one input.
type Result struct {
	Status Status
	// Value is what solve returned. The solution controls these bytes, so they may not even be JSON.
	Value []byte
	// Message says what went wrong, in one short line of printable text.
	Message string
}

// A Pool runs jobs, a bounded number at a time and in order of arrival. It is safe for concurrent use.
type Pool struct {
	limits Limits
	slots  chan struct{}

	mu     sync.Mutex
	python *interpreter
}

// New returns a pool. It starts nothing: each job gets a fresh process.
func New(config Config) *Pool {
	return &Pool{
		limits: Limits{
			CPUSeconds:  cmp.Or(config.CPUSeconds, 5),
			Wall:        cmp.Or(config.Wall, 2*time.Minute),
			MemoryBytes: cmp.Or(config.MemoryBytes, 512<<20),
			OutputBytes: cmp.Or(config.OutputBytes, 2<<20),
		},
		slots: make(chan struct{}, cmp.Or(config.Workers, max(1, runtime.GOMAXPROCS(0)-1))),
	}
}

// A start can fail for a moment, as when the host is short of processes, and giving up voids a paid match.
const (
	startAttempts = 3
	startPause    = 100 * time.Millisecond
)

// Run waits for a free worker and returns one result per input. The error is ctx's, or says that the sandbox
// cannot start; nothing in the job's source can cause one.
func (p *Pool) Run(ctx context.Context, job Job) ([]Result, error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for attempt := 1; ; attempt++ {
		results, err := p.runOnce(ctx, job)
		if err == nil || ctx.Err() != nil || attempt == startAttempts {
			return results, err
		}
		if err := loop.Sleep(ctx, time.Duration(attempt)*startPause); err != nil {
			return nil, err
		}
	}
}

func (p *Pool) runOnce(ctx context.Context, job Job) ([]Result, error) {
	var results []Result
	cmd, err := p.command(ctx, job.Language)
	if err == nil {
		results, err = run(ctx, cmd, job, p.limits)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		p.forgetPython(job.Language)
		return nil, fmt.Errorf("the %s sandbox cannot start: %w", job.Language, err)
	}
	return results, nil
}

func (p *Pool) command(ctx context.Context, language Language) (command, error) {
	switch language {
	case JavaScript:
		return javaScriptCommand(p.limits)
	case Python:
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.python == nil {
			found, err := findPython(ctx)
			if err != nil {
				return command{}, err
			}
			p.python = found
		}
		return p.python.command(p.limits), nil
	}
	return command{}, fmt.Errorf("unknown language %q", language)
}

// forgetPython makes the next attempt look for the interpreter again: an upgrade of the host moves its libraries.
func (p *Pool) forgetPython(failed Language) {
	if failed == Python {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.python = nil
	}
}
