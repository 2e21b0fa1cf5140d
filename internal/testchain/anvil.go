package testchain

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/payments/devchain"
)

// Anvil starts an Anvil as StartAnvil does, and installs the contracts.
func Anvil(tb testing.TB, extraArgs ...string) *Chain {
	tb.Helper()
	admin := newKey(tb)
	anvil, err := devchain.UseAnvil(tb.Context(), StartAnvil(tb, extraArgs...), admin)
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, anvil.Close()) })
	return connect(tb, anvil.URL(), anvil.Faucet(), admin)
}

// StartAnvil runs a bare Anvil on a free loopback port until the test ends, and returns its URL.
// Its chain id is 84532 unless extraArgs has a --chain-id. The program is $ANVIL, or else the one
// in interop/node_modules. extraArgs must not silence it: the port is read from its output.
func StartAnvil(tb testing.TB, extraArgs ...string) string {
	tb.Helper()
	args := append([]string{"--host", "127.0.0.1", "--port", "0"}, extraArgs...)
	if !slices.Contains(args, "--chain-id") {
		args = append(args, "--chain-id", strconv.Itoa(devchain.ChainID))
	}
	cmd := exec.Command(anvilPath(tb), args...)
	// Anvil spills old states into the home folder, and would leave them there when killed.
	cmd.Env = append(os.Environ(), "HOME="+tb.TempDir())
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	require.NoError(tb, err)
	require.NoError(tb, cmd.Start())
	kill := func() { _ = cmd.Process.Kill() }
	tb.Cleanup(func() {
		kill()
		_ = cmd.Wait()
	})

	defer time.AfterFunc(timeout, kill).Stop()
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "Listening on "); ok {
			go io.Copy(io.Discard, stdout) //nolint:errcheck // only keeps the pipe from filling
			return "http://" + address
		}
	}
	err = cmd.Wait()
	tb.Fatalf("anvil did not start: %v\n%s", err, &stderr)
	return ""
}

// anvilPath finds the native program. Killing npm's launcher would leave the node running.
func anvilPath(tb testing.TB) string {
	tb.Helper()
	if path := os.Getenv("ANVIL"); path != "" {
		return path
	}
	dir, err := os.Getwd()
	require.NoError(tb, err)
	name := "anvil-" + runtime.GOOS + "-" + runtime.GOARCH
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		path := filepath.Join(dir, "interop", "node_modules", "@foundry-rs", name, "bin", "anvil")
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	tb.Fatal("anvil is not installed: run `npm ci --ignore-scripts` in interop/, or set ANVIL to its path")
	return ""
}
