package event

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/sale"
)

// Merchant is the Service's name among the merchants. Its item is a [Ticket], and its reference an entry's id.
const Merchant = "entry"

// lockAll locks events in the order of their ids, so that two batches cannot deadlock. ids is a query.
func lockAll(ctx context.Context, tx pgx.Tx, ids string, arg []int64) error {
	_, err := tx.Exec(ctx, `SELECT FROM events WHERE id IN (`+ids+`) ORDER BY id FOR NO KEY UPDATE`, arg)
	return err
}

// Reserve implements [sale.Merchant]. It declines a payment for an entry that is not needed or cannot be had.
func (*Service) Reserve(ctx context.Context, tx pgx.Tx, orders []sale.Order) ([]sale.Reservation, error) {
	events := slice.Map(orders, func(o sale.Order) int64 { return o.Item.(Ticket).EventID })
	if err := lockAll(ctx, tx, `SELECT unnest($1::bigint[])`, events); err != nil {
		return nil, err
	}
	reservations := make([]sale.Reservation, len(orders))
	for i, o := range orders {
		id, had, err := add(ctx, tx, o.Item.(Ticket), Entry{Status: Paying, Wallet: o.Wallet, Stake: o.Account, Purse: o.Purse, PaymentID: o.PaymentID})
		if err != nil && fault.Code(err) == "" {
			return nil, err
		}
		reservations[i] = sale.Reservation{Reference: id, Declined: had || err != nil}
	}
	return reservations, nil
}

func lockOrdered(ctx context.Context, tx pgx.Tx, orders []sale.Order) (entries []int64, err error) {
	entries = slice.Map(orders, func(o sale.Order) int64 { return o.Reference })
	return entries, lockAll(ctx, tx, `SELECT event_id FROM entries WHERE id = ANY ($1)`, entries)
}

// Deliver implements [sale.Merchant]. An entry whose event has gone on without it is refunded.
func (*Service) Deliver(ctx context.Context, tx pgx.Tx, orders []sale.Order) ([]ledger.Transfer, error) {
	ids, err := lockOrdered(ctx, tx, orders)
	if err != nil {
		return nil, err
	}
	type delivered struct {
		Entry
		Kind string
	}
	entries, err := database.All[delivered](ctx, tx, `
		UPDATE entries SET status = CASE status WHEN 'paying' THEN 'entered' ELSE status END WHERE id = ANY ($1)
		RETURNING `+entryColumns+`, (SELECT kind FROM events WHERE events.id = event_id)`, ids)
	if err != nil {
		return nil, err
	}
	prices := slice.Index(orders, func(o sale.Order) int64 { return o.Reference })
	var refunds []ledger.Transfer
	for _, en := range entries {
		if e := (Event{ID: en.EventID, Terms: Terms{Kind: en.Kind}}); en.Status != Entered {
			refunds = append(refunds, e.transfer(en.Entry, ledger.KindRefund, en.Stake, en.Purse, prices[en.ID].Price))
		}
	}
	return refunds, Wake(ctx, tx, slice.Map(entries, func(en delivered) int64 { return en.EventID })...)
}

// Cancel implements [sale.Merchant].
func (*Service) Cancel(ctx context.Context, tx pgx.Tx, orders []sale.Order) error {
	ids, err := lockOrdered(ctx, tx, orders)
	if err == nil {
		_, err = tx.Exec(ctx, `
			UPDATE entries SET status = 'cancelled' WHERE id = ANY ($1) AND (SELECT status FROM events WHERE events.id = event_id) = 'registration'`, ids)
	}
	return err
}
