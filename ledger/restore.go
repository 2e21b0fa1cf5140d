package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
)

// ResolveRestored explains the outflows in suspense as payouts that a restored backup does not know of. Each
// comes first out of what the backup still owes its wallet, so that nobody is paid twice, and then out of the
// unattributed money, where the payments since the backup are.
//
// It leaves open what it cannot judge: the rest of an outflow to a wallet that has credit, which it may have
// withdrawn, or money in a seat, pot or payout, which it may have been paid for already.
func (b *Books) ResolveRestored(ctx context.Context, note Note) ([]Entry, error) {
	return b.enter(ctx, note, func(tx pgx.Tx) ([]Transfer, error) {
		open, err := InSuspense(ctx, tx)
		if err != nil {
			return nil, err
		}
		unattributed, err := finalUnattributed(ctx, tx)
		if err != nil {
			return nil, err
		}
		type position struct {
			Wallet string
			Owed   decimal.Decimal
			Unsure bool
		}
		positions, err := database.All[position](ctx, tx, `
			SELECT w, coalesce((SELECT balance FROM ledger_accounts WHERE name = 'owed:' || w), 0),
				EXISTS (SELECT FROM ledger_transfers JOIN ledger_accounts ON name = destination
					WHERE wallet = w AND split_part(name, ':', 1) IN ('credit', 'held', 'pot', 'sending'))
			FROM (SELECT DISTINCT unnest($1::text[])) wallets (w)`, slice.Map(open, func(o Booking) string { return o.Wallet }))
		if err != nil {
			return nil, err
		}
		var transfers []Transfer
		for i, p := range slice.Align(slice.Map(open, func(o Booking) string { return o.Wallet }), positions, func(p position) string { return p.Wallet }) {
			left := open[i].Received.Neg()
			take := func(from Account, has *decimal.Decimal) {
				if amount := decimal.Min(left, *has); amount.IsPositive() {
					left, *has = left.Sub(amount), has.Sub(amount)
					transfers = append(transfers, Transfer{Kind: KindCorrection, Source: from, Destination: Suspense, Amount: amount, Labels: open[i].labels()})
				}
			}
			if take(Owed(p.Wallet), &p.Owed); !p.Unsure {
				take(Unattributed, &unattributed)
			}
		}
		return transfers, nil
	})
}
