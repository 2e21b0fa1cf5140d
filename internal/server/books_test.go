package server_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/ledger/reconcile"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/payments/chain"
)

// Each drift is planted behind a checkpoint, and resolved as docs/books.md says before the next.
func TestBooksCatchEachKindOfDrift(t *testing.T) {
	a := newAudit(t)
	match := a.finish(a.start())
	a.awaitWinner("100.016")
	a.Node.Transfer(a.loser, a.Payments.PayTo(), 1_000_000)
	gift := a.agrees().Unattributed[0].Transaction
	trail, err := a.ledger().Trail(t.Context(), match)
	require.NoError(t, err)
	require.Equal(t, ledger.AwardPaid, trail.Prizes[0].Status)
	a.Eventually("a run to start from the checkpoint", func() bool { return a.agrees().Movements == 0 })
	require.EqualValues(t, 4, a.Reconcile().Movements)

	for _, block := range []string{"start_block", "booked_block - 1", "booked_block + 1000"} {
		t.Log("a payment that the chain lacks, at", block)
		forged := fmt.Sprintf("0x%064x", len(block))
		a.sql(`INSERT INTO ledger_transfers (key, kind, source, destination, amount, wallet, tx_hash, block, log_index)
			SELECT '` + forged + `', 'payment', 'treasury', 'held:99', 5, 'someone', '` + forged + `', ` + block + `, 77 FROM deployment`)
		d := a.differs("not_on_chain", "treasury_balance")[0]
		require.Equal(t, forged, d.Transaction)
		a.resolve(d, ledger.Held("99"))
		_, err = a.ledger().Resolve(t.Context(), ledger.Resolution{Difference: d.ID, Account: ledger.Losses, Note: booksNote})
		require.Equal(t, "already_resolved", fault.Code(err))
		a.agrees()
	}

	t.Log("a payment credited to another wallet, which changes no balance")
	a.tamper("ledger_transfers", `UPDATE ledger_transfers SET wallet = 'someone' WHERE kind = 'stray'`)
	for _, d := range a.differs("not_in_books", "not_on_chain") {
		require.Equal(t, gift, d.Transaction)
		a.resolve(d, ledger.Unattributed)
	}
	a.agrees()

	t.Log("an edited amount")
	a.tamper("ledger_transfers", `UPDATE ledger_transfers SET amount = 0.035999 WHERE kind = 'sent'`)
	found := a.differs("account_balance", "account_balance", "wrong_amount")
	require.Equal(t, trail.Prizes[0].Payout.Transaction, found[2].Transaction)
	a.resolve(found[0], "")
	a.resolve(found[1], "")
	a.resolve(found[2], found[0].Account)
	a.agrees()

	t.Log("a deleted payment")
	a.tamper("ledger_transfers", `DELETE FROM ledger_transfers WHERE id = (SELECT min(id) FROM ledger_transfers WHERE kind = 'payment')`)
	found = a.differs("account_balance", "account_balance", "not_in_books")
	a.resolve(found[0], "")
	a.resolve(found[1], "")
	found = a.differs("overdrawn", "not_in_books", "treasury_balance")
	a.resolve(found[1], found[0].Account)
	a.agrees()

	t.Log("a deleted prize")
	a.tamper("ledger_transfers", `DELETE FROM ledger_transfers WHERE kind = 'prize'`)
	found = a.differs("account_balance", "account_balance")
	a.resolve(found[0], "")
	a.resolve(found[1], "")
	a.resolve(a.differs("overdrawn")[0], found[1].Account)
	a.agrees()

	t.Log("an edited balance, under a pause that is the operator's to lift")
	require.NoError(t, ledger.PausePayouts(t.Context(), a.DB, "audit"))
	a.tamper("ledger_accounts", `UPDATE ledger_accounts SET balance = 9 WHERE name = 'fees'`)
	a.resolve(a.differs("account_balance")[0], "")
	require.True(t, a.check().Agreed)
	require.Equal(t, "audit", a.paused())
	require.NoError(t, ledger.PausePayouts(t.Context(), a.DB, ""))

	t.Log("a wrong opening balance")
	a.sql(`INSERT INTO ledger_transfers (key, kind, source, destination, amount, tx_hash, block, log_index)
		SELECT 'opening', 'stray', 'treasury', 'unattributed', 0.5, start_hash, start_block, 0 FROM deployment`)
	a.resolve(a.differs("treasury_balance")[0], ledger.Unattributed)

	books := a.agrees().Books
	require.Equal(t, "1.004 0 1 0.004 0", fmt.Sprint(books.Treasury, books.Liabilities, books.Unattributed, books.Fees, books.Losses))
}

func TestBooksPauseForAnOutflowButNotForAStranger(t *testing.T) {
	a := newAudit(t)
	stranger, treasury := a.Node.NewWallet(), a.Payments.PayTo()
	a.Node.FundGas(treasury)

	a.Node.Transfer(stranger, treasury, 0)
	a.Node.Transfer(stranger, treasury, 3_000_000)
	poison := a.Node.Send(stranger, a.Config.Network.Token, contracts.NewDevUSDC().PackTransferFrom(treasury, testarcade.Address(stranger), new(big.Int)))
	require.Len(t, poison.Logs, 1, "the token logs a transfer of nothing from the treasury")
	a.Node.Transfer(stranger, treasury, 1)
	require.Len(t, a.agrees().Unattributed, 2)
	require.NoError(t, a.Node.Dev.Reorg(1))
	require.Len(t, a.agrees().Unattributed, 1)

	t.Log("an outflow that is explained, and then reorganised away")
	a.Node.Transfer(a.Config.Treasury, testarcade.Address(stranger), 500_000)
	a.resolve(a.differs("unknown_outflow")[0], ledger.Losses)
	a.agrees()
	require.NoError(t, a.Node.Dev.Reorg(1))
	a.resolve(a.differs("over_explained")[0], ledger.Losses)
	a.is("0", a.agrees().Books.Losses)

	t.Log("an outflow holds up a prize until it is explained in full")
	a.Node.Transfer(a.Config.Treasury, testarcade.Address(stranger), 2_000_000)
	d := a.differs("unknown_outflow")[0]
	a.finish(a.start())
	_, err := a.ledger().Resolve(t.Context(), ledger.Resolution{Difference: d.ID, Account: ledger.Unattributed, Amount: new(ledger.FromMillionths(1_999_000)), Note: booksNote})
	require.NoError(t, err)
	require.Equal(t, d.ID, a.differs("unknown_outflow")[0].ID)
	a.resolve(d, ledger.Losses)
	a.is("0.036", a.Books().Owed)
	a.is("0.003", a.agrees().Books.Withdrawable)
	a.awaitWinner("100.016")

	t.Log("books that have stopped do not vouch for what came after")
	a.Books()
	a.Stop()
	db, err := database.Open(t.Context(), a.Config.DatabaseURL)
	require.NoError(t, err)
	defer db.Close()
	node, err := chain.Dial(a.Node.URL)
	require.NoError(t, err)
	check := func() error {
		_, err := reconcile.Run(t.Context(), db, node, reconcile.Options{Patience: time.Millisecond})
		return err
	}
	require.NoError(t, a.Node.Dev.Mine())
	require.NoError(t, check(), "nothing has come after")
	a.Node.Transfer(a.Config.Treasury, testarcade.Address(stranger), 1)
	require.ErrorContains(t, check(), "start the gateway")
	a.Node.Transfer(a.winner, a.Payments.PayTo(), 1)
	require.ErrorContains(t, check(), "start the gateway", "even if as much has come in as went out")
}

func TestBooksRestoredFromAnOldBackupPayNobodyTwice(t *testing.T) {
	a := newAudit(t, booksPayEvery(time.Hour))
	a.finish(a.start())
	live := a.start()
	a.Stop()
	// The backup owes the winner a prize, and has a match under way.
	backup := booksCopy(t, a.Config.DatabaseURL)

	resume := func(options ...testarcade.Option) {
		a.Arcade = a.Another(append(options, booksPayEvery(50*time.Millisecond))...)
		live.URL = strings.Replace(live.URL, live.Client.URL, a.URL, 1)
		live.Client = a.Guest()
	}
	resume()
	a.awaitWinner("99.996")
	a.finish(live)
	a.awaitWinner("100.032")
	a.finish(a.start())
	a.awaitWinner("100.048")
	a.Stop()
	paidAt := time.Now()

	resume(func(c *server.Config) { c.DatabaseURL = backup })
	a.differs("unknown_outflow", "unknown_outflow", "unknown_outflow")
	restore := func() {
		_, err := a.ledger().ResolveRestored(t.Context(), paidAt, booksNote)
		require.NoError(t, err)
	}
	restore()
	open := a.differs("unknown_outflow", "unknown_outflow")
	_, err := a.ledger().Resolve(t.Context(), ledger.Resolution{Difference: open[0].ID, Account: ledger.Pot("match-2"), Note: booksNote})
	require.Equal(t, "invalid_account", fault.Code(err), "a live match needs its pot")

	// This time the match goes the other way, and its prize must not be paid again.
	seats, err := a.Floor.SeatsOfWallet(t.Context(), testarcade.Address(a.winner).Hex(), 0, 1)
	require.NoError(t, err)
	resign, err := match.ParseAction([]byte(`{"resign": true}`))
	require.NoError(t, err)
	_, err = a.Floor.Play(t.Context(), seats[0], resign, 0)
	require.NoError(t, err)
	a.Eventually("the outflows to be explained", func() bool { restore(); return a.Books().Unexplained.IsZero() })
	books := a.agrees().Books
	require.Equal(t, "0 0.008 0.004 0", fmt.Sprint(books.Liabilities, books.Fees, books.Unattributed, books.Losses))

	// New winnings are paid, though the backup knows none of the payout numbers that have been used.
	a.finish(a.start())
	a.awaitWinner("100.064")
	a.is("0", a.Reconcile().Books.Liabilities)
	a.is("0.016", a.Books().Treasury)
	a.AwaitUSDC(testarcade.Address(a.loser), "99.92")
}

// booksCopy copies a database that nobody is connected to, and returns the copy's URL.
func booksCopy(t *testing.T, from string) string {
	name := func(address string) string {
		config, err := pgx.ParseConfig(address)
		require.NoError(t, err)
		return config.Database
	}
	admin, to := testdb.New(t), testdb.EmptyURL(t)
	for _, sql := range []string{"DROP DATABASE " + name(to), "CREATE DATABASE " + name(to) + " TEMPLATE " + name(from)} {
		_, err := admin.Exec(t.Context(), sql)
		require.NoError(t, err)
	}
	return to + "&pool_max_conns=8"
}
