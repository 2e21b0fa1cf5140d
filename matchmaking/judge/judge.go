// Package judge is the referee of games that a language model decides.
package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/games/judged"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// Name is the referee's name in a game's rules.
const Name = judged.Referee

// MatchTokens must be left of the budget for a match to start. It covers what is set aside for the largest case,
// and what all the rounds of a full thunderdome use.
const MatchTokens = 200_000

const (
	// tries is how often the model is asked about one order.
	tries = 3
	// patience bounds one try, with the provider's own retries.
	patience = 5 * time.Minute
	// rest is how long no match starts after the model has failed, since it would only be void.
	rest = time.Minute
)

type judge struct {
	model *llm.Model
	left  func() int64
	log   *slog.Logger
	// failedAt is in Unix nanoseconds, and zero while the model answers.
	failedAt atomic.Int64
}

// New returns the referee. model is nil if none is configured, and left is what remains of the token budget.
func New(model *llm.Model, left func() int64, log *slog.Logger) match.Referee {
	return &judge{model: model, left: left, log: log}
}

func (*judge) Options() json.RawMessage { return nil }

func (j *judge) Ready() error {
	const code = "game_unavailable"
	if j.model == nil {
		return fault.Unavailable.New(code, "this game needs a language model as its judge, and this gateway has none; its operator "+
			`can set judge = "provider:model" under [models] for arcade serve, or start arcade dev with --judge provider:model`)
	}
	if left := j.left(); left < MatchTokens {
		midnight := time.Now().Truncate(24 * time.Hour).Add(24 * time.Hour)
		return fault.Unavailable.New(code, "the judge has %d tokens left of today's budget, and a match needs %d; "+
			"try after midnight UTC, or ask the operator to raise the budget", left, MatchTokens).After(time.Until(midnight))
	}
	if wait := rest - time.Since(time.Unix(0, j.failedAt.Load())); wait > 0 {
		return fault.Unavailable.New(code, "the judge's model is not answering; try again in a minute").After(wait)
	}
	return nil
}

// An unusableError ends a case without scores. Its text is public, so it holds nothing that the provider said.
type unusableError string

func (e unusableError) Error() string { return string(e) }

func (j *judge) Judge(ctx context.Context, dossier json.RawMessage) (json.RawMessage, error) {
	if j.model == nil {
		return nil, j.Ready()
	}
	var c judged.Case
	if err := json.Unmarshal(dossier, &c); err != nil {
		return nil, fmt.Errorf("read the case: %w", err)
	}
	verdict := judged.Verdict{Orders: make([]judged.Opinion, judged.Orders)}
	// One order's failure does not cancel the other: a call that is broken off is charged in full.
	var orders errgroup.Group
	if j.left() < 2*MatchTokens {
		orders.SetLimit(1) // there may be no room to set aside both at once
	}
	for first := range verdict.Orders {
		orders.Go(func() (err error) {
			verdict.Orders[first], err = j.opinion(ctx, c, first)
			return err
		})
	}
	err := orders.Wait()
	// One order alone would bring back the bias that two are there to cancel.
	if why, ok := errors.AsType[unusableError](err); ok {
		verdict = judged.Verdict{Unusable: string(why)}
	} else if err != nil {
		return nil, err
	}
	return json.Marshal(verdict)
}

// opinion has the case scored with one entry shown first.
func (j *judge) opinion(ctx context.Context, c judged.Case, first int) (judged.Opinion, error) {
	var mistake, why error
	for range tries {
		h := newHearing(c, first)
		reply, err := j.ask(ctx, h.request(mistake))
		if err == nil {
			var opinion judged.Opinion
			if opinion, mistake = h.read(reply); mistake == nil {
				return opinion, nil
			}
			j.log.Info("the judge's answer does not fit", "error", mistake)
			why = unusableError(fmt.Sprintf("the judge gave no answer in the required form in %d tries", tries))
			continue
		}
		if err := j.blame(ctx, err); err != nil {
			return judged.Opinion{}, err
		}
		j.log.Warn("the judge's provider fails on one case alone", "error", err)
		if why = unusableError("the judge's provider would not take these entries"); errors.Is(err, llm.ErrRejected) {
			break
		}
	}
	return judged.Opinion{}, why
}

func (j *judge) ask(ctx context.Context, request llm.Request) (llm.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	reply, err := j.model.Chat(ctx, request)
	if err == nil {
		j.failedAt.Store(0)
	}
	return reply, err
}

// control is a case with nothing of any player's in it.
var control = judged.Case{
	Task: "Each entrant had to name a fruit.", Rubric: judged.Rubric{{Name: "correct", Points: 1}}, Entries: [2]string{"Apple", "Chair"},
}

// blame returns an error unless the players' text may have caused a failed call. A status cannot tell: filters and
// overlong prompts come as 400, 403, 429, 500 or silence. Whether the model answers the control case can.
func (j *judge) blame(ctx context.Context, failure error) error {
	if ctx.Err() != nil || !fromProvider(failure) {
		return failure
	}
	_, err := j.ask(ctx, newHearing(control, 0).request(nil))
	if fromProvider(err) {
		j.failedAt.Store(time.Now().UnixNano())
	}
	return err
}

func fromProvider(err error) bool {
	return errors.Is(err, llm.ErrOutage) || errors.Is(err, llm.ErrRejected)
}
