package reconcile

import (
	"context"
	"math"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/chain"
)

// matchMovements pairs each log with its booking and each booking with its log, a page of blocks at a time.
func (r *run) matchMovements(ctx context.Context) error {
	if err := r.findCheckpoint(ctx); err != nil {
		return err
	}
	first, end := r.checkpoint.Number+1, r.deployment.Booked.Number
	r.report.FirstBlock = first
	// Nothing but the opening balance may be booked outside the blocks that the books cover.
	if err := r.matchPage(ctx, math.MinInt64, r.deployment.Start.Number, nil); err != nil {
		return err
	}
	for next := first; next <= end; {
		moves, last, err := r.treasury.Movements(ctx, next, end)
		if err != nil {
			return err
		}
		if err := r.matchPage(ctx, next, last, moves); err != nil {
			return err
		}
		if r.opts.Progress != nil {
			r.opts.Progress(last-first+1, end-first+1)
		}
		next = last + 1
	}
	if err := r.matchPage(ctx, end+1, math.MaxInt64, nil); err != nil || r.report.DifferenceCount > 0 {
		return err
	}
	return r.moveCheckpoint(ctx)
}

// opening is the place of the opening balance, which has no log.
func (r *run) opening() ledger.Place {
	return ledger.Place{Transaction: r.deployment.Start.Hash, Block: r.deployment.Start.Number}
}

func (r *run) matchPage(ctx context.Context, first, last int64, moves []chain.Movement) error {
	bookings, err := ledger.TreasuryBookings(ctx, r.tx, first, last)
	if err != nil {
		return err
	}
	bookings = slices.DeleteFunc(bookings, func(b ledger.Booking) bool { return b.Place == r.opening() })
	unmatched := slice.Index(bookings, func(b ledger.Booking) ledger.Place { return b.Place })
	for _, m := range moves {
		// The treasury's account gives what the wallet gains.
		expected := ledger.FromMillionths(-r.treasury.Change(m))
		at := ledger.Place{Transaction: m.TxHash, Block: m.Block, LogIndex: m.LogIndex, Wallet: m.Payer}
		if expected.IsPositive() {
			at.Wallet = m.Payee
		}
		b, booked := unmatched[at]
		delete(unmatched, at)
		switch {
		case !booked:
			r.add(ledger.Differ(ledger.CodeNotInBooks, ledger.Treasury, expected, at, "the chain has %s, and the books lack it", flow(expected, at)))
		case !b.Received.Equal(expected):
			r.add(ledger.Differ(ledger.CodeWrongAmount, ledger.Treasury, expected, at, "the chain has %s, and the books have %s", flow(expected, at), flow(b.Received, at)))
		default:
			r.report.Movements++
		}
	}
	for _, b := range bookings {
		if _, missing := unmatched[b.Place]; missing {
			r.add(ledger.Differ(ledger.CodeNotOnChain, ledger.Treasury, decimal.Zero, b.Place, "the books have %s, and the chain lacks it", flow(b.Received, b.Place)))
		}
	}
	return nil
}

// flow puts what the treasury's account received into words.
func flow(received decimal.Decimal, at ledger.Place) string {
	if received.IsPositive() {
		return received.String() + " USDC going to " + at.Wallet
	}
	return received.Neg().String() + " USDC coming from " + at.Wallet
}
