package exhibition

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// Reasons for a void exhibition.
const (
	ReasonBudget      = "token_budget_spent"
	ReasonNoModel     = "model_unavailable"
	ReasonInterrupted = "exhibition_interrupted"
	ReasonTooLong     = "exhibition_too_long"
)

const (
	// maxTurn bounds a model's turn, with all its tries.
	maxTurn = 3 * time.Minute
	maxShow = 2 * time.Hour
)

var (
	errOver    = errors.New("the match is over")
	errTooLong = errors.New("the exhibition has run too long")
)

// pace is the least time for a turn, so that people can follow.
func pace(game *games.Game) time.Duration {
	switch {
	case game.Realtime:
		return 300 * time.Millisecond
	case game.MaxActions <= 100:
		return 1500 * time.Millisecond
	}
	return time.Second
}

// perform plays a match to its end, or voids it.
func (s *Service) perform(id int64, game *games.Game, cast []Player) {
	s.mu.Lock()
	s.playing[id] = true
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.playing, id)
	}()

	err := s.play(id, game, cast)
	reason := ReasonInterrupted
	switch {
	case errors.Is(err, llm.ErrBudget):
		reason = ReasonBudget
	case errors.Is(err, errTooLong):
		reason = ReasonTooLong
	case errors.Is(err, llm.ErrOutage), errors.Is(err, llm.ErrRejected):
		reason = ReasonNoModel
	}
	if !errors.Is(err, errOver) && s.running.Err() == nil {
		s.cfg.Log.Warn("an exhibition is voided", "match", id, "reason", reason, "error", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	if err := s.finish(ctx, id, reason); err != nil {
		s.cfg.Log.Warn("an exhibition could not be closed, and will be once it is stale", "match", id, "error", err)
	}
}

// play returns what stopped the first seat to stop, which stops the others and any call to a model.
func (s *Service) play(id int64, game *games.Game, cast []Player) error {
	m, err := s.cfg.Floor.Matches.Match(id)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(s.running, maxShow, errTooLong)
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var seats sync.WaitGroup
	for seat, p := range cast {
		seats.Go(func() { stop(playSeat(ctx, m, games.Seat(seat), p.chooser(game), pace(game))) })
	}
	seats.Wait()
	return context.Cause(ctx)
}

// playSeat returns errOver when the match has ended.
func playSeat(ctx context.Context, m *match.Match, seat games.Seat, player client.Player, pace time.Duration) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	for ctx.Err() == nil {
		if err := m.AwaitTurn(ctx, seat); err != nil {
			return err
		}
		now := m.Snapshot(seat)
		if now.Ending != nil {
			return errOver
		}
		if now.YourTurn {
			if err := takeTurn(ctx, m, seat, now.View, player, pace); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// takeTurn asks the player until the game takes its answer or has moved on. It is for the player to give up.
func takeTurn(ctx context.Context, m *match.Match, seat games.Seat, view json.RawMessage, player client.Player, pace time.Duration) error {
	var state client.State
	if err := json.Unmarshal(view, &state); err != nil {
		return err
	}
	due := time.Now().Add(pace)
	state.Deadline = time.Now().Add(maxTurn)
	var refused []client.Refused
	for {
		body, err := player.Choose(ctx, state, refused)
		if err != nil {
			return err
		}
		if err := loop.Sleep(ctx, time.Until(due)); err != nil {
			return err
		}
		action, err := match.ParseAction(body)
		if err == nil {
			err = m.Act(seat, action)
		}
		switch why, _ := errors.AsType[*fault.Error](err); {
		case why != nil && (why.Kind == fault.Refused || why.Kind == fault.TooLarge):
			refused = append(refused, client.Refused{Action: body, Why: &client.Error{Code: why.Code, Message: why.Message}})
		case why != nil && why.Kind == fault.Conflict:
			return nil
		default:
			return err
		}
	}
}
