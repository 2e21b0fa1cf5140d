package matchmaking

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/sale"
)

// Merchant is the Service's name among the merchants. Its item is a [Ticket], and its reference a seat's id.
const Merchant = "seat"

// Reserve implements [sale.Merchant]. It declines a payment from an agent that already has the seat.
func (*Service) Reserve(ctx context.Context, tx pgx.Tx, orders []sale.Order) ([]sale.Reservation, error) {
	if err := lockQueues(ctx, tx); err != nil {
		return nil, err
	}
	joined, err := addSeats(ctx, tx, slice.Map(orders, func(o sale.Order) Seat {
		return Seat{Ticket: o.Item.(Ticket), Status: Paying, Wallet: o.Wallet, Stake: o.Account, Purse: o.Purse, PaymentID: o.PaymentID}
	}))
	return slice.Map(joined, func(j Joined) sale.Reservation { return sale.Reservation{Reference: j.ID, Declined: j.Already} }), err
}

// Deliver implements [sale.Merchant].
func (*Service) Deliver(ctx context.Context, tx pgx.Tx, orders []sale.Order) ([]ledger.Transfer, error) {
	return nil, changeSeats(ctx, tx, orders, `SET status = 'held', since = now() WHERE id = ANY ($1) AND status = 'paying'`)
}

// Cancel implements [sale.Merchant].
func (*Service) Cancel(ctx context.Context, tx pgx.Tx, orders []sale.Order) error {
	return changeSeats(ctx, tx, orders, `
		SET status = 'cancelled', reason = '`+ReasonPaymentFailed+`' WHERE id = ANY ($1) AND status IN ('paying', 'held', 'queued')`)
}

func changeSeats(ctx context.Context, tx pgx.Tx, orders []sale.Order, change string) error {
	seats, err := updateSeats(ctx, tx, change, slice.Map(orders, func(o sale.Order) int64 { return o.Reference }))
	if err != nil {
		return err
	}
	return announce(ctx, tx, seats)
}
