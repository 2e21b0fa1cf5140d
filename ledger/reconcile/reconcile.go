// Package reconcile holds the books against the chain. It believes only the ledger's transfers and the
// token's logs, and nothing that the payment pipeline has noted for itself.
package reconcile

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/chain"
)

// maxListed bounds each list in a report.
const maxListed = 1000

// Options change how much is read and said.
type Options struct {
	// Full ignores the checkpoint and starts at the books' first block.
	Full bool
	// Progress, if set, is told of each stretch of blocks.
	Progress func(done, total int64)
}

// A Report is the outcome of a run.
type Report = ledger.Reconciliation

func (r *run) differ(code, transaction, format string, args ...any) {
	if r.report.DifferenceCount++; len(r.report.Differences) < maxListed {
		r.report.Differences = append(r.report.Differences, ledger.Difference{Code: code, Transaction: transaction, Detail: fmt.Sprintf(format, args...)})
	}
}

// Run compares books and chain at the last block that the books include, and records the outcome. A difference
// pauses payouts. An error means that it could not tell.
func Run(ctx context.Context, db *pgxpool.Pool, client *chain.Client, opts Options) (Report, error) {
	r := &run{opts: opts, report: Report{Differences: []ledger.Difference{}}}
	// One snapshot, so that a running gateway does not move the books under us.
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err := pgx.BeginTxFunc(ctx, db, snapshot, func(tx pgx.Tx) error {
		r.tx = tx
		return r.compare(ctx, client)
	})
	if err != nil {
		return Report{}, err
	}
	r.report.Agreed, r.report.FinishedAt = r.report.DifferenceCount == 0, time.Now().UTC()
	return r.report, pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `INSERT INTO reconciliations (agreed, checkpoint, checkpoint_hash, report) VALUES ($1, $2, $3, $4)`,
			r.report.Agreed, r.checkpoint.Number, r.checkpoint.Hash, r.report)
		if err != nil || r.report.Agreed {
			return err
		}
		return ledger.PausePayouts(ctx, tx, "reconcile found differences")
	})
}

type run struct {
	opts       Options
	tx         pgx.Tx
	deployment ledger.Deployment
	treasury   chain.Wallet
	report     Report
	// checkpoint is the last final block up to which every movement matches.
	checkpoint ledger.Position
}

func (r *run) compare(ctx context.Context, client *chain.Client) error {
	d, err := ledger.ReadDeployment(ctx, r.tx)
	if errors.Is(err, pgx.ErrNoRows) {
		return errors.New("the books are not open yet; start the gateway once")
	} else if err != nil {
		return err
	}
	r.deployment = d
	r.treasury = chain.Wallet{Client: client, Token: common.HexToAddress(d.Token), Address: common.HexToAddress(d.Treasury)}
	if err := client.CheckID(ctx, uint64(d.ChainID)); err != nil {
		return err
	}
	// The balance comes first, while every node still has the block's state.
	held, err := r.treasury.Balance(ctx, d.Booked.Number)
	if err != nil {
		return fmt.Errorf("read the treasury's balance at block %d, where the books stand (if that is old, start the gateway so that they catch up): %w", d.Booked.Number, err)
	}
	r.report.Block, r.report.OnChain = d.Booked.Number, ledger.FromMillionths(held)
	if r.report.Books, err = ledger.Summarize(ctx, r.tx); err != nil {
		return err
	}
	if !r.report.OnChain.Equal(r.report.Books.Treasury) {
		r.differ("treasury_balance", "", "the treasury holds %s on chain and %s in the books", r.report.OnChain, r.report.Books.Treasury)
	}
	for _, step := range []func(context.Context) error{r.matchMovements, r.checkAccounts, r.listStrays} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	same, err := client.Has(ctx, d.Booked.Number, d.Booked.Hash)
	if err == nil && !same {
		err = fmt.Errorf("the chain was reorganised at or before block %d; run this again once the gateway has followed", d.Booked.Number)
	}
	return err
}

// checkAccounts adds up every transfer again and compares the sums with the stored balances.
func (r *run) checkAccounts(ctx context.Context) error {
	type drift struct {
		Account        string
		Stored, Summed decimal.Decimal
	}
	drifts, err := database.All[drift](ctx, r.tx, `
		SELECT name, sum(stored), sum(summed) FROM (
			SELECT name, balance AS stored, 0 AS summed FROM ledger_accounts
			UNION ALL SELECT source, 0, -amount FROM ledger_transfers
			UNION ALL SELECT destination, 0, amount FROM ledger_transfers) legs
		GROUP BY name HAVING sum(stored) <> sum(summed) ORDER BY name LIMIT $1`, maxListed)
	for _, d := range drifts {
		r.differ("account_balance", "", "account %s stands at %s, but its transfers add up to %s", d.Account, d.Stored, d.Summed)
	}
	return err
}

func (r *run) listStrays(ctx context.Context) (err error) {
	strays := func(column string, account ledger.Account) ([]ledger.Stray, error) {
		return database.All[ledger.Stray](ctx, r.tx, `
			SELECT tx_hash, coalesce(wallet, ''), amount FROM ledger_transfers t
			WHERE kind = 'stray' AND `+column+` = $1 AND NOT EXISTS (SELECT FROM ledger_transfers WHERE key = t.key || ':reversed')
			ORDER BY id DESC LIMIT $2`, account, maxListed)
	}
	if r.report.Unattributed, err = strays("destination", ledger.Unattributed); err != nil {
		return err
	}
	// Corrections explain the oldest outflows first, so the newest are the ones still open.
	open := r.report.Books.Unexplained
	if open.IsNegative() {
		r.differ("suspense", "", "%s more has been explained than left the treasury; correct it out of suspense", open.Neg())
	}
	outflows, err := strays("source", ledger.Suspense)
	for _, s := range outflows {
		if open.IsPositive() {
			r.differ("unknown_outflow", s.Transaction, "%s left the treasury for %s, and the books do not know why", s.Amount, s.Wallet)
			open = open.Sub(s.Amount)
		}
	}
	if open.IsPositive() {
		r.differ("suspense", "", "%s in suspense is still to be explained", open)
	}
	return err
}
