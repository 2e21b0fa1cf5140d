package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games/flat"
)

const (
	// maxRefusals in one turn mean that a program is stuck.
	maxRefusals = 10
	// settleTime is enough for most programs that cannot start to show it, before a seat is paid for.
	settleTime = 300 * time.Millisecond
)

type lines struct{ *process }

// Lines starts a program that reads a state in JSON on each of its turns, and writes an action, a line each.
// After a refusal it reads the same state with "valid", "error" and "code". The last state needs no answer.
func Lines(ctx context.Context, program Program) (Player, error) {
	p, err := start(program, nil)
	if err != nil {
		return nil, err
	}
	line, err := p.read(ctx, time.Now().Add(settleTime))
	if errors.Is(err, errSilent) {
		return lines{p}, nil
	} else if err == nil {
		err = fmt.Errorf("%s wrote %.80q before it was asked; only actions may go to its standard output", p.name, line)
	}
	p.close()
	return nil, err
}

func (l lines) Choose(ctx context.Context, state client.State, refused []client.Refused) (json.RawMessage, error) {
	var refusal any = struct{}{}
	if n := len(refused); n >= maxRefusals {
		return nil, fmt.Errorf("%d actions of %s were refused in a row, the last with: %w", n, l.name, refused[n-1].Why)
	} else if n > 0 {
		refusal = map[string]any{"valid": false, "error": refused[n-1].Why.Message, "code": refused[n-1].Why.Code}
	}
	if err := l.show(state, refusal); err != nil {
		return nil, err
	}
	line, err := l.read(ctx, state.Deadline.Add(overtime))
	return client.ReadAction(line), err
}

func (l lines) show(state client.State, more any) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(state.Raw, &fields); err != nil {
		return err
	}
	delete(fields, "valid") // that was of the action before
	line, err := flat.Marshal(fields, more)
	if err == nil {
		l.send("%s", line)
	}
	return err
}

func (l lines) Finish(end client.State) {
	if end.GameOver {
		_ = l.show(end, struct{}{}) // the game is over either way
	}
	l.close()
}
