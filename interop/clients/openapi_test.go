//go:build interop

package clients

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/internal/testport"
	"github.com/agentarcade/arcade/interop/tools"
)

// The configuration sends each route the credential that opens it, and ids that exist, so that the answers
// that are checked are not all refusals.
const schemathesisConfig = `
headers = { Authorization = "Bearer %[1]s" }

[parameters]
"path.token" = "%[3]s"
"query.wait" = 0

[[operations]]
include-path-regex = "^/api/(admin|seasons)"
headers = { Authorization = "Bearer %[2]s" }
`

func TestSchemathesisFindsNoDeparture(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	gateway := testbinary.Dev(t, data, testport.Address(t), "--database-url", testdb.URL(t))
	operatorToken, err := os.ReadFile(filepath.Join(data, dev.OperatorTokenFile))
	require.NoError(t, err)

	// A wallet's token opens the routes of wallets and of agents, and outlives the rotation of the agent's own.
	ctx := t.Context()
	c := &client.Client{URL: gateway.URL, Wallet: client.NewWallet(dev.NewKey(), decimal.NewFromInt(2))}
	require.NoError(t, c.Faucet(ctx))
	_, err = c.Deposit(ctx, decimal.NewFromInt(1))
	require.NoError(t, err)
	require.NoError(t, c.SignIn(ctx))
	finished, err := c.Join(ctx, client.Join{Game: "go", Opponent: "house"})
	require.NoError(t, err)
	_, err = finished.Resign(ctx)
	require.NoError(t, err)
	require.NoError(t, c.Post(ctx, "/api/tournaments", struct{}{}, nil))
	live, err := c.Join(ctx, client.Join{Opponent: "house", Clock: "correspondence"})
	require.NoError(t, err)

	dir := t.TempDir()
	config := fmt.Sprintf(schemathesisConfig, c.Token, strings.TrimSpace(string(operatorToken)), filepath.Base(live.URL))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "schemathesis.toml"), []byte(config), 0o600))
	cmd := exec.CommandContext(ctx, tools.Path(t, ".venv", "bin", "schemathesis"), "run", gateway.URL+"/openapi.json",
		"--checks", "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,response_schema_conformance",
		"--phases", "examples,coverage,fuzzing", "--max-examples", "20", "--seed", "1", "--generation-database", "none", "--no-color",
		// Streams never end, and the others would shut the run itself out.
		"--exclude-path-regex", "/events$|/sign-out$|/ban$")
	cmd.Dir = dir
	assert.Regexp(t, `\d{3,} generated, \d{3,} passed`, output(t, cmd))
	assert.NotContains(t, gateway.Output(), "level=ERROR")
}
