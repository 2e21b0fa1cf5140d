package sandbox

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
	"unicode"
)

// A worker reads lines of JSON from its standard input: the source, then each input. On answersFD it writes
// readyLine, then a line per input that starts with valueMark or errorMark. harness.py does the same.
const (
	answersFD = 3
	readyLine = "ready\n"
	valueMark = '='
	errorMark = '!'
)

const (
	// niceness leaves a worker about a tenth of a core that the gateway also wants.
	niceness        = 10
	maxMessageRunes = 200
	maxStderrBytes  = 1024
)

// A command says how to start a worker.
type command struct {
	path      string
	args, env []string
	// extra, if set, can be read from the descriptor after answersFD. It must fit a pipe's buffer.
	extra []byte
}

// A process is a started worker.
type process struct {
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	answers *os.File
	stderr  firstBytes
}

// run gives one job to a new worker. It fails only if the worker was never ready or the host stopped it.
func run(ctx context.Context, c command, job Job, limits Limits) ([]Result, error) {
	// Bubblewrap dies with the thread that started it, so no other goroutine may take this one and end it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	ctx, kill := context.WithTimeout(ctx, limits.Wall)
	defer kill()
	p, err := start(ctx, c)
	if err != nil {
		return nil, err
	}
	defer p.answers.Close()

	greeting := make([]byte, len(readyLine))
	if _, err := io.ReadFull(p.answers, greeting); err != nil || string(greeting) != readyLine {
		kill()
		status := p.cmd.Wait()
		return nil, fmt.Errorf("%s never became ready (%w): %s", c.path, errors.Join(err, status), oneLine(p.stderr.head))
	}
	// This fails only when the gateway itself is nicer still, and then the worker is too.
	_ = syscall.Setpriority(syscall.PRIO_PGRP, p.cmd.Process.Pid, niceness)
	go p.send(job)

	results, flooded := readResults(p.answers, len(job.Inputs), limits.OutputBytes)
	if flooded || len(results) == len(job.Inputs) {
		kill()
	}
	_ = p.cmd.Wait() // the results and ProcessState tell more
	state := p.cmd.ProcessState

	rest := Result{Status: Failed, Message: "the program ended without an answer: it exited, crashed or ran out of memory"}
	switch {
	case len(results) == len(job.Inputs):
	case flooded:
		rest.Message = fmt.Sprintf("the answers are over the limit of %d bytes", limits.OutputBytes)
	case stoppedByHost(state):
		return nil, fmt.Errorf("the host stopped the worker: %s", state)
	case ctx.Err() != nil || usedUpCPU(state, limits):
		rest = Result{Status: TimedOut, Message: fmt.Sprintf("out of time: all tests together get %d s", limits.CPUSeconds)}
	}
	for len(results) < len(job.Inputs) {
		results = append(results, rest)
	}
	return results, nil
}

func start(ctx context.Context, c command) (*process, error) {
	p := &process{cmd: exec.CommandContext(ctx, c.path, c.args...)}
	p.cmd.Env, p.cmd.Dir, p.cmd.Stderr = c.env, "/", &p.stderr
	// A group but not a session: Linux may schedule each session as an equal, whatever its niceness.
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p.cmd.Cancel = func() error { return syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) }

	answers, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	p.answers, p.cmd.ExtraFiles = answers, []*os.File{theirs}
	if c.extra != nil {
		extra, err := filledPipe(c.extra)
		if err != nil {
			return nil, errors.Join(err, answers.Close())
		}
		defer extra.Close()
		p.cmd.ExtraFiles = append(p.cmd.ExtraFiles, extra)
	}
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, answers.Close())
	}
	return p, nil
}

func filledPipe(data []byte) (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if _, err := w.Write(data); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// send ignores errors: a worker that stops reading has died, and the reader of its answers will notice.
func (p *process) send(job Job) {
	defer p.stdin.Close()
	w := bufio.NewWriter(p.stdin)
	_ = json.NewEncoder(w).Encode(job.Source)
	for _, input := range job.Inputs {
		_, _ = w.Write(input)
		_ = w.WriteByte('\n')
	}
	_ = w.Flush()
}

// readResults reads until it has enough results, the worker is gone, or the output is over its limit.
func readResults(answers io.Reader, want, maxBytes int) (results []Result, flooded bool) {
	limited := &io.LimitedReader{R: answers, N: int64(maxBytes)}
	lines := bufio.NewReader(limited)
	for len(results) < want {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return results, limited.N == 0
		}
		if line[0] == valueMark {
			results = append(results, Result{Status: Returned, Value: line[1 : len(line)-1]})
		} else {
			results = append(results, Result{Status: Failed, Message: oneLine(line[1:])})
		}
	}
	return results, false
}

// stoppedByHost recognises a service manager that is stopping everything. A solution can send no signal.
func stoppedByHost(state *os.ProcessState) bool {
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && status.Signaled() && status.Signal() == syscall.SIGTERM
}

// usedUpCPU allows some slack, because the kernel enforces the limit by ticks and reports time by a finer clock.
func usedUpCPU(state *os.ProcessState, limits Limits) bool {
	return state.UserTime()+state.SystemTime() >= time.Duration(limits.CPUSeconds)*time.Second*8/10
}

// oneLine makes a solution's text safe to store and show. PostgreSQL, for one, refuses a NUL.
func oneLine(text []byte) string {
	runes := bytes.Runes(text[:min(len(text), 4*maxMessageRunes)])
	runes = runes[:min(len(runes), maxMessageRunes)]
	for i, r := range runes {
		if !unicode.IsPrint(r) {
			runes[i] = ' '
		}
	}
	return strings.TrimSpace(string(runes))
}

// firstBytes keeps the start of a stream and drops the rest.
type firstBytes struct{ head []byte }

func (f *firstBytes) Write(p []byte) (int, error) {
	f.head = append(f.head, p[:min(len(p), maxStderrBytes-len(f.head))]...)
	return len(p), nil
}
