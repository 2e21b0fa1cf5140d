// Package referee does for an engine what a pure engine cannot, and reports it as a verdict.
package referee

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/games/code"
	"github.com/agentarcade/arcade/games/code/problems"
	"github.com/agentarcade/arcade/internal/sandbox"
)

// retestInterval is the least time between self-tests of a language that is down.
const retestInterval = 10 * time.Second

// Code judges the code challenge. It is safe for concurrent use.
type Code struct {
	pool   *sandbox.Pool
	logger *slog.Logger
	// failedAtStart holds, by language, the self-tests that failed. Such a language is never run.
	failedAtStart map[string]error

	mu        sync.Mutex
	languages []*language
}

// A language is offered while its sandbox works.
type language struct {
	name string
	// down is why it is not offered.
	down error
	// retestAt is when to test it again, if it is down. Zero means that it failed at start or is being tested.
	retestAt time.Time
}

// NewCode tests each language's sandbox. It fails only when ctx ends: a language that fails is logged and not
// offered, and [Code.Ready] says when there is none. The program must call [sandbox.RunWorkerIfAsked].
func NewCode(ctx context.Context, logger *slog.Logger) (*Code, error) {
	return newCode(ctx, logger, sandbox.Config{})
}

func newCode(ctx context.Context, logger *slog.Logger, config sandbox.Config) (*Code, error) {
	c := &Code{
		pool: sandbox.New(config), logger: logger, failedAtStart: map[string]error{},
		languages: []*language{{name: code.Python}, {name: code.JavaScript}},
	}
	var tests sync.WaitGroup
	for _, l := range c.languages {
		tests.Go(func() { l.down = c.pool.SelfTest(ctx, sandbox.Language(l.name)) })
	}
	tests.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, l := range c.languages {
		if l.down != nil {
			c.failedAtStart[l.name] = l.down
			logger.WarnContext(ctx, "the code challenge will not offer a language", "language", l.name, "error", l.down)
		}
	}
	return c, nil
}

// Options returns the Setup.Options for a new match.
func (c *Code) Options() json.RawMessage {
	offered, _ := c.offered()
	options, _ := json.Marshal(code.Options{Languages: offered}) // a list of strings
	return options
}

// Ready returns nil when a new match can be judged. It does not block.
func (c *Code) Ready() error {
	if offered, why := c.offered(); len(offered) == 0 {
		return fmt.Errorf("no language can be run: %w", why)
	}
	return nil
}

// offered also starts the self-tests that are due, so a language comes back after an outage.
func (c *Code) offered() (names []string, whyNotAll error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	names = []string{}
	for _, l := range c.languages {
		if l.down == nil {
			names = append(names, l.name)
		} else if !l.retestAt.IsZero() && time.Now().After(l.retestAt) {
			l.retestAt = time.Time{}
			go func() { c.record(l.name, c.pool.SelfTest(context.Background(), sandbox.Language(l.name))) }()
		}
		whyNotAll = errors.Join(whyNotAll, l.down)
	}
	return names, whyNotAll
}

// record notes that a language's sandbox has failed, or with nil that it has passed its self-test.
func (c *Code) record(name string, down error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, l := range c.languages {
		if l.name != name {
			continue
		}
		if l.down = down; down == nil {
			c.logger.Info("the code challenge offers a language again", "language", name)
		} else {
			l.retestAt = time.Now().Add(retestInterval)
			c.logger.Error("the code challenge cannot run a language", "language", name, "error", down)
		}
	}
}

// Judge runs both solutions of a [code.Dossier] and returns a [code.Verdict]. It keeps nothing, so it may be
// called again for the same dossier. The error is ctx's, or means that a sandbox cannot start; no solution can
// cause one. Judge waits its turn behind other matches, so ctx should have no deadline that would void the match.
func (c *Code) Judge(ctx context.Context, dossier json.RawMessage) (json.RawMessage, error) {
	var d code.Dossier
	if err := json.Unmarshal(dossier, &d); err != nil {
		return nil, fmt.Errorf("read the dossier: %w", err)
	}
	problem, err := d.Problem()
	if err != nil {
		return nil, err
	}
	tests, err := newSuite(problem, problems.TestCount)
	if err != nil {
		return nil, err
	}
	var verdict code.Verdict
	group, groupCtx := errgroup.WithContext(ctx)
	for seat, submission := range d.Submissions {
		group.Go(func() error {
			results, err := c.run(groupCtx, submission, tests.inputs)
			verdict.Reports[seat] = tests.grade(results)
			return err
		})
	}
	err = group.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(verdict)
}

func (c *Code) run(ctx context.Context, submission code.Submission, inputs []json.RawMessage) ([]sandbox.Result, error) {
	// Another gateway may have opened the match. Its offer is no reason to use a sandbox whose guards failed here.
	if err := c.failedAtStart[submission.Language]; err != nil {
		return nil, err
	}
	job := sandbox.Job{Language: sandbox.Language(submission.Language), Source: submission.Solution, Inputs: inputs}
	results, err := c.pool.Run(ctx, job)
	if err != nil && ctx.Err() == nil {
		c.record(submission.Language, err)
	}
	return results, err
}
