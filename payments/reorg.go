package payments

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
)

// rewind takes the books back to a block that the chain still has, and reverses every movement after it.
// Those that the new chain has too are booked again as the follower goes on.
func (s *Service) rewind(ctx context.Context, d ledger.Deployment) error {
	to, err := s.commonBlock(ctx, d)
	if err != nil {
		return err
	}
	s.cfg.Log.Warn("the chain was reorganised", "from_block", d.Booked.Number, "back_to_block", to.Number)
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		if err := moveBooked(ctx, tx, d.Booked, to); err != nil {
			return err
		}
		gone, err := database.All[sighting](ctx, tx, `
			DELETE FROM movements WHERE block > $1
			RETURNING id, block, block_hash, tx_hash, log_index, payer, payee, value, nonce, coalesce(payment_id, 0)`, to.Number)
		if err != nil {
			return err
		}
		moved, err := database.All[Payment](ctx, tx, `
			UPDATE payments SET status = CASE WHEN payout_number IS NULL THEN 'displaced' ELSE 'pending' END,
				tx_hash = '', attempts = 1, due_at = now()
			WHERE id = ANY ($1) RETURNING `+paymentColumns,
			slice.Map(gone, func(m sighting) int64 { return m.PaymentID }))
		if err != nil {
			return err
		}
		unattributed, err := ledger.Balance(ctx, tx, ledger.Unattributed)
		if err != nil {
			return err
		}

		payments := slice.Index(moved, func(p Payment) int64 { return p.ID })
		return ledger.Post(ctx, tx, slice.Map(gone, func(m sighting) ledger.Transfer {
			p, asked := payments[m.PaymentID]
			t := s.transfer(m, p.Label)
			t.Key, t.Kind, t.Source, t.Destination = t.Key+":reversed", ledger.KindReversal, ledger.Treasury, ledger.Treasury
			switch out := m.Payer == s.payee; {
			case out && asked:
				t.Destination = ledger.Sending(m.Payee)
			case out:
				t.Destination = ledger.Suspense
			case asked:
				t.Source = p.displaced()
			case unattributed.GreaterThanOrEqual(t.Amount):
				t.Source, unattributed = ledger.Unattributed, unattributed.Sub(t.Amount)
			default: // the operator has already moved it on
				t.Source = ledger.Suspense
			}
			return t
		})...)
	})
}

// commonBlock returns the newest block that the books remember and the chain has.
func (s *Service) commonBlock(ctx context.Context, d ledger.Deployment) (ledger.Position, error) {
	below := d.Booked.Number
	for {
		at, err := database.One[ledger.Position](ctx, s.cfg.DB, `
			SELECT * FROM (
				(SELECT block, block_hash FROM movements WHERE block < $1 ORDER BY block DESC LIMIT 1)
				UNION ALL SELECT final_block, final_hash FROM deployment
				UNION ALL SELECT start_block, start_hash FROM deployment) known
			WHERE block < $1 ORDER BY block DESC LIMIT 1`, below)
		if errors.Is(err, pgx.ErrNoRows) {
			return at, errors.New("the chain has none of the blocks in the books; check the RPC URL")
		} else if err != nil {
			return at, err
		}
		if has, err := s.cfg.Chain.Has(ctx, at.Number, at.Hash); has || err != nil {
			return at, err
		}
		below = at.Number
	}
}

// writeOff closes displaced payments that had expired by the time of a final block. What the payer has not
// played with is taken back, and the rest is the operator's loss.
func (s *Service) writeOff(ctx context.Context, finalTime int64) error {
	ids, err := database.Values[int64](ctx, s.cfg.DB, `SELECT id FROM payments WHERE status = 'displaced' AND valid_before <= $1`, finalTime)
	for _, id := range ids {
		err = errors.Join(err, pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
			lost, err := database.All[Payment](ctx, tx, `
				UPDATE payments SET status = 'lost' WHERE id = $1 AND status = 'displaced' RETURNING `+paymentColumns, id)
			if err != nil || len(lost) == 0 {
				return err
			}
			if err := s.cancel(ctx, tx, lost); err != nil {
				return err
			}
			return s.takeBack(ctx, tx, lost[0])
		}))
	}
	return err
}

func (s *Service) takeBack(ctx context.Context, tx pgx.Tx, p Payment) error {
	// What went back to the payer is still on our books, since a displaced payment holds up payouts.
	var returned decimal.Decimal
	err := tx.QueryRow(ctx, `
		SELECT coalesce(sum(amount), 0) FROM ledger_transfers WHERE wallet = $1 AND payment_id = $2 AND kind IN ($3, $4)`,
		p.Payer, p.ID, ledger.KindRefund, ledger.KindDeposit).Scan(&returned)
	if err != nil {
		return err
	}
	missing := ledger.FromMillionths(p.Value)
	var transfers []ledger.Transfer
	take := func(kind ledger.Kind, from ledger.Account, amount decimal.Decimal) {
		transfers = append(transfers, ledger.Transfer{
			Key: fmt.Sprintf("lost:%d:%s", p.ID, from.Class()), Kind: kind, Source: from, Destination: p.displaced(), Amount: amount,
			Labels: ledger.Labels{Wallet: p.Payer, Game: p.Label, PaymentID: p.ID, Memo: "removed by a reorganisation"},
		})
		missing = missing.Sub(amount)
	}
	for _, from := range []ledger.Account{p.held(), ledger.Owed(p.Payer), ledger.Credit(p.Payer)} {
		amount, err := ledger.Balance(ctx, tx, from)
		if err != nil {
			return err
		}
		if from != p.held() {
			amount = decimal.Min(amount, returned)
			returned = returned.Sub(amount)
		}
		take(ledger.KindReversal, from, decimal.Min(amount, missing))
	}
	s.cfg.Log.Warn("a reorganisation removed a payment for good", "payment", p.ID, "payer", p.Payer, "loss", missing)
	take(ledger.KindLoss, ledger.Losses, missing)
	return ledger.Post(ctx, tx, transfers...)
}
