package reconcile

import (
	"context"
	"errors"
	"math"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/chain"
)

// A booking is the net effect of the ledger on the treasury for one log. A reversal cancels its original.
type booking struct {
	ledger.Log
	Wallet string
	Change decimal.Decimal
}

// matchMovements pairs each log with its booking and each booking with its log, a page of blocks at a time.
func (r *run) matchMovements(ctx context.Context) error {
	d := r.deployment
	if err := r.findCheckpoint(ctx); err != nil {
		return err
	}
	first := r.checkpoint.Number + 1
	r.report.FirstBlock = first
	// The snapshot sits idle while the node is asked, which can take longer than the pool allows.
	if _, err := r.tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = '10min'`); err != nil {
		return err
	}
	before := r.report.DifferenceCount
	for next := first; next <= d.Booked.Number; {
		moves, last, err := r.treasury.Movements(ctx, next, d.Booked.Number)
		if err != nil {
			return err
		}
		if err := r.matchPage(ctx, next, last, moves); err != nil {
			return err
		}
		if r.opts.Progress != nil {
			r.opts.Progress(last-first+1, d.Booked.Number-first+1)
		}
		next = last + 1
	}
	// Nothing may be booked for blocks that the books have not reached.
	if err := r.matchPage(ctx, d.Booked.Number+1, math.MaxInt64, nil); err != nil {
		return err
	}
	if r.report.DifferenceCount == before && d.Final.Number > r.checkpoint.Number {
		r.checkpoint = d.Final
	}
	return nil
}

// findCheckpoint starts after the last run's checkpoint, unless something has happened that it cannot vouch
// for: a difference, a reorganisation, or an entry booked since for a block before it.
func (r *run) findCheckpoint(ctx context.Context) error {
	r.checkpoint = r.deployment.Start
	if r.opts.Full || r.report.DifferenceCount > 0 {
		return nil
	}
	last, err := database.One[ledger.Position](ctx, r.tx, `
		SELECT checkpoint, checkpoint_hash FROM (SELECT * FROM reconciliations ORDER BY id DESC LIMIT 1) r
		WHERE agreed AND NOT EXISTS (
			SELECT FROM ledger_transfers WHERE 'treasury' IN (source, destination) AND block <= checkpoint AND created_at > finished_at)`)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	has, err := r.treasury.Client.Has(ctx, last.Number, last.Hash)
	if has {
		r.checkpoint = last
	}
	return err
}

func (r *run) matchPage(ctx context.Context, first, last int64, moves []chain.Movement) error {
	bookings, err := database.All[booking](ctx, r.tx, `
		SELECT * FROM (
			SELECT tx_hash, block, log_index, coalesce(min(wallet), ''), sum(CASE WHEN source = 'treasury' THEN amount ELSE -amount END) AS change
			FROM ledger_transfers WHERE 'treasury' IN (source, destination) AND block BETWEEN $1 AND $2
			GROUP BY block, log_index, tx_hash) b
		WHERE change <> 0 ORDER BY block, log_index`, first, last)
	if err != nil {
		return err
	}
	unmatched := database.Index(bookings, func(b booking) ledger.Log { return b.Log })
	for _, m := range moves {
		log := ledger.Log{TxHash: m.TxHash, Block: m.Block, LogIndex: m.LogIndex}
		change, wallet := ledger.FromMillionths(r.treasury.Change(m)), m.Payer
		if change.IsNegative() {
			wallet = m.Payee
		}
		b, booked := unmatched[log]
		delete(unmatched, log)
		switch {
		case !booked:
			r.differ("not_in_books", m.TxHash, "log %d moves %s with %s, and the books lack it", m.LogIndex, change, wallet)
		case !b.Change.Equal(change) || b.Wallet != wallet:
			r.differ("booked_otherwise", m.TxHash, "log %d moves %s with %s, but is booked as %s with %s", m.LogIndex, change, wallet, b.Change, b.Wallet)
		default:
			r.report.Movements++
		}
	}
	for _, b := range bookings {
		if _, missing := unmatched[b.Log]; missing {
			r.differ("not_on_chain", b.TxHash, "the books have %s with %s at log %d of block %d, and the chain lacks it", b.Change, b.Wallet, b.LogIndex, b.Block)
		}
	}
	return nil
}
