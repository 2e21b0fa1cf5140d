package sandbox_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/sandbox"
	"github.com/agentarcade/arcade/internal/sandbox/sandboxtest"
)

// loweredChild returns the id of this process's child that runs at a niceness of 10 or more, or 0.
func loweredChild() int {
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		afterName := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if niceness, _ := strconv.Atoi(afterName[16]); afterName[1] == strconv.Itoa(os.Getpid()) && niceness >= 10 {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			return pid
		}
	}
	return 0
}

func TestAWorkerYieldsAndIsRunAgainIfTheHostStopsIt(t *testing.T) {
	sandboxtest.Need(t, py)
	require.NoError(t, pool.SelfTest(t.Context(), py))
	for language, source := range map[sandbox.Language]string{
		py: "import time\nend = time.time() + 0.6\nwhile time.time() < end: pass\nsolve = int",
		js: "for (const end = Date.now() + 600; Date.now() < end;); const solve = x => x",
	} {
		var results []sandbox.Result
		done := make(chan error)
		go func() {
			var err error
			results, err = pool.Run(t.Context(), job(language, source, 7))
			done <- err
		}()
		var worker int
		require.Eventually(t, func() bool { worker = loweredChild(); return worker != 0 }, 30*time.Second, 5*time.Millisecond)
		require.NoError(t, syscall.Kill(worker, syscall.SIGTERM))
		require.NoError(t, <-done)
		requireValue(t, "7", results[0])
	}
}
