//go:build interop

package site

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/interop/tools"
)

// steps are what a script can have the test do, with `await step("name")`. Each runs on the test's goroutine,
// and what it returns reaches the script as JSON.
type steps map[string]func() any

// browse runs a script of this folder in Chromium against an arcade; see browser.mjs. The script gets data as JSON.
func browse(t *testing.T, a *testarcade.Arcade, script string, data any, do steps) {
	t.Helper()
	input, err := json.Marshal(map[string]any{"url": a.URL, "chromium": tools.Program(t, "chromium"), "data": data})
	require.NoError(t, err)
	cmd := tools.Node(t, "browser.mjs", script)
	cmd.Stderr = t.Output()
	// An interrupt lets the script close its browser.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	answers, err := cmd.StdinPipe()
	require.NoError(t, err)
	requests, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // for a step that fails the test
	fmt.Fprintf(answers, "%s\n", input)

	for lines := bufio.NewScanner(requests); lines.Scan(); {
		name, ok := strings.CutPrefix(lines.Text(), "step: ")
		if !ok {
			t.Log(lines.Text())
			continue
		}
		require.Contains(t, do, name)
		require.NoError(t, json.NewEncoder(answers).Encode(do[name]()))
	}
	require.NoError(t, cmd.Wait(), script)
}
