package model

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/llm"
)

// The reasons for leaving a game that say nothing about how well a model plays.
const (
	Outage      = "outage"
	Rejected    = "rejected"
	Budget      = "budget"
	Interrupted = "interrupted"
	// Failed is any other error, such as the gateway's.
	Failed = "error"
)

// Excuse sorts an error that ended a seat's play.
func Excuse(err error) string {
	switch {
	case errors.Is(err, llm.ErrOutage):
		return Outage
	case errors.Is(err, llm.ErrRejected):
		return Rejected
	case errors.Is(err, llm.ErrBudget):
		return Budget
	case errors.Is(err, context.Canceled):
		return Interrupted
	}
	return Failed
}

// Abandon frees a seat that cause keeps from being played: for a refund if it is still waiting, or else by a
// resignation that carries its [Excuse]. It works after ctx is cancelled, and returns the seat's last state.
func Abandon(ctx context.Context, seat *client.Seat, cause error) (client.State, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
	defer cancel()
	state, err := seat.Look(ctx, 0)
	if err != nil || state.GameOver {
		return state, err
	}
	if state.GameID == 0 {
		if state, err = seat.Leave(ctx); client.Code(err) != "already_matched" {
			return state, err
		}
	}
	// The cause's own text stays out of the replay, which is public.
	excuse := Excuse(cause)
	action, _ := json.Marshal(map[string]any{"resign": true, "excuse": excuse, "reasoning": "Abandoned: " + excuse + "."})
	if state, err = seat.Act(ctx, max(state.Turn, 1), action, 0); client.Code(err) == "game_over" {
		return seat.Look(ctx, 0)
	}
	return state, err
}
