package payments

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/sale"
	"github.com/agentarcade/arcade/payments/x402"
)

// expire fails the pending payments that no block after one of this time can include.
func (s *Service) expire(ctx context.Context, bookedTime int64) error {
	ids, err := database.Values[int64](ctx, s.cfg.DB, `
		SELECT id FROM payments WHERE status = 'pending' AND payout_number IS NULL AND valid_before <= $1`, bookedTime)
	if err != nil {
		return err
	}
	return s.fail(ctx, slice.Map(ids, func(id int64) refusal { return refusal{id, x402.TooLate} }), false)
}

// fail marks payments in as failed, unless they have arrived by other means. The books must have reached the
// block that refused them.
func (s *Service) fail(ctx context.Context, refusals []refusal, sent bool) error {
	if len(refusals) == 0 {
		return nil
	}
	ids, reasons := refusalColumns(refusals)
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		// Booking holds this row too, so the two never take payments and goods in opposite orders.
		if _, err := tx.Exec(ctx, `SELECT FROM deployment FOR SHARE`); err != nil {
			return err
		}
		failed, err := database.All[Payment](ctx, tx, `
			UPDATE payments SET status = 'failed', reason = why, wasted_at = CASE WHEN $3 THEN now() END
			FROM unnest($1::bigint[], $2::text[]) f (payment, why)
			WHERE id = payment AND status = 'pending' RETURNING `+paymentColumns, ids, reasons, sent)
		if err != nil {
			return err
		}
		if err := s.cancel(ctx, tx, failed); err != nil {
			return err
		}
		if err := notify.Send(ctx, tx, notify.Each(paymentTopic, paymentIDs(failed))...); err != nil {
			return err
		}
		return returnEarly(ctx, tx, failed)
	})
}

// returnEarly owes back failed payments that had arrived between their check and their claim, and so were
// booked as strays. One that the operator has moved on since is left alone.
func returnEarly(ctx context.Context, tx pgx.Tx, failed []Payment) error {
	early, err := database.All[Payment](ctx, tx, `
		WITH matched AS (
			SELECT m.id AS movement, p.id AS payment, sum(m.value) OVER (ORDER BY m.id) AS total
			FROM payments p JOIN movements m USING (payer, nonce, payee, value) WHERE p.id = ANY ($1) AND m.payment_id IS NULL
		), adopted AS (
			UPDATE movements SET payment_id = payment FROM matched
			WHERE id = movement AND total * 0.000001 <= (SELECT balance FROM ledger_accounts WHERE name = $2)
			RETURNING payment, tx_hash AS tx
		)
		UPDATE payments SET status = 'returned', tx_hash = tx, settled_at = now() FROM adopted WHERE id = payment
		RETURNING `+paymentColumns, paymentIDs(failed), ledger.Unattributed)
	if err != nil {
		return err
	}
	return ledger.Post(ctx, tx, slice.Map(early, func(p Payment) ledger.Transfer { return p.refund(ledger.Unattributed, p.Value) })...)
}

// cancel takes back what payments had reserved. A declined payment's reference belongs to another.
func (s *Service) cancel(ctx context.Context, tx pgx.Tx, payments []Payment) error {
	return s.byMerchant(slices.DeleteFunc(slices.Clone(payments), Payment.Declined),
		func(m sale.Merchant, orders []sale.Order, _ []int) error { return m.Cancel(ctx, tx, orders) })
}
