// Package reconcile holds the books against the chain. It believes only the ledger's transfers and the
// token's logs, and nothing that the payment pipeline has noted for itself.
package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/chain"
)

// maxListed bounds each list in a report.
const maxListed = 1000

// PauseReason is the reason of the pause that a run with differences sets, and one without lifts.
const PauseReason = "reconcile found differences"

// Options change how much is read and said.
type Options struct {
	// Full ignores the checkpoint and starts at the books' first block.
	Full bool
	// Progress, if set, is told of each stretch of blocks.
	Progress func(done, total int64)
	// Patience is how long the books may take to reach the chain's head. The default is 15 seconds.
	Patience time.Duration
}

// A Report is the outcome of a run.
type Report = ledger.Reconciliation

type run struct {
	opts       Options
	treasury   chain.Wallet
	tx         pgx.Tx
	deployment ledger.Deployment
	report     Report
	checkpoint checkpoint
}

// Run compares books and chain at the last block that the books include, and records the outcome. A difference
// pauses payouts until a run agrees. An error means that it could not tell, and changes nothing.
func Run(ctx context.Context, db *pgxpool.Pool, client *chain.Client, opts Options) (Report, error) {
	d, err := ledger.ReadDeployment(ctx, db)
	if err != nil {
		return Report{}, err
	}
	if err := client.CheckID(ctx, uint64(d.ChainID)); err != nil {
		return Report{}, err
	}
	r := &run{
		opts: opts, report: Report{Differences: []ledger.Difference{}},
		treasury: chain.Wallet{Client: client, Token: common.HexToAddress(d.Token), Address: common.HexToAddress(d.Treasury)},
	}
	current, err := r.awaitBooks(ctx, db)
	if err != nil {
		return Report{}, err
	}
	// One snapshot, so that a running gateway does not move the books under us.
	err = pgx.BeginTxFunc(ctx, db, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		r.tx = tx
		return r.compare(ctx)
	})
	if err != nil {
		return Report{}, err
	}
	r.report.Agreed, r.report.FinishedAt = r.report.DifferenceCount == 0, time.Now().UTC()
	if r.report.Agreed && !current {
		return Report{}, fmt.Errorf("the books are right up to block %d, but stop there, and the treasury has changed since; start the gateway so that they catch up", r.report.Block)
	}
	err = pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error { return r.record(ctx, tx) })
	return r.report, err
}

func (r *run) compare(ctx context.Context) (err error) {
	// The snapshot sits idle while the node is asked, which can take longer than the pool allows.
	if _, err := r.tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = '10min'`); err != nil {
		return err
	}
	if r.deployment, err = ledger.ReadDeployment(ctx, r.tx); err != nil {
		return err
	}
	booked := r.deployment.Booked
	// The balance comes first, while every node still has the block's state.
	held, err := r.treasury.Balance(ctx, booked.Number)
	if err != nil {
		return fmt.Errorf("read the treasury's balance at block %d, where the books stand (if that is old, start the gateway so that they catch up): %w", booked.Number, err)
	}
	r.report.Block, r.report.OnChain = booked.Number, ledger.FromMillionths(held)
	if r.report.Books, err = ledger.Summarize(ctx, r.tx); err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{r.checkAccounts, r.matchMovements, r.checkTreasury, r.checkSuspense, r.listUnattributed} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	same, err := r.treasury.Client.Has(ctx, booked.Number, booked.Hash)
	if err == nil && !same {
		err = fmt.Errorf("the chain was reorganised at or before block %d; run this again once the gateway has followed", booked.Number)
	}
	return err
}

func (r *run) add(d ledger.Difference) {
	if r.report.DifferenceCount++; len(r.report.Differences) < maxListed {
		r.report.Differences = append(r.report.Differences, d)
	}
}

// record stores the outcome, and sets or lifts the pause. It leaves an operator's pause as it is, and one from
// a run that has ended since this one began.
func (r *run) record(ctx context.Context, tx pgx.Tx) error {
	err := tx.QueryRow(ctx, `SELECT coalesce(payouts_paused, '') FROM deployment FOR UPDATE`).Scan(&r.report.PayoutsPaused)
	if err != nil {
		return err
	}
	var overruled bool
	if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM reconciliations WHERE id > $1 AND NOT agreed)`, r.checkpoint.lastRun).Scan(&overruled); err != nil {
		return err
	}
	switch paused := &r.report.PayoutsPaused; {
	case !r.report.Agreed:
		*paused = cmp.Or(*paused, PauseReason)
	case overruled:
		return errors.New("another run has found differences meanwhile; run this again")
	case *paused == PauseReason:
		*paused = ""
	}
	if err := ledger.PausePayouts(ctx, tx, r.report.PayoutsPaused); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO reconciliations (agreed, checkpoint, checkpoint_hash, digest, report) VALUES ($1, $2, $3, $4, $5)`,
		r.report.Agreed, r.checkpoint.Number, r.checkpoint.Hash, r.checkpoint.digest, r.report)
	return err
}
