// Package bridge lets outside programs play: chess engines over UCI, Go engines over GTP, and anything else
// over JSON lines. One program plays one game.
package bridge

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/shlex"

	"github.com/agentarcade/arcade/client"
)

const (
	// startLimit leaves an engine time to load its weights.
	startLimit = time.Minute
	// overtime is how long after a deadline a program is still waited for.
	overtime     = 10 * time.Second
	maxLineBytes = 1 << 20
)

// A Program says what to run.
type Program struct {
	// Command is a program and its arguments, quoted as for a shell. No shell runs it.
	Command string
	// Think is the most that an engine is given for a move. It gets less when the deadline is near.
	Think time.Duration
	// Options are a UCI engine's, each NAME=VALUE.
	Options []string
	// Stderr gets what the program writes there.
	Stderr io.Writer
}

// A Player is a running program.
type Player interface {
	client.Player
	// Finish ends the program. end is the seat's last state, which is not the game's if play broke off.
	Finish(end client.State)
}

func (p Program) words() ([]string, error) {
	if info, err := os.Stat(p.Command); err == nil && !info.IsDir() {
		path, err := filepath.Abs(p.Command) // a file's name may hold spaces
		return []string{path}, err
	}
	words, err := shlex.Split(p.Command)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("%q is not a command; check its quotes", p.Command)
	}
	// Debian installs engines in a folder that is often not on PATH.
	for _, candidate := range []string{words[0], "/usr/games/" + words[0]} {
		if _, err := exec.LookPath(candidate); err == nil {
			words[0] = candidate
			break
		}
	}
	return words, nil
}

// budget is the time to think: half of what is left, so that the move still arrives on a slow line.
func (p Program) budget(state client.State) time.Duration {
	return max(min(cmp.Or(p.Think, time.Second), time.Until(state.Deadline)/2), time.Millisecond)
}

// A process is a program that talks in lines.
type process struct {
	name  string
	cmd   *exec.Cmd
	stdin *os.File
	// lines is closed when the output ends, and then broken says why, if it was not simply the end.
	lines  chan string
	broken error
	stop   context.CancelFunc
}

// start runs a program. flags holds what some programs, by name, are given ahead of the user's arguments, which win.
func start(program Program, flags map[string][]string) (*process, error) {
	words, err := program.words()
	if err != nil {
		return nil, err
	}
	words = slices.Insert(words, 1, flags[filepath.Base(words[0])]...)
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	ctx, stop := context.WithCancel(context.Background())
	p := &process{name: filepath.Base(words[0]), cmd: exec.CommandContext(ctx, words[0], words[1:]...), stdin: ours, lines: make(chan string), stop: stop}
	p.cmd.Stdin, p.cmd.Stderr, p.cmd.WaitDelay = theirs, program.Stderr, time.Second
	// A player has no use for the wallet's key or the agent's token.
	p.cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "ARCADE_") })
	p.cmd.Env = append(p.cmd.Env, "PYTHONUNBUFFERED=1")
	stdout, err := p.cmd.StdoutPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		stop()
		return nil, errors.Join(fmt.Errorf("cannot start %s: %w", p.name, err), ours.Close())
	}
	go func() {
		defer close(p.lines)
		scanner := bufio.NewScanner(stdout)
		scanner.Buffer(nil, maxLineBytes)
		for scanner.Scan() {
			select {
			case p.lines <- strings.TrimSpace(scanner.Text()):
			case <-ctx.Done():
				return
			}
		}
		p.broken = scanner.Err()
	}()
	return p, nil
}

// send writes a line. A program that has gone, or does not read, is reported by the read that follows.
func (p *process) send(format string, args ...any) {
	_ = p.stdin.SetWriteDeadline(time.Now().Add(overtime))
	_, _ = fmt.Fprintf(p.stdin, format+"\n", args...)
}

// read returns the next line that is not blank.
func (p *process) read(ctx context.Context, by time.Time) (string, error) {
	for late := time.After(time.Until(by)); ; {
		select {
		case line, open := <-p.lines:
			if !open {
				return "", errors.Join(fmt.Errorf("%s ended without an answer", p.name), p.broken)
			} else if line != "" {
				return line, nil
			}
		case <-late:
			return "", fmt.Errorf("%s %w; it must end each answer with a newline and flush it", p.name, errSilent)
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

var errSilent = errors.New("did not answer in time")

// close lets the program end by itself for a moment, and then kills it.
func (p *process) close() {
	_ = p.stdin.Close()
	defer time.AfterFunc(2*time.Second, p.stop).Stop()
	go func() {
		for range p.lines { //nolint:revive // a full pipe would keep it from ending
		}
	}()
	_ = p.cmd.Wait() // how it ends changes nothing
	p.stop()
}
