package credit

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/sale"
)

// Merchant is the Service's name among the merchants.
const Merchant = "credit"

// movesPerHour bounds one wallet's deposits, and its withdrawals, since the operator pays the gas for each.
const movesPerHour = 10

// The least and the most for one deposit, in USDC.
var (
	minDeposit = decimal.New(10, -2)
	maxDeposit = decimal.New(100, 0)
)

// Deposit returns the purchase that adds to the credit of whichever wallet pays for it. A wallet's second
// deposit with the same retry key is declined.
func (s *Service) Deposit(amount decimal.Decimal, retryKey string) (payments.Purchase, error) {
	if amount.LessThan(minDeposit) || amount.GreaterThan(maxDeposit) {
		return payments.Purchase{}, fault.Invalid.New("invalid_amount", "a deposit is from %s to %s USDC", minDeposit, maxDeposit)
	}
	return payments.Purchase{Price: amount, Merchant: Merchant, Label: "credit", Item: retryKey, Admit: s.admitDeposit}, nil
}

func (s *Service) admitDeposit(ctx context.Context, wallet string) error {
	var recent int
	err := s.db.QueryRow(ctx, `
		SELECT count(*) FROM credit_moves WHERE wallet = $1 AND kind = 'deposit' AND created_at > now() - interval '1 hour'`, wallet).Scan(&recent)
	if err == nil && recent >= movesPerHour {
		return fault.TooMany.New("too_many_deposits", "a wallet may deposit %d times an hour; nothing was charged", movesPerHour).After(10 * time.Minute)
	}
	return err
}

// Reserve implements [sale.Merchant].
func (*Service) Reserve(ctx context.Context, tx pgx.Tx, orders []sale.Order) ([]sale.Reservation, error) {
	first, err := database.Values[int64](ctx, tx, `
		INSERT INTO deposit_keys SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[]) d (id, wallet, key)
		WHERE key <> '' ORDER BY wallet, key ON CONFLICT DO NOTHING RETURNING payment_id`,
		paymentIDs(orders), slice.Map(orders, func(o sale.Order) string { return o.Wallet }),
		slice.Map(orders, func(o sale.Order) string { return o.Item.(string) }))
	return slice.Map(orders, func(o sale.Order) sale.Reservation {
		return sale.Reservation{Declined: o.Item != "" && !slices.Contains(first, o.PaymentID)}
	}), err
}

func paymentIDs(orders []sale.Order) []int64 {
	return slice.Map(orders, func(o sale.Order) int64 { return o.PaymentID })
}

// Deliver implements [sale.Merchant].
func (*Service) Deliver(_ context.Context, _ pgx.Tx, orders []sale.Order) ([]ledger.Transfer, error) {
	return slice.Map(orders, func(o sale.Order) ledger.Transfer {
		return ledger.Transfer{
			Key: fmt.Sprint("deposit:", o.PaymentID), Kind: ledger.KindDeposit, Source: o.Account, Destination: ledger.Credit(o.Wallet),
			Amount: o.Price, Labels: ledger.Labels{Wallet: o.Wallet, PaymentID: o.PaymentID},
		}
	}), nil
}

// Cancel implements [sale.Merchant]. The caller goes on to take back what is left of a deposit that is gone.
func (*Service) Cancel(ctx context.Context, tx pgx.Tx, orders []sale.Order) error {
	if err := lock(ctx, tx); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `DELETE FROM deposit_keys WHERE payment_id = ANY ($1)`, paymentIDs(orders))
	return err
}
