// Package testbinary runs the real arcade binary in a test.
package testbinary

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/require"
)

// build leaves the binary where `make build` does, so that it is linked once for all test packages.
var build = sync.OnceValues(func() (string, error) {
	mod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	root := filepath.Dir(strings.TrimSpace(string(mod)))
	if err := os.MkdirAll(filepath.Join(root, "bin"), 0o750); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(root, "bin", ".build.lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	cmd := exec.Command("go", "build", "-o", "bin/arcade", "./cmd/arcade")
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return filepath.Join(root, "bin", "arcade"), nil
})

// Path builds the binary if need be and returns its path.
func Path(tb testing.TB) string {
	tb.Helper()
	path, err := build()
	require.NoError(tb, err)
	// Looking at the file makes Go's test cache depend on it.
	_, err = os.Stat(path)
	require.NoError(tb, err)
	return path
}

// A Result is what a finished command left.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Run runs a command to its end. env holds further NAME=value pairs.
func Run(tb testing.TB, env []string, args ...string) Result {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(tb.Context(), Path(tb), args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		require.NoError(tb, err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// A Process is a running gateway. It is stopped when the test ends.
type Process struct {
	URL string

	cmd    *exec.Cmd
	exited chan struct{}
	mu     sync.Mutex
	output bytes.Buffer
}

// Start runs a command that serves at address, and returns once that is ready.
func Start(tb testing.TB, address string, env []string, args ...string) *Process {
	tb.Helper()
	p := &Process{URL: "http://" + address, cmd: exec.Command(Path(tb), args...), exited: make(chan struct{})}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = append(os.Environ(), env...), p, p, time.Second
	require.NoError(tb, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // Stop reports the exit code
		close(p.exited)
	}()
	tb.Cleanup(func() {
		if p.Stop(); tb.Failed() {
			tb.Logf("arcade %s printed:\n%s", args[0], p.Output())
		}
	})
	for limit := time.Now().Add(2 * time.Minute); time.Now().Before(limit); {
		if resp, err := http.Get(p.URL + "/ready"); err == nil && resp.Body.Close() == nil && resp.StatusCode == http.StatusOK {
			return p
		}
		select {
		case <-p.exited:
			tb.Fatalf("arcade %s ended before it was ready", args[0])
		case <-time.After(20 * time.Millisecond):
		}
	}
	tb.Fatalf("arcade %s never became ready", args[0])
	return nil
}

// Dev starts `arcade dev` on a folder and an address.
func Dev(tb testing.TB, dir, address string, flags ...string) *Process {
	tb.Helper()
	return Start(tb, address, nil, append([]string{"dev", "--data", dir, "--listen", address}, flags...)...)
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Write collects the process's output.
func (p *Process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

// Output returns all that the process has printed.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// Ended reports whether the process has ended.
func (p *Process) Ended() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Kill is kill -9.
func (p *Process) Kill() { p.signal(syscall.SIGKILL) }

// Stop asks the process to shut down, and returns its exit code.
func (p *Process) Stop() int {
	p.signal(syscall.SIGTERM)
	return p.cmd.ProcessState.ExitCode()
}

func (p *Process) signal(s syscall.Signal) {
	_ = p.cmd.Process.Signal(s) // fails only if it has ended already
	<-p.exited
}
