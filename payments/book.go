package payments

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/sale"
)

// A sighting is a movement as it is recorded. One that is seen again after a reorganisation is a new sighting.
type sighting struct {
	ID int64
	chain.Movement
	// PaymentID is 0 for a movement that nobody asked for.
	PaymentID int64
}

// transfer starts the ledger's entry for a sighting.
func (s *Service) transfer(m sighting, label string) ledger.Transfer {
	wallet := m.Payer
	if wallet == s.payee {
		wallet = m.Payee
	}
	return ledger.Transfer{
		Key: fmt.Sprint("movement:", m.ID), Amount: ledger.FromMillionths(m.Value),
		Labels: ledger.Labels{
			Wallet: wallet, Game: label, PaymentID: m.PaymentID,
			Log: ledger.Log{TxHash: m.TxHash, Block: m.Block, LogIndex: m.LogIndex},
		},
	}
}

// book records movements, and moves on the payments that they are.
func (s *Service) book(ctx context.Context, tx pgx.Tx, moves []chain.Movement) error {
	if len(moves) == 0 {
		return nil
	}
	ids, err := database.NextIDs(ctx, tx, "movements", len(moves))
	if err != nil {
		return err
	}
	known, err := find(ctx, tx, slice.Map(moves, func(m chain.Movement) identity { return identity{m.Payer, m.Nonce} }),
		"ORDER BY id FOR UPDATE OF payments")
	if err != nil {
		return err
	}

	var transfers []ledger.Transfer
	var changed, bought []Payment
	sightings := make([]sighting, len(moves))
	for i, m := range moves {
		sightings[i] = sighting{ID: ids[i], Movement: m}
		// A payer can sign two transfers with one nonce, so the nonce alone proves nothing.
		p := known[i]
		if p == nil || p.Payee != m.Payee || p.Value != m.Value || p.Status == Lost {
			transfers = append(transfers, s.stray(sightings[i]))
			continue
		}
		sightings[i].PaymentID = p.ID
		if p.Status == Pending && p.Payee == s.payee {
			bought = append(bought, *p)
		}
		transfers = append(transfers, s.arrive(p, sightings[i])...)
		changed = append(changed, *p)
	}

	if err := insertSightings(ctx, tx, sightings); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		UPDATE payments SET status = c.status, reason = c.reason, tx_hash = c.tx, settled_at = coalesce(settled_at, now())
		FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[]) c (id, status, reason, tx) WHERE payments.id = c.id`,
		paymentIDs(changed),
		slice.Map(changed, func(p Payment) string { return string(p.Status) }),
		slice.Map(changed, func(p Payment) string { return string(p.Reason) }),
		slice.Map(changed, func(p Payment) string { return p.TxHash }))
	if err != nil {
		return err
	}
	err = s.byMerchant(bought, func(m sale.Merchant, orders []sale.Order, _ []int) error {
		more, err := m.Deliver(ctx, tx, orders)
		transfers = append(transfers, more...)
		return err
	})
	if err != nil {
		return err
	}
	if err := notify.Send(ctx, tx, notify.Each(paymentTopic, paymentIDs(bought))...); err != nil {
		return err
	}
	return ledger.Post(ctx, tx, transfers...)
}

// arrive marks a payment as on the chain and returns what that means for the books.
func (s *Service) arrive(p *Payment, m sighting) []ledger.Transfer {
	t := s.transfer(m, p.Label)
	was := p.Status
	p.Status, p.TxHash = Paid, m.TxHash
	if p.Payer == s.payee {
		p.Reason = ""
		t.Kind, t.Source, t.Destination = ledger.KindSent, ledger.Sending(p.Payee), ledger.Treasury
		return []ledger.Transfer{t}
	}

	unused := p.Value - p.Price
	if p.Reason != "" {
		p.Status, unused = Returned, p.Value
	}
	t.Kind, t.Source, t.Destination = ledger.KindPayment, ledger.Treasury, p.held()
	if was == Displaced {
		t.Destination = p.displaced()
		return []ledger.Transfer{t}
	}
	return []ledger.Transfer{t, p.refund(p.held(), unused)}
}

// refund owes back the part of a payment that bought nothing.
func (p Payment) refund(from ledger.Account, millionths int64) ledger.Transfer {
	return ledger.Transfer{
		Key: fmt.Sprint("unused:", p.ID), Kind: ledger.KindRefund, Source: from, Destination: ledger.Owed(p.Payer),
		Amount: ledger.FromMillionths(millionths), Labels: ledger.Labels{Wallet: p.Payer, Game: p.Label, PaymentID: p.ID},
	}
}

func (s *Service) stray(m sighting) ledger.Transfer {
	t := s.transfer(m, "")
	t.Kind, t.Source, t.Destination = ledger.KindStray, ledger.Treasury, ledger.Unattributed
	if m.Payer == s.payee {
		t.Source, t.Destination = ledger.Suspense, ledger.Treasury
		s.cfg.Log.Error("USDC left the treasury and the books do not know why; payouts are paused",
			"transaction", m.TxHash, "to", m.Payee, "amount", t.Amount)
	}
	return t
}

func insertSightings(ctx context.Context, tx pgx.Tx, sightings []sighting) error {
	columns := []string{"id", "block", "block_hash", "tx_hash", "log_index", "payer", "payee", "value", "nonce", "payment_id"}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"movements"}, columns, pgx.CopyFromSlice(len(sightings), func(i int) ([]any, error) {
		m := sightings[i]
		var payment *int64
		if m.PaymentID != 0 {
			payment = &m.PaymentID
		}
		return []any{m.ID, m.Block, m.BlockHash, m.TxHash, m.LogIndex, m.Payer, m.Payee, m.Value, m.Nonce, payment}, nil
	}))
	return err
}
