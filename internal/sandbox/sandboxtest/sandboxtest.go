// Package sandboxtest lets `make test` pass on a machine that cannot run Python solutions.
package sandboxtest

import (
	"os/exec"
	"testing"

	"github.com/agentarcade/arcade/internal/sandbox"
)

// Need skips a test of Python where bubblewrap is not installed. One that is installed and broken still fails it.
func Need(tb testing.TB, language sandbox.Language) {
	tb.Helper()
	if _, err := exec.LookPath("bwrap"); err != nil && language == sandbox.Python {
		tb.Skip("Python solutions need bubblewrap, which .ci/run installs")
	}
}
