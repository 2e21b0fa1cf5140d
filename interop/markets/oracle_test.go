//go:build interop

// Package markets checks poker and trading against outside implementations.
package markets

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/interop/tools"
)

// ask sends a list of questions to a Python script, which answers each.
func ask[Answer, Question any](t *testing.T, questions []Question, script string, args ...string) []Answer {
	t.Helper()
	input, err := json.Marshal(questions)
	require.NoError(t, err)
	var stderr bytes.Buffer
	cmd := tools.Python(t, script, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	var answers []Answer
	require.NoError(t, json.Unmarshal(output, &answers))
	require.Len(t, answers, len(questions))
	return answers
}
