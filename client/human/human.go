// Package human lets a person at a terminal play.
package human

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/agentarcade/arcade/client"
)

// A Player reads actions as they are typed.
type Player struct {
	typed chan string
	out   io.Writer
	rules func(context.Context, string) (string, error)
}

// New returns a player who types into in and reads out. rules fetches a game's rules when they are asked for.
func New(in io.Reader, out io.Writer, rules func(ctx context.Context, game string) (string, error)) *Player {
	p := &Player{make(chan string), out, rules}
	go func() {
		defer close(p.typed)
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, 1<<20)
		for scanner.Scan() {
			p.typed <- strings.TrimSpace(scanner.Text())
		}
	}()
	return p
}

// Choose implements [client.Player].
func (p *Player) Choose(ctx context.Context, state client.State, refused []client.Refused) (json.RawMessage, error) {
	if len(refused) > 0 {
		fmt.Fprintln(p.out, "Refused:", refused[len(refused)-1].Why.Message)
	} else {
		fmt.Fprintf(p.out, "\n%s\nType a move, JSON such as %s, resign, or ? for help.\n", strings.TrimRight(state.Text, "\n"), state.ExampleAction)
	}
	late := time.After(max(time.Until(state.Deadline), 0) + time.Second)
	for {
		fmt.Fprintf(p.out, "[%s left] > ", max(time.Until(state.Deadline), 0).Round(time.Second))
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-late:
			fmt.Fprintln(p.out, "\nTime is up.")
			return nil, client.ErrLate
		case line, open := <-p.typed:
			switch {
			case !open:
				return nil, errors.New("the input ended")
			case line == "?":
				p.help(ctx, state)
			case line != "":
				return action(line, state), nil
			}
		}
	}
}

func (p *Player) help(ctx context.Context, state client.State) {
	rules, err := p.rules(ctx, state.Type)
	if err != nil {
		rules = "The rules cannot be fetched: " + err.Error()
	}
	fmt.Fprintln(p.out, rules)
	if len(state.LegalMoves) > 0 {
		fmt.Fprintln(p.out, "Legal now:", strings.Join(state.LegalMoves, ", "))
	}
}

// action puts plain words under the game's own name for them, where its action is one piece of text.
func action(line string, state client.State) json.RawMessage {
	read := client.ReadAction(line)
	var plain, example map[string]string
	if strings.HasPrefix(line, "{") || len(state.LegalMoves) > 0 || json.Unmarshal(read, &plain) != nil || json.Unmarshal(state.ExampleAction, &example) != nil || len(example) != 1 {
		return read
	}
	for name := range example {
		example[name] = plain["move"]
	}
	named, _ := json.Marshal(example) // strings cannot fail
	return named
}
