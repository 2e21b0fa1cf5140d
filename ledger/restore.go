package ledger

import (
	"context"
	"fmt"
	"time"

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
//
// paidAt is when any of the outflows was mined, and so lies between the backup and the restore.
func (b *Books) ResolveRestored(ctx context.Context, paidAt time.Time, note Note) ([]Entry, error) {
	taken, err := b.enter(ctx, note, func(tx pgx.Tx) ([]Transfer, error) { return takeBackReplayed(ctx, tx, paidAt) })
	if err != nil {
		return nil, err
	}
	explained, err := b.explainOutflows(ctx, note)
	return append(taken, explained...), err
}

// takeBackReplayed makes unattributed the prizes and refunds that the backup's open stakes have led to since the
// restore. Those games have been decided and paid once already, perhaps the other way.
func takeBackReplayed(ctx context.Context, tx pgx.Tx, paidAt time.Time) ([]Transfer, error) {
	type award struct {
		ID      int64
		Wallet  string
		Purse   Account
		Amount  decimal.Decimal
		Balance decimal.Decimal
	}
	awards, err := database.All[award](ctx, tx, `
		WITH since AS MATERIALIZED (SELECT * FROM ledger_transfers WHERE created_at > $1)
		SELECT id, wallet, destination, amount, coalesce((SELECT balance FROM ledger_accounts WHERE name = destination), 0) FROM since t
		WHERE kind IN ('prize', 'refund') AND split_part(source, ':', 1) IN ('held', 'pot') AND source NOT IN (SELECT destination FROM since)
			AND NOT EXISTS (SELECT FROM ledger_transfers WHERE key = 'replayed:' || t.id) ORDER BY id`, paidAt)
	taken := map[Account]decimal.Decimal{}
	var transfers []Transfer
	for _, a := range awards {
		if amount := decimal.Min(a.Amount, a.Balance.Sub(taken[a.Purse])); amount.IsPositive() {
			taken[a.Purse] = taken[a.Purse].Add(amount)
			transfers = append(transfers, Transfer{
				Key: fmt.Sprint("replayed:", a.ID), Kind: KindCorrection, Source: a.Purse, Destination: Unattributed, Amount: amount, Labels: Labels{Wallet: a.Wallet},
			})
		}
	}
	return transfers, err
}

func (b *Books) explainOutflows(ctx context.Context, note Note) ([]Entry, error) {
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
