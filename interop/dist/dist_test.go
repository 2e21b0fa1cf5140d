//go:build interop

// Package dist_test installs the arcade as a new user does, away from the checkout.
package dist_test

import (
	"bufio"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/interop/tools"
)

func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s %v: %s", program, args, out)
}

// runDemo requires that the demo gets to its end, and that the gateway then stops cleanly.
func runDemo(t *testing.T, dir, binary string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, filepath.Join(dir, binary), "dev", "--demo", "--listen", "127.0.0.1:0")
	var said, complained strings.Builder
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = dir, &complained, time.Minute
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	const end = "The gateway keeps serving"
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		fmt.Fprintln(&said, lines.Text())
		if strings.HasPrefix(lines.Text(), end) {
			cancel()
		}
	}
	_ = cmd.Wait() // reports the cancellation
	require.Contains(t, said.String(), end, complained.String())
	require.Zero(t, cmd.ProcessState.ExitCode(), complained.String())
}

func TestTheArchiveRunsTheDemo(t *testing.T) {
	t.Parallel()
	dist, home := t.TempDir(), t.TempDir()
	run(t, tools.Path(t, ".."), "env", "DIST="+dist, ".ci/dist")
	archives, err := filepath.Glob(filepath.Join(dist, "*.tar.gz"))
	require.NoError(t, err)
	require.Len(t, archives, 1)

	archive, err := os.ReadFile(archives[0])
	require.NoError(t, err)
	sums, err := os.ReadFile(filepath.Join(dist, "SHA256SUMS"))
	require.NoError(t, err)
	require.Equal(t, fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), filepath.Base(archives[0])), string(sums))

	run(t, home, "tar", "-xzf", archives[0], "--strip-components=1")
	require.FileExists(t, filepath.Join(home, "arcade.example.toml"))
	require.FileExists(t, filepath.Join(home, "docs", "operations.md"))
	runDemo(t, home, "bin/arcade")
}

// This builds the last commit, so it fails when a file that the build needs is not in git.
func TestACloneRunsTheDemo(t *testing.T) {
	t.Parallel()
	clone := t.TempDir()
	run(t, clone, "git", "clone", "--quiet", "--depth=1", "file://"+tools.Path(t, ".."), ".")
	run(t, clone, "make", "build")
	runDemo(t, clone, "bin/arcade")
}
