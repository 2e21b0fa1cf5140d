package payments

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/sale"
)

const (
	paymentTopic = "payment"
	// dueTopic tells the leader that there is something to send.
	dueTopic notify.Topic = "payments-due"
)

type claim struct {
	Item
	purchase Purchase
	proofs   []string
}

// claimAll records payments and reserves what they buy, in one transaction. The output is nil for a payment
// that has been claimed before.
func (s *Service) claimAll(ctx context.Context, claims []claim) ([]*Payment, error) {
	out := make([]*Payment, len(claims))
	err := pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		ids, err := database.NextIDs(ctx, tx, "payments", len(claims))
		if err != nil {
			return err
		}
		position := map[int64]int{}
		for i, id := range ids {
			position[id] = i
		}
		won, err := s.insertClaims(ctx, tx, ids, claims)
		if err != nil || len(won) == 0 {
			return err
		}
		err = s.byMerchant(won, func(m sale.Merchant, orders []sale.Order, positions []int) error {
			for i := range orders {
				orders[i].Item = claims[position[orders[i].PaymentID]].purchase.Item
			}
			reservations, err := m.Reserve(ctx, tx, orders)
			for i, r := range reservations {
				p := &won[positions[i]]
				if p.Reference = r.Reference; r.Declined {
					p.Status, p.Reason = Declined, reasonDeclined
				}
				out[position[p.ID]] = p
			}
			return err
		})
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `
			UPDATE payments SET reference = r.reference, status = r.status, reason = r.reason
			FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::text[]) r (id, reference, status, reason)
			WHERE payments.id = r.id`,
			paymentIDs(won),
			slice.Map(won, func(p Payment) int64 { return p.Reference }),
			slice.Map(won, func(p Payment) string { return string(p.Status) }),
			slice.Map(won, func(p Payment) string { return string(p.Reason) }))
		if err != nil {
			return err
		}
		return notify.Send(ctx, tx, dueTopic)
	})
	return out, err
}

func (s *Service) insertClaims(ctx context.Context, tx pgx.Tx, ids []int64, claims []claim) ([]Payment, error) {
	text := func(pick func(claim) string) []string { return slice.Map(claims, pick) }
	number := func(pick func(claim) int64) []int64 { return slice.Map(claims, pick) }
	// Sorted, so that two gateways with the same payments cannot deadlock.
	return database.All[Payment](ctx, tx, `
		WITH won AS (
			INSERT INTO payments (id, payer, nonce, value, price, valid_after, valid_before, signature, contract_payer,
				merchant, label, proofs, payee, status)
			SELECT id, payer, nonce, value, price, after, before, signature, contract, merchant, label,
				string_to_array(proofs, ' '), $13, 'pending'
			FROM unnest($1::bigint[], $2::text[], $3::text[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bigint[],
				$8::bytea[], $9::boolean[], $10::text[], $11::text[], $12::text[])
				c (id, payer, nonce, value, price, after, before, signature, contract, merchant, label, proofs)
			ORDER BY payer, nonce, id
			ON CONFLICT (payer, nonce) DO NOTHING
			RETURNING `+paymentColumns+`)
		SELECT * FROM won ORDER BY id`,
		ids,
		text(func(c claim) string { return c.Authorization.From.Hex() }),
		text(func(c claim) string { return c.Authorization.Nonce.Hex() }),
		number(func(c claim) int64 { return int64(c.Authorization.Value) }),
		number(func(c claim) int64 { return ledger.Millionths(c.purchase.Price) }),
		number(func(c claim) int64 { return int64(c.Authorization.ValidAfter) }),
		number(func(c claim) int64 { return int64(c.Authorization.ValidBefore) }),
		slice.Map(claims, func(c claim) []byte { return c.Signature }),
		slice.Map(claims, func(c claim) bool { return c.ContractPayer }),
		text(func(c claim) string { return c.purchase.Merchant }),
		text(func(c claim) string { return c.purchase.Label }),
		text(func(c claim) string { return strings.Join(c.proofs, " ") }),
		s.payee)
}
