package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/agentarcade/arcade/client"
)

var colors = [2]string{"black", "white"}

// errDeclined is a GTP engine's answer to a command that it does not know or cannot obey.
var errDeclined = errors.New("declined")

type gtp struct {
	*process
	program Program
	// board holds the moves that the engine has been told of or has made. It is nil before the first.
	board []string
}

// GTP starts a Go engine, and returns once it is ready.
func GTP(ctx context.Context, program Program) (Player, error) {
	p, err := start(program, map[string][]string{"gnugo": {"--mode", "gtp", "--chinese-rules", "--positional-superko", "--capture-all-dead"}})
	if err != nil {
		return nil, err
	}
	engine := &gtp{process: p, program: program}
	if _, err := engine.ask(ctx, time.Now().Add(startLimit), "protocol_version"); err != nil {
		p.close()
		return nil, fmt.Errorf("starting a GTP engine: %w", err)
	}
	return engine, nil
}

// ask sends commands in turn, and returns the first line of the last one's answer.
func (g *gtp) ask(ctx context.Context, by time.Time, commands ...string) (answer string, err error) {
	for _, command := range commands {
		g.send("%s", command)
		for answer = ""; !strings.HasPrefix(answer, "="); {
			if answer, err = g.read(ctx, by); err != nil {
				return "", err
			} else if answer[0] == '?' {
				return "", fmt.Errorf("%s %w %q: %s", g.name, errDeclined, command, answer)
			}
		}
	}
	return strings.TrimSpace(strings.TrimPrefix(answer, "=")), nil
}

// try is ask for a command that not every engine has.
func (g *gtp) try(ctx context.Context, by time.Time, otherwise string, commands ...string) (string, error) {
	answer, err := g.ask(ctx, by, commands...)
	if errors.Is(err, errDeclined) {
		return otherwise, nil
	}
	return answer, err
}

// catchUp brings the engine's board to a position, from the start if it has strayed.
func (g *gtp) catchUp(ctx context.Context, by time.Time, p position) error {
	var commands []string
	if g.board == nil || len(g.board) > len(p.Moves) || !slices.EqualFunc(g.board, p.Moves[:len(g.board)], strings.EqualFold) {
		g.board, commands = nil, []string{fmt.Sprint("boardsize ", p.Size), "clear_board", fmt.Sprint("komi ", p.Komi)}
	}
	for i := len(g.board); i < len(p.Moves); i++ {
		commands = append(commands, "play "+colors[i%2]+" "+p.Moves[i])
	}
	g.board = p.Moves
	_, err := g.ask(ctx, by, commands...)
	return err
}

func (g *gtp) Choose(ctx context.Context, state client.State, refused []client.Refused) (json.RawMessage, error) {
	p, err := readPosition(state)
	by, color := state.Deadline.Add(overtime), colors[len(p.Moves)%2]
	if err == nil {
		err = g.catchUp(ctx, by, p)
	}
	if err != nil {
		return nil, err
	}
	seconds := max(1, int(g.program.budget(state).Seconds())) // GTP knows no less
	if _, err := g.try(ctx, by, "", fmt.Sprintf("time_settings 0 %d 1", seconds), fmt.Sprintf("time_left %s %d 1", color, seconds)); err != nil {
		return nil, err
	}

	var move string
	switch len(refused) {
	case 0:
		move, err = g.ask(ctx, by, "genmove "+color)
		g.board = append(g.board, move)
		if err == nil && strings.EqualFold(move, "pass") {
			// Engines pass with dead stones on the board, which here would score for their owner.
			g.board = nil
			move, err = g.try(ctx, by, "pass", "kgs-genmove_cleanup "+color)
		}
	case 1: // as a rule by superko, which not every engine knows
		g.board = nil
		points := slices.DeleteFunc(slices.Clone(state.LegalMoves), func(m string) bool { return m == "pass" })
		move, err = g.try(ctx, by, "pass", "restricted_genmove "+color+" "+strings.Join(points, " "))
	default:
		move = "pass"
	}
	return client.ReadAction(move), err
}

func (g *gtp) Finish(client.State) {
	g.send("quit")
	g.close()
}
