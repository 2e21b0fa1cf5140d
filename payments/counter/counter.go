// Package counter sells one answer of an HTTP route. It holds the money until the answer has been given, and
// gives it back if that fails or never happens.
package counter

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/sale"
)

// Name is the counter's name among the merchants.
const Name = "counter"

// A Counter is a [sale.Merchant].
type Counter struct {
	db *pgxpool.Pool
	// patience is the time for a buyer to come back, and again for the answer to be given.
	patience time.Duration
}

// New returns a counter that refunds a sale which has been open for longer than patience.
func New(db *pgxpool.Pool, patience time.Duration) *Counter { return &Counter{db, patience} }

// Reserve implements [sale.Merchant]. Answers never run out.
func (*Counter) Reserve(_ context.Context, _ pgx.Tx, orders []sale.Order) ([]sale.Reservation, error) {
	return make([]sale.Reservation, len(orders)), nil
}

// Deliver implements [sale.Merchant].
func (c *Counter) Deliver(ctx context.Context, tx pgx.Tx, orders []sale.Order) ([]ledger.Transfer, error) {
	_, err := tx.Exec(ctx, `
		INSERT INTO counter_sales (payment_id, wallet, account, price, expires_at)
		SELECT *, now() + $5::interval FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[]::numeric[])`,
		slice.Map(orders, func(o sale.Order) int64 { return o.PaymentID }),
		slice.Map(orders, func(o sale.Order) string { return o.Wallet }),
		slice.Map(orders, func(o sale.Order) ledger.Account { return o.Account }),
		slice.Map(orders, func(o sale.Order) string { return o.Price.String() }), c.patience)
	return nil, err
}

// Cancel implements [sale.Merchant].
func (*Counter) Cancel(ctx context.Context, tx pgx.Tx, orders []sale.Order) error {
	_, err := tx.Exec(ctx, `DELETE FROM counter_sales WHERE payment_id = ANY ($1)`,
		slice.Map(orders, func(o sale.Order) int64 { return o.PaymentID }))
	return err
}

// Serve reports true once for each paid payment. The caller then gives the answer and calls Close.
func (c *Counter) Serve(ctx context.Context, paymentID int64) (bool, error) {
	tag, err := c.db.Exec(ctx, `
		UPDATE counter_sales SET served = true, expires_at = now() + $2::interval WHERE payment_id = $1 AND NOT served`, paymentID, c.patience)
	return tag.RowsAffected() == 1, err
}

// Close keeps the money if the answer was given, and otherwise owes it back.
func (c *Counter) Close(ctx context.Context, paymentID int64, given bool) error {
	return c.close(ctx, given, `payment_id = $1`, paymentID)
}

// Run refunds sales that were left open, until ctx ends.
func (c *Counter) Run(ctx context.Context, log *slog.Logger) {
	loop.Every(ctx, log, "refund open sales", c.patience/10, nil, func(ctx context.Context) error {
		return c.close(ctx, false, `expires_at < now()`)
	})
}

func (c *Counter) close(ctx context.Context, given bool, where string, args ...any) error {
	type open struct {
		PaymentID int64
		Wallet    string
		Account   ledger.Account
		Price     decimal.Decimal
	}
	return pgx.BeginFunc(ctx, c.db, func(tx pgx.Tx) error {
		sales, err := database.All[open](ctx, tx, `DELETE FROM counter_sales WHERE `+where+` RETURNING payment_id, wallet, account, price`, args...)
		if err != nil {
			return err
		}
		return ledger.Post(ctx, tx, slice.Map(sales, func(s open) ledger.Transfer {
			t := ledger.Transfer{
				Key: fmt.Sprint("sale:", s.PaymentID), Kind: ledger.KindFee, Source: s.Account, Destination: ledger.Fees,
				Amount: s.Price, Labels: ledger.Labels{Wallet: s.Wallet, PaymentID: s.PaymentID},
			}
			if !given {
				t.Kind, t.Destination = ledger.KindRefund, ledger.Owed(s.Wallet)
			}
			return t
		})...)
	})
}
