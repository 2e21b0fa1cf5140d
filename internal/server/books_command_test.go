package server_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/ledger"
)

func TestBooksFromTheCommandLine(t *testing.T) {
	a := newAudit(t, booksPayEvery(time.Hour))
	a.finish(a.start())
	file := filepath.Join(t.TempDir(), "arcade.toml")
	require.NoError(t, os.WriteFile(file, []byte(`network = "base-sepolia"`), 0o600))
	node := a.Node.URL
	run := func(code int, line string) string {
		t.Helper()
		// In the environment, where they overrule whatever the caller's shell has set.
		env := []string{"ARCADE_RPC_URLS=" + node, "ARCADE_DATABASE_URL=" + a.Config.DatabaseURL}
		r := testbinary.Run(t, env, append([]string{"ledger", "--config", file}, strings.Fields(line)...)...)
		t.Logf("arcade ledger %s\n%s%s", line, r.Stdout, r.Stderr)
		require.Equal(t, code, r.Code)
		return r.Stdout + r.Stderr
	}
	require.Contains(t, run(0, "reconcile"), "The books agree")
	run(2, "reconsile")
	require.Regexp(t, `owed +0.036000 USDC`, run(0, "balances"))
	require.Regexp(t, `go +0.040000 +0.004000 +0.036000`, run(0, "report"))
	require.True(t, strings.HasPrefix(run(0, "export"), "id,at,kind,"))
	require.True(t, strings.HasPrefix(run(0, "export --json"), `{"id":`))

	operator := testarcade.Address(dev.NewKey())
	withdraw := "withdraw --author me --to " + operator.Hex()
	require.Contains(t, run(2, withdraw+" --amount 0.005"), "0.004 USDC can be withdrawn")
	require.Contains(t, run(2, withdraw), "give --amount or --all")
	run(0, withdraw+" --amount 0.003")
	a.AwaitUSDC(operator, "0.003")

	a.Node.FundGas(a.Payments.PayTo())
	a.Node.Transfer(a.Config.Treasury, operator, 400)
	var report ledger.Reconciliation
	require.NoError(t, json.Unmarshal([]byte(run(1, "reconcile --json")), &report))
	require.Contains(t, run(1, "reconcile"), report.Differences[0].Transaction)
	correct := "correct --account fees --difference " + report.Differences[0].ID
	require.Contains(t, run(2, correct), "needs an author and a memo")
	require.Contains(t, run(0, correct+" --author me --memo by-hand"), "0.0004 USDC from fees to suspense")
	require.NotContains(t, run(0, "reconcile"), "paused")
	run(0, "correct --from fees --to owed:"+strings.ToLower(operator.Hex())+" --amount 0.0001 --author me --memo goodwill")
	require.Contains(t, run(0, withdraw+" --all --json"), `"amount": "0.0005"`)
	a.AwaitUSDC(operator, "0.004")

	a.Node.Transfer(a.winner, a.Payments.PayTo(), 300)
	a.Node.Transfer(a.Config.Treasury, operator, 300)
	run(1, "reconcile")
	a.Eventually("the gift to be final", func() bool {
		return strings.Contains(run(0, "correct --restored --author me --memo restored"), "0.0003 USDC from unattributed to suspense")
	})
	run(0, "reconcile")

	silent := httptest.NewServer(http.NotFoundHandler())
	defer silent.Close()
	node = silent.URL
	run(2, "reconcile")
	require.Empty(t, a.paused())
}
