package payments

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/notify"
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
	return s.fail(ctx, ids, slices.Repeat([]x402.Reason{x402.TooLate}, len(ids)))
}

// fail marks payments in as failed, unless they have arrived by other means. The books must have reached the
// block that refused them.
func (s *Service) fail(ctx context.Context, ids []int64, reasons []x402.Reason) error {
	if len(ids) == 0 {
		return nil
	}
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		failed, err := database.All[Payment](ctx, tx, `
			UPDATE payments SET status = 'failed', reason = why
			FROM unnest($1::bigint[], $2::text[]) f (payment, why)
			WHERE id = payment AND status = 'pending' RETURNING `+paymentColumns, ids, reasons)
		if err != nil {
			return err
		}
		if err := s.cancel(ctx, tx, failed); err != nil {
			return err
		}
		return notify.Send(ctx, tx, notify.Each(paymentTopic, paymentIDs(failed))...)
	})
}

// cancel takes back what payments had reserved. A declined payment's reference belongs to another.
func (s *Service) cancel(ctx context.Context, tx pgx.Tx, payments []Payment) error {
	return s.byMerchant(slices.DeleteFunc(slices.Clone(payments), Payment.Declined),
		func(m sale.Merchant, orders []sale.Order, _ []int) error { return m.Cancel(ctx, tx, orders) })
}
