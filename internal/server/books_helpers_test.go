package server_test

import (
	"crypto/ecdsa"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/ledger/reconcile"
)

var booksNote = ledger.Note{Author: "operator", Memo: "a test"}

// An audit is a gateway with two players, seen from the books.
type audit struct {
	*testarcade.Arcade
	t             *testing.T
	winner, loser *ecdsa.PrivateKey
}

func newAudit(t *testing.T, options ...testarcade.Option) *audit {
	t.Parallel()
	a := testarcade.New(t, options...)
	return &audit{a, t, a.Node.NewWallet(), a.Node.NewWallet()}
}

func booksPayEvery(interval time.Duration) testarcade.Option {
	return func(c *server.Config) { c.Payments.PayoutInterval = interval }
}

func (a *audit) ledger() *ledger.Books { return ledger.NewBooks(a.DB) }

// start pays for a match, and returns the loser's seat.
func (a *audit) start() *client.Seat {
	a.Join(a.WithWallet(a.Guest(), a.winner), client.Join{Game: "go"})
	return a.Join(a.WithWallet(a.Guest(), a.loser), client.Join{Game: "go"})
}

// finish has the loser resign, and returns the match's id.
func (a *audit) finish(loser *client.Seat) int64 {
	state, err := loser.Resign(a.t.Context())
	require.NoError(a.t, err)
	return state.GameID
}

// awaitWinner waits until the winner holds this much, and the books know.
func (a *audit) awaitWinner(usdc string) {
	a.AwaitUSDC(testarcade.Address(a.winner), usdc)
	a.Books()
}

func (a *audit) check() reconcile.Report {
	a.t.Helper()
	report, err := reconcile.Run(a.t.Context(), a.DB, a.Chain, reconcile.Options{Patience: time.Minute})
	require.NoError(a.t, err)
	return report
}

// differs requires exactly these differences, and that payouts are paused.
func (a *audit) differs(codes ...string) []ledger.Difference {
	a.t.Helper()
	report := a.check()
	var got []string
	for _, d := range report.Differences {
		got = append(got, d.Code)
	}
	require.Equal(a.t, codes, got, "%+v", report.Differences)
	require.False(a.t, report.Agreed)
	require.NotEmpty(a.t, a.paused())
	return report.Differences
}

// agrees requires that the books agree and payouts go on.
func (a *audit) agrees() reconcile.Report {
	a.t.Helper()
	report := a.check()
	require.Empty(a.t, report.Differences)
	require.Empty(a.t, a.paused())
	return report
}

func (a *audit) paused() string {
	d, err := ledger.ReadDeployment(a.t.Context(), a.DB)
	require.NoError(a.t, err)
	return d.PayoutsPaused
}

func (a *audit) resolve(d ledger.Difference, account ledger.Account) {
	a.t.Helper()
	_, err := a.ledger().Resolve(a.t.Context(), ledger.Resolution{Difference: d.ID, Account: account, Note: booksNote})
	require.NoError(a.t, err)
}

func (a *audit) sql(statements string) {
	a.t.Helper()
	_, err := a.DB.Exec(a.t.Context(), statements)
	require.NoError(a.t, err)
}

// tamper goes round the triggers, as only the database's owner can.
func (a *audit) tamper(table, statement string) {
	a.t.Helper()
	a.sql(`ALTER TABLE ` + table + ` DISABLE TRIGGER USER; ` + statement + `; ALTER TABLE ` + table + ` ENABLE TRIGGER USER`)
}

func (a *audit) is(want string, got decimal.Decimal) {
	a.t.Helper()
	require.Equal(a.t, want, got.String())
}
