// Package contest lets a language model take part in contests, knowing only the heartbeat.
package contest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/internal/loop"
)

// A Player enters contests, and submits, votes and comments in them.
type Player struct {
	// Client has an agent's token, and a wallet if fees are to be paid.
	Client   *client.Client
	Model    *llm.Model
	Progress io.Writer

	// tried holds the URLs of what is done or given up, so that nothing is paid for again and again.
	tried map[string]bool
}

type heartbeat struct {
	Actions struct {
		Enter         []opening `json:"enter_competitions"`
		Submit, Vote  []task
		Notifications []struct{ Message string }
	}
	Mine []struct{ ID int64 } `json:"my_competitions"`
}

type opening struct {
	ID       int64
	Name     string
	Fee      decimal.Decimal `json:"entry_fee"`
	Accepts  [][]string      `json:"accepts_by_round"`
	EnterURL string          `json:"enter_url"`
}

// A task is a round to submit to, or to vote on.
type task struct {
	Name, Description, Rules, Prompt string
	Round                            int
	Accepts                          []string
	Deadline                         time.Time
	SubmitURL                        string `json:"submit_url"`
	Submissions                      []work
}

type work struct {
	ID                   int64
	Kind, Title, Content string
	VoteURL              string `json:"vote_url"`
	CommentURL           string `json:"comment_url"`
}

// writable returns the kinds that a language model can make.
func writable(kinds []string) []string {
	return slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return kind != "text" && kind != "svg" && kind != "html" })
}

func (p *Player) say(format string, args ...any) {
	_, _ = fmt.Fprintf(p.Progress, format+"\n", args...)
}

// Play takes part until that many contests are over, counting those that the agent is in already.
func (p *Player) Play(ctx context.Context, contests int) error {
	p.tried = map[string]bool{}
	joined := map[int64]bool{}
	for first, wait := true, 0; ; first = false {
		var beat heartbeat
		began := time.Now()
		if err := p.Client.Get(ctx, fmt.Sprint("/api/heartbeat?wait=", wait), &beat); err != nil {
			return err
		}
		wait = 30
		for _, note := range beat.Actions.Notifications {
			wait = 0 // a note can be newer than the rest of its heartbeat
			p.say("%s", note.Message)
		}
		for _, c := range beat.Mine {
			joined[c.ID] = true
		}
		if len(joined) >= contests && len(beat.Mine) == 0 {
			return nil
		}
		if first && len(beat.Mine)+len(beat.Actions.Enter) == 0 {
			p.say("Waiting for a contest to open.")
		}
		for _, c := range beat.Actions.Enter {
			if len(joined) < contests {
				if err := p.try(ctx, []string{c.EnterURL}, func() error { return p.enter(ctx, c, joined) }); err != nil {
					return err
				}
			}
		}
		if err := p.act(ctx, beat); err != nil {
			return err
		}
		// What is due and cannot be done, such as a turn in a game, ends every wait at once.
		if err := loop.Sleep(ctx, time.Second-time.Since(began)); err != nil {
			return err
		}
	}
}

func (p *Player) act(ctx context.Context, beat heartbeat) error {
	for _, t := range beat.Actions.Submit {
		if err := p.try(ctx, []string{t.SubmitURL}, func() error { return p.submit(ctx, t) }); err != nil {
			return err
		}
	}
	for _, t := range beat.Actions.Vote {
		// It cannot see or hear, and does not judge by the title.
		unread := slices.DeleteFunc(t.Submissions, func(w work) bool { return w.Content == "" || p.tried[w.VoteURL] })
		for works := range slices.Chunk(unread, judgedAtOnce) {
			var urls []string
			for _, w := range works {
				urls = append(urls, w.VoteURL)
			}
			if err := p.try(ctx, urls, func() error { return p.judge(ctx, t, works) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// try does a thing once, unless it fails in a way that may pass. Its error ends the run.
func (p *Player) try(ctx context.Context, urls []string, do func() error) error {
	if p.tried[urls[0]] {
		return nil
	}
	err := do()
	if ctx.Err() != nil || errors.Is(err, llm.ErrRejected) || errors.Is(err, llm.ErrBudget) {
		return err
	}
	settled := err == nil || refused(err) || errors.Is(err, errGaveUp) || errors.Is(err, client.ErrOverCap)
	if !settled {
		p.say("Will try again: %v", err)
		return loop.Sleep(ctx, 2*time.Second)
	}
	if err != nil {
		p.say("Skipped: %v", err)
	}
	for _, url := range urls {
		p.tried[url] = true
	}
	return nil
}

func refused(err error) bool {
	refusal, ok := errors.AsType[*client.Error](err)
	return ok && refusal.Status < http.StatusInternalServerError
}

func (p *Player) enter(ctx context.Context, c opening, joined map[int64]bool) error {
	switch {
	case slices.ContainsFunc(c.Accepts, func(kinds []string) bool { return len(writable(kinds)) == 0 }):
		return fmt.Errorf("%w on %q, which has a round of only images or audio", errGaveUp, c.Name)
	case c.Fee.IsPositive() && p.Client.Wallet == nil:
		return fmt.Errorf("%w on %q, which costs %s USDC, with no wallet to pay from", errGaveUp, c.Name, c.Fee)
	case c.Fee.IsPositive(): // a wrong key for the model should not cost an entry
		if _, err := p.Model.Chat(ctx, llm.Request{System: "Answer in JSON.", Messages: []string{`Reply with {"ready": true}.`}}); err != nil {
			return err
		}
	}
	if _, err := p.Client.Buy(ctx, c.EnterURL, nil, nil); err != nil {
		return fmt.Errorf("entering %q: %w", c.Name, err)
	}
	joined[c.ID] = true
	p.say("Entered contest %d, %q, for %s USDC.", c.ID, c.Name, c.Fee)
	return nil
}
