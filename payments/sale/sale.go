// Package sale is all that payments and whatever they pay for know of each other. It names no chain, no
// protocol and no product.
package sale

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/ledger"
)

// An Order is a payment, as a merchant sees it.
type Order struct {
	// PaymentID is 0 for an order that is paid from credit.
	PaymentID int64
	Wallet    string
	Price     decimal.Decimal
	// Account holds the price from the moment of delivery. Moving it on, or back, is the merchant's job.
	Account ledger.Account
	// Purse takes refunds and winnings: what the wallet is owed, or its credit if it paid from that.
	Purse ledger.Account
	// Item is what the buyer asked for. Only Reserve gets it.
	Item any
	// Reference is what Reserve returned.
	Reference int64
}

// A Reservation is a merchant's answer to an order.
type Reservation struct {
	// Reference is the merchant's own id for what is sold.
	Reference int64
	// Declined leaves the payment unspent. Reference may then name what the buyer already has.
	Declined bool
}

// A Merchant sells something. Each method runs in the transaction that records the payment's own change, so
// a crash never parts the two.
type Merchant interface {
	// Reserve sets goods aside before any money moves. It returns one reservation per order.
	Reserve(ctx context.Context, tx pgx.Tx, orders []Order) ([]Reservation, error)
	// Deliver is called once for each order whose money has arrived. Its transfers are posted with the payment's.
	Deliver(ctx context.Context, tx pgx.Tx, orders []Order) ([]ledger.Transfer, error)
	// Cancel takes back goods that are still unused, and refunds nothing: the money never came, or a
	// reorganisation has removed it for good since the delivery.
	Cancel(ctx context.Context, tx pgx.Tx, orders []Order) error
}
