package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/agentarcade/arcade/client"
)

type uci struct {
	*process
	program Program
}

// UCI starts a chess engine, and returns once it is ready.
func UCI(ctx context.Context, program Program) (Player, error) {
	p, err := start(program, nil)
	if err != nil {
		return nil, err
	}
	engine := &uci{p, program}
	if err := engine.greet(ctx); err != nil {
		p.close()
		return nil, fmt.Errorf("starting a UCI engine: %w", err)
	}
	return engine, nil
}

func (u *uci) greet(ctx context.Context) error {
	by := time.Now().Add(startLimit)
	u.send("uci")
	known, err := u.until(ctx, by, "uciok")
	if err != nil {
		return err
	}
	for _, option := range u.program.Options {
		name, value, _ := strings.Cut(option, "=")
		name = strings.TrimSpace(name)
		// An engine passes over an option that it does not have, and would play at a strength that was not meant.
		declared := strings.ToLower("option name " + name + " type ")
		if !slices.ContainsFunc(known, func(line string) bool { return strings.HasPrefix(strings.ToLower(line), declared) }) {
			return fmt.Errorf("%s has no option %q", u.name, name)
		}
		u.send("setoption name %s value %s", name, strings.TrimSpace(value))
	}
	u.send("ucinewgame\nisready")
	_, err = u.until(ctx, by, "readyok")
	return err
}

// until returns the lines up to and with the one that begins with a word, less those of a search's progress.
func (u *uci) until(ctx context.Context, by time.Time, word string) (lines []string, err error) {
	for {
		line, err := u.read(ctx, by)
		if err != nil {
			return nil, err
		}
		first := strings.Fields(line)[0]
		if first == "option" || first == word {
			lines = append(lines, line)
		}
		if first == word {
			return lines, nil
		}
	}
}

func (u *uci) Choose(ctx context.Context, state client.State, refused []client.Refused) (json.RawMessage, error) {
	if len(refused) > 0 {
		return nil, fmt.Errorf("%s played %s, which was refused: %w", u.name, refused[0].Action, refused[0].Why)
	}
	position, err := readPosition(state)
	if err != nil {
		return nil, err
	}
	budget := u.program.budget(state)
	// The moves, and not the FEN, so that the engine sees repetitions coming.
	u.send("position startpos moves %s\ngo movetime %d", strings.Join(position.Moves, " "), budget.Milliseconds())
	lines, err := u.until(ctx, time.Now().Add(budget*3/2), "bestmove")
	if errors.Is(err, errSilent) {
		u.send("stop")
		lines, err = u.until(ctx, state.Deadline.Add(overtime), "bestmove")
	}
	if err != nil {
		return nil, err
	}
	move, _, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(lines[len(lines)-1], "bestmove")), " ")
	return client.ReadAction(move), nil
}

func (u *uci) Finish(client.State) {
	u.send("quit")
	u.close()
}

// A position is what the engines need of a state of chess or Go.
type position struct {
	Moves []string `json:"move_history"`
	Size  int      `json:"board_size"`
	Komi  float64  `json:"komi"`
}

// readPosition keeps a gateway's text from becoming commands, some of which make an engine write files.
func readPosition(state client.State) (position, error) {
	var p position
	err := json.Unmarshal(state.Raw, &p)
	for _, move := range slices.Concat(p.Moves, state.LegalMoves) {
		if strings.ContainsFunc(move, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			return p, fmt.Errorf("the gateway sent %q as a move", move)
		}
	}
	return p, err
}
