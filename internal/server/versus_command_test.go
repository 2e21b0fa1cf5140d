package server_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testmodel"
)

func TestVersusCommand(t *testing.T) {
	t.Parallel()
	a, script, dir := testarcade.New(t), testmodel.Start(t, versusCopycat), t.TempDir()
	run := func(line string, more ...string) testbinary.Result {
		return testbinary.Run(t, script.Env(), append(strings.Fields("versus --url "+a.URL+" "+line), more...)...)
	}

	sheet := filepath.Join(dir, "games.csv")
	result := run("tictactoe openai:m House --hints --json --csv", sheet)
	require.Zero(t, result.Code, result.Stderr)
	var report versus.Report
	require.NoError(t, json.Unmarshal([]byte(result.Stdout), &report))
	assert.Equal(t, 2, report.Counted)
	assert.Zero(t, report.Totals[0].Wins, "the house never loses")
	assert.Contains(t, result.Stderr, "[2/2")
	written, err := os.ReadFile(sheet)
	require.NoError(t, err)
	assert.Equal(t, 1+2+4, strings.Count(string(written), "\n"))

	var keyFlags []string
	for _, name := range []string{"one", "other"} {
		file := filepath.Join(dir, name)
		require.NoError(t, os.WriteFile(file, []byte(hex.EncodeToString(crypto.FromECDSA(a.Node.NewWallet()))), 0o600))
		keyFlags = append(keyFlags, "--key-file", file)
	}
	for want, result := range map[string]testbinary.Result{
		"0.12 USDC in all":       run("reasoning house random --games 3", keyFlags...),
		"a different wallet":     run("reasoning house random", append(keyFlags[:2:2], keyFlags[:2]...)...),
		"is not a player":        run("tictactoe gpt-4o random"),
		"raise --token-budget":   run("tictactoe openai:m random --token-budget 100"),
		"--games must be from 1": run("tictactoe house random --games 0"),
	} {
		assert.Equal(t, 2, result.Code, want)
		assert.Contains(t, result.Stderr, want)
	}
	result = run("reasoning house random", keyFlags...)
	require.Zero(t, result.Code, result.Stderr)
	assert.Contains(t, result.Stdout, "2 of 2 games count")
	a.Reconcile()
}
