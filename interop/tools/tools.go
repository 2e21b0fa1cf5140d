// Package tools finds the outside programs that interop tests run. A missing tool fails the test.
package tools

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

const installHint = "; .ci/run installs what the interop tests need"

// Python returns a command that runs a script with the interpreter of interop/.venv. A relative script is
// found in the test's own folder. The command is killed when the test ends. Its Stderr is left unset.
func Python(t testing.TB, script string, args ...string) *exec.Cmd {
	t.Helper()
	python := Path(t, ".venv", "bin", "python")
	require.FileExists(t, python, "the Python environment is missing"+installHint)
	// -B keeps __pycache__ out of the source tree.
	return command(t, python, append([]string{"-B", script}, args...))
}

// Node is [Python] for a script that imports from interop/node_modules.
func Node(t testing.TB, script string, args ...string) *exec.Cmd {
	t.Helper()
	require.FileExists(t, Path(t, "node_modules", ".package-lock.json"), "the Node packages are missing"+installHint)
	return command(t, Program(t, "node"), append([]string{script}, args...))
}

// Program returns the path of a program in interop/node_modules/.bin, on PATH or in /usr/games.
func Program(t testing.TB, name string) string {
	t.Helper()
	for _, candidate := range []string{Path(t, "node_modules", ".bin", name), name, "/usr/games/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	require.FailNow(t, name+" is not installed"+installHint)
	return ""
}

// Path returns an absolute path inside the interop folder.
func Path(t testing.TB, elem ...string) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "interop", "requirements.txt")); err == nil {
			return filepath.Join(dir, "interop", filepath.Join(elem...))
		}
	}
	require.FailNow(t, "the test is running outside the repository")
	return ""
}

func command(t testing.TB, program string, args []string) *exec.Cmd {
	return exec.CommandContext(t.Context(), program, args...)
}
