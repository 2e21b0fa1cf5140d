package credit

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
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
	MinDeposit = decimal.New(10, -2)
	MaxDeposit = decimal.New(100, 0)
)

// Deposit returns the purchase that adds to the credit of whichever wallet pays for it.
func Deposit(amount decimal.Decimal) (payments.Purchase, error) {
	if amount.LessThan(MinDeposit) || amount.GreaterThan(MaxDeposit) {
		return payments.Purchase{}, fault.Invalid.New("invalid_amount", "a deposit is from %s to %s USDC", MinDeposit, MaxDeposit)
	}
	return payments.Purchase{Price: amount, Merchant: Merchant, Label: "credit"}, nil
}

// AdmitDeposit refuses a wallet that has deposited too often.
func (s *Service) AdmitDeposit(ctx context.Context, wallet string) error {
	var recent int
	err := s.db.QueryRow(ctx, `
		SELECT count(*) FROM credit_moves WHERE wallet = $1 AND kind = 'deposit' AND created_at > now() - interval '1 hour'`, wallet).Scan(&recent)
	if err == nil && recent >= movesPerHour {
		return fault.TooMany.New("too_many_deposits", "a wallet may deposit %d times an hour; nothing was charged", movesPerHour).After(10 * time.Minute)
	}
	return err
}

// Reserve implements [sale.Merchant]. Credit never runs out.
func (*Service) Reserve(_ context.Context, _ pgx.Tx, orders []sale.Order) ([]sale.Reservation, error) {
	return make([]sale.Reservation, len(orders)), nil
}

// Deliver implements [sale.Merchant].
func (*Service) Deliver(_ context.Context, _ pgx.Tx, orders []sale.Order) ([]ledger.Transfer, error) {
	return database.Column(orders, func(o sale.Order) ledger.Transfer {
		return ledger.Transfer{
			Key: fmt.Sprint("deposit:", o.PaymentID), Kind: ledger.KindDeposit, Source: o.Account, Destination: ledger.Credit(o.Wallet),
			Amount: o.Price, Labels: ledger.Labels{Wallet: o.Wallet, PaymentID: o.PaymentID},
		}
	}), nil
}

// Cancel implements [sale.Merchant]. The caller goes on to take back what is left of a deposit that is gone.
func (*Service) Cancel(ctx context.Context, tx pgx.Tx, _ []sale.Order) error { return lock(ctx, tx) }
