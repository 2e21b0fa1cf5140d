package ledger

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
)

// The codes of differences.
const (
	CodeUnknownOutflow  = "unknown_outflow"  // money left the treasury unasked
	CodeOverExplained   = "over_explained"   // an outflow was explained and then reversed
	CodeNotInBooks      = "not_in_books"     // a log has no entry
	CodeNotOnChain      = "not_on_chain"     // an entry has no log
	CodeWrongAmount     = "wrong_amount"     // a log and its entries disagree
	CodeTreasuryBalance = "treasury_balance" // the balances disagree
	CodeAccountBalance  = "account_balance"  // a stored balance is not the sum of its entries
	CodeOverdrawn       = "overdrawn"        // an account is below zero and may not be
)

// A Difference is one way in which the books are wrong.
type Difference struct {
	// ID names it to [Books.Resolve], and is the same in every run. It is empty if it only follows from others.
	ID     string `json:"id,omitempty"`
	Code   string `json:"code"`
	Detail string `json:"detail"`
	// Account should have received Expected, net, in its entries for this log and wallet, or in all its entries
	// if there is no Transaction.
	Account  Account         `json:"account"`
	Expected decimal.Decimal `json:"expected"`
	Place
}

// A Place is a log, and the wallet at its other end.
type Place struct {
	Transaction string `json:"transaction,omitempty"`
	Block       int64  `json:"block,omitempty"`
	LogIndex    int32  `json:"log_index,omitempty"`
	Wallet      string `json:"wallet,omitempty"`
}

// Differ describes a difference and gives it its ID.
func Differ(code string, account Account, expected decimal.Decimal, at Place, format string, args ...any) Difference {
	id := sha256.Sum256(fmt.Append(nil, account, at, code == CodeOverdrawn))
	return Difference{hex.EncodeToString(id[:6]), code, fmt.Sprintf(format, args...), account, expected, at}
}

// A Booking is what an account received, net, for one place. A reversal or a correction cancels its original.
type Booking struct {
	Place
	Received decimal.Decimal
}

// TreasuryBookings returns the treasury's bookings in a range of blocks, in the chain's order.
func TreasuryBookings(ctx context.Context, db database.Querier, first, last int64) ([]Booking, error) {
	return bookings(ctx, db, Treasury, `block BETWEEN $1 AND $2`, first, last)
}

// bookings writes the account into the query, so that its partial index is used. It must be a constant.
func bookings(ctx context.Context, db database.Querier, account Account, where string, args ...any) ([]Booking, error) {
	return database.All[Booking](ctx, db, fmt.Sprintf(`
		SELECT * FROM (
			SELECT coalesce(tx_hash, '') AS tx, coalesce(block, 0) AS block, coalesce(log_index, 0) AS log, coalesce(wallet, '') AS wallet,
				sum(CASE WHEN destination = '%[1]s' THEN amount ELSE -amount END) AS received
			FROM ledger_transfers WHERE '%[1]s' IN (source, destination) AND %[2]s GROUP BY 1, 2, 3, 4) net
		WHERE received <> 0 ORDER BY block, log, tx, wallet`, account, where), args...)
}

// InSuspense returns what keeps [Suspense] from being empty. While it is empty there is nothing, even if an
// outflow was explained in one block and a reorganisation has moved it to another.
func InSuspense(ctx context.Context, db database.Querier) ([]Booking, error) {
	return bookings(ctx, db, Suspense, `EXISTS (SELECT FROM ledger_accounts WHERE name = 'suspense')`)
}

// shortfall returns what the difference's account has yet to receive, as the books stand now.
func (d Difference) shortfall(ctx context.Context, db database.Querier) (decimal.Decimal, error) {
	var received decimal.Decimal
	if d.Transaction == "" {
		received, err := Balance(ctx, db, d.Account)
		return d.Expected.Sub(received), err
	}
	err := db.QueryRow(ctx, `
		SELECT coalesce(sum(CASE WHEN destination = $1 THEN amount ELSE -amount END), 0) FROM ledger_transfers
		WHERE $1 IN (source, destination) AND tx_hash COLLATE "C" = $2 AND block = $3 AND log_index = $4 AND coalesce(wallet, '') = $5`,
		d.Account, d.Transaction, d.Block, d.LogIndex, d.Wallet).Scan(&received)
	return d.Expected.Sub(received), err
}

func (p Place) labels() Labels {
	return Labels{Wallet: p.Wallet, Log: Log{p.Transaction, p.Block, p.LogIndex}}
}
