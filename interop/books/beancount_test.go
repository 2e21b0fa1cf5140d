//go:build interop

package books_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/interop/tools"
	"github.com/agentarcade/arcade/ledger"
)

func TestBeanCheckAcceptsTheExport(t *testing.T) {
	db := testdb.New(t)
	export := func(period ledger.Period) string {
		var out strings.Builder
		require.NoError(t, ledger.NewBooks(db).Export(t.Context(), &out, ledger.Beancount, period))
		return out.String()
	}
	check := func(text string) (string, error) {
		file := filepath.Join(t.TempDir(), "arcade.beancount")
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		out, err := exec.CommandContext(t.Context(), tools.Path(t, ".venv", "bin", "bean-check"), "--no-cache", file).CombinedOutput()
		return string(out), err
	}
	empty := export(ledger.Period{})

	// A memo that got out of its string would open an account twice, or leave the file unreadable.
	memo := "é 日本 \\\"\r\n1970-01-01 open Income:Fees" + strings.Repeat("\n", 100) + `\`
	var transfers []ledger.Transfer
	for i, line := range []string{
		"payment treasury held:1 1234567.02", "deposit held:1 credit:0xA 5", "entry held:1 pot:match-1 0.05", "prize pot:match-1 owed:0xA 0.036",
		"fee pot:match-1 fees 0.004", "payout owed:0xA sending:0xA 0.03", "sent sending:0xA treasury 0.02", "withdrawal fees owed:0xB 0.001",
		"stray treasury unattributed 0.000001", "stray suspense treasury 2", "correction losses suspense 1",
		"reversal displaced:1 treasury 0.02", "gas relayer gas 0.000000123456789012",
	} {
		f := strings.Fields(line)
		transfers = append(transfers, ledger.Transfer{
			Key: line, Kind: ledger.Kind(f[0]), Source: ledger.Account(f[1]), Destination: ledger.Account(f[2]), Amount: decimal.RequireFromString(f[3]),
			Labels: ledger.Labels{Game: "go", MatchID: 1, Author: `"`, Memo: memo, Log: ledger.Log{TxHash: fmt.Sprintf("0x%064x", i)}},
		})
	}
	require.NoError(t, pgx.BeginFunc(t.Context(), db, func(tx pgx.Tx) error { return ledger.Post(t.Context(), tx, transfers...) }))

	whole := export(ledger.Period{})
	for _, text := range []string{empty, whole, export(ledger.Period{From: "2020-01-01"})} {
		out, err := check(text)
		require.NoError(t, err, out)
		require.Empty(t, out)
	}
	require.Contains(t, whole, "Expenses:Gas  0.000000123456789012 ETH")
	require.Contains(t, whole, "Income:Fees  -0.004000 USDC")

	// The closing assertions notice a millionth.
	out, err := check(strings.ReplaceAll(whole, "0.036000 USDC", "0.036001 USDC"))
	require.Error(t, err)
	require.Contains(t, out, "Balance failed for 'Liabilities:Players:Owed'")
}
