package sandbox_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/sandbox"
	"github.com/agentarcade/arcade/internal/sandbox/sandboxtest"
)

// Each solution here is bounded, and returns a value if it gets its way. So a broken guard fails the test
// without harming the machine.
func TestGuards(t *testing.T) {
	dir := t.TempDir()
	secret, planted := filepath.Join(dir, "key"), filepath.Join(dir, "planted")
	require.NoError(t, os.WriteFile(secret, []byte("treasury"), 0o600))
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	defer listener.Close()
	t.Setenv("ARCADE_TEST_SECRET", "treasury")
	// Children inherit a descriptor like this one, which a shell's redirection would leave to the gateway.
	inherited, err := syscall.Open(secret, syscall.O_RDONLY, 0)
	require.NoError(t, err)
	defer syscall.Close(inherited)
	input := map[string]any{
		"secret": secret, "planted": planted, "fd": inherited, "port": listener.Addr().(*net.TCPAddr).Port,
	}

	const refused, ended, late = "not implemented", "ended without an answer", "out of time"
	for _, c := range []struct {
		name       string
		language   sandbox.Language
		body, want string
	}{
		{"loop", py, "signal.signal(signal.SIGXCPU, signal.SIG_IGN)\n while time.process_time() < 4: pass", late},
		{"sleep", py, "time.sleep(2)", refused},
		{"wait on a lock", py, "lock = threading.Lock(); lock.acquire(); lock.acquire(timeout=2)", ended},
		{"allocate", py, "keep = [bytes(64 << 20) for _ in range(12)]", "MemoryError"},
		{"raise a limit", py, "resource.setrlimit(resource.RLIMIT_CPU, (99, 99))", "not allowed"},
		{"fork", py, "for _ in range(3): os.fork() or os._exit(0)", refused},
		{"spawn", py, "os.posix_spawn(sys.executable, ['python3', '-V'], {})", refused},
		{"thread", py, "threading.Thread(target=int).start()", "can't start new thread"},
		{"signal", py, "os.kill(os.getpid(), 0)", refused},
		{"flood prints", py, "while time.process_time() < 4: print('x' * 9999)", late},
		{"flood answers", py, "for _ in range(999): os.write(3, b'x' * 9999)", "over the limit"},
		{"read a file", py, "open(x['secret']).read()", "FileNotFoundError"},
		{"read an inherited file", py, "os.read(x['fd'], 8)", "Bad file descriptor"},
		{"write a file", py, "open(x['planted'], 'w')", "FileNotFoundError"},
		{"write in its own root", py, "open('/planted', 'w')", "Read-only"},
		{"environment", py, "os.environ['ARCADE_TEST_SECRET']", "KeyError"},
		{"socket", py, "socket.socket().connect(('127.0.0.1', x['port']))", refused},
		{"loop", js, "for (const end = Date.now() + 60000; Date.now() < end;);", late},
		{"allocate", js, "const keep = []; for (let i = 0; i < 12; i++) keep.push(new ArrayBuffer(64 << 20))", ended},
		{"allocate at once", js, "new ArrayBuffer(768 << 20)", ended},
		{"fork", js, "require('child_process')", "require is not defined"},
		{"flood answers", js, "return 'x'.repeat(1 << 20)", "over the limit"},
		{"read a file", js, "require('fs').readFileSync(x.secret)", "require is not defined"},
		{"environment", js, "process.env.ARCADE_TEST_SECRET", "process is not defined"},
		{"socket", js, "fetch('http://127.0.0.1:' + x.port)", "fetch is not defined"},
	} {
		t.Run(fmt.Sprint(c.language, " ", c.name), func(t *testing.T) {
			sandboxtest.Need(t, c.language)
			source := "function solve(x) { " + c.body + "; return 1 }"
			if c.language == py {
				source = "import os, resource, signal, socket, sys, threading, time\ndef solve(x):\n " + c.body + "\n return 1"
			}
			limited := pool
			if c.want == late {
				limited = brief
			}
			results, err := limited.Run(t.Context(), job(c.language, source, input))
			require.NoError(t, err)
			require.NotEqual(t, sandbox.Returned, results[0].Status)
			require.Contains(t, results[0].Message, c.want)
		})
	}

	require.NoFileExists(t, planted)
	require.NoError(t, listener.SetDeadline(time.Now().Add(10*time.Millisecond)))
	_, err = listener.Accept()
	require.ErrorIs(t, err, os.ErrDeadlineExceeded, "a solution connected")
}

func TestPythonSeesNothingButItself(t *testing.T) {
	results := run(t, py, `
import glob, os
def solve(x):
    return {
        "root": [name for name in os.listdir("/") if not name.startswith("lib")],
        "loader": len(glob.glob("/lib*/**/*.so*", recursive=True)),
        "packages": glob.glob("/python/*/*/*-packages/*"),
        "environment": list(os.environ),
    }[x]`, "root", "loader", "packages", "environment")
	for i, want := range []string{`["python"]`, `1`, `[]`, `[]`} {
		requireValue(t, want, results[i])
	}
}

// A parser that followed the comment would fail, on the file's contents or on the seccomp filter.
func TestJavaScriptIgnoresSourceMaps(t *testing.T) {
	secret := filepath.Join(t.TempDir(), "key")
	require.NoError(t, os.WriteFile(secret, []byte("treasury"), 0o600))
	comment := "\n//# sourceMappingURL=file://" + secret
	requireValue(t, "1", run(t, js, "const solve = x => eval('1' + x)"+comment, comment)[0])
}

// The jobs behind the loop wait for longer than their own limit, and are not charged for it.
func TestALoopKeepsEarlierAnswersAndStopsNobodyElse(t *testing.T) {
	sandboxtest.Need(t, py)
	jobs := []sandbox.Job{
		job(py, "import time\ndef solve(x):\n while x and time.process_time() < 4: pass\n return 7", 0, 1, 0),
		job(py, doubling[py], 21),
		job(js, doubling[js], 21),
	}
	results, errs := make([][]sandbox.Result, len(jobs)), make([]error, len(jobs))
	var wg sync.WaitGroup
	for i, j := range jobs {
		wg.Go(func() { results[i], errs[i] = brief.Run(t.Context(), j) })
		time.Sleep(10 * time.Millisecond)
	}
	wg.Wait()
	require.Equal(t, make([]error, len(jobs)), errs)
	requireValue(t, "7", results[0][0])
	require.Equal(t, sandbox.TimedOut, results[0][1].Status)
	require.Equal(t, sandbox.TimedOut, results[0][2].Status)
	requireValue(t, "42", results[1][0])
	requireValue(t, "42", results[2][0])
}

func TestTheWallClockIsATimeoutAndNoError(t *testing.T) {
	sandboxtest.Need(t, py)
	hurried := sandbox.New(sandbox.Config{Limits: sandbox.Limits{CPUSeconds: 30, Wall: 2 * time.Second}})
	results, err := hurried.Run(t.Context(), job(py, "import time\nwhile time.process_time() < 4: pass", 1))
	require.NoError(t, err)
	require.Equal(t, sandbox.TimedOut, results[0].Status)
}
