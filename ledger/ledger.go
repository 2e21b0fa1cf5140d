// Package ledger keeps the books: double entry, append only, in decimals.
//
// A transfer commits in the transaction of the change that causes it. The database derives the balances, and
// refuses edits and overdrafts whatever the code does.
package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
)

// A Kind says why money moved.
type Kind string

// The kinds of transfer.
const (
	KindPayment    Kind = "payment"    // arrived on chain for a purchase
	KindEntry      Kind = "entry"      // went into a pot
	KindPrize      Kind = "prize"      // won
	KindFee        Kind = "fee"        // kept by the operator
	KindRefund     Kind = "refund"     // given back
	KindDeposit    Kind = "deposit"    // became credit
	KindWithdrawal Kind = "withdrawal" // credit or fees, asked for by their owner
	KindPayout     Kind = "payout"     // set aside for a payout
	KindSent       Kind = "sent"       // left on chain as a payout
	KindStray      Kind = "stray"      // moved on chain unasked
	KindReversal   Kind = "reversal"   // undone by a reorganisation
	KindLoss       Kind = "loss"       // made good by the operator
	KindGas        Kind = "gas"        // ETH spent
	KindCorrection Kind = "correction" // entered by the operator
)

// A Transfer moves an amount from one account to another.
type Transfer struct {
	// Key names the cause. A transfer that is posted again under its key is booked once.
	Key         string
	Kind        Kind
	Source      Account
	Destination Account
	Amount      decimal.Decimal
	Labels
}

// Labels say what a transfer was about. Each is optional, except that a transfer of the treasury has a Log.
type Labels struct {
	// Wallet is by default the owner of the destination, or else of the source.
	Wallet    string
	Game      string
	MatchID   int64
	PaymentID int64
	Log
	Author string
	Memo   string
}

// A Log is a place on the chain.
type Log struct {
	TxHash   string
	Block    int64
	LogIndex int32
}

var (
	// ErrOverdraft means that an account lacks the money. It spoils the transaction.
	ErrOverdraft = errors.New("not enough money")
	// ErrKeyReused means that a key already names another transfer.
	ErrKeyReused = errors.New("the key was used for another transfer")
)

// Post books transfers, all or none, and passes over those of zero. Balances are checked after the last, so
// their order does not matter. Post once per transaction and last: the treasury and fee accounts stay locked
// until the commit.
func Post(ctx context.Context, tx pgx.Tx, transfers ...Transfer) error {
	transfers = slices.DeleteFunc(slices.Clone(transfers), func(t Transfer) bool { return t.Amount.IsZero() })
	if len(transfers) == 0 {
		return nil
	}
	text := func(pick func(Transfer) string) []string { return slice.Map(transfers, pick) }
	number := func(pick func(Transfer) int64) []int64 { return slice.Map(transfers, pick) }
	keys := text(func(t Transfer) string { return t.Key })
	sources := text(func(t Transfer) string { return string(t.Source) })
	destinations := text(func(t Transfer) string { return string(t.Destination) })
	amounts := text(func(t Transfer) string { return t.Amount.String() })
	tag, err := tx.Exec(ctx, `
		INSERT INTO ledger_transfers (key, source, destination, amount, kind, wallet, game, match_id, payment_id,
			tx_hash, block, log_index, author, memo)
		SELECT key, source, destination, amount::numeric, kind, nullif(wallet, ''), nullif(game, ''), nullif(match, 0),
			nullif(payment, 0), nullif(tx, ''), CASE WHEN tx <> '' THEN block END, CASE WHEN tx <> '' THEN log END,
			nullif(author, ''), nullif(memo, '')
		FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::bigint[],
			$9::bigint[], $10::text[], $11::bigint[], $12::bigint[], $13::text[], $14::text[])
			t (key, source, destination, amount, kind, wallet, game, match, payment, tx, block, log, author, memo)
		ON CONFLICT (key) DO NOTHING`,
		keys, sources, destinations, amounts,
		text(func(t Transfer) string { return string(t.Kind) }),
		text(func(t Transfer) string { return cmp.Or(t.Wallet, t.Destination.wallet(), t.Source.wallet()) }),
		text(func(t Transfer) string { return t.Game }),
		number(func(t Transfer) int64 { return t.MatchID }),
		number(func(t Transfer) int64 { return t.PaymentID }),
		text(func(t Transfer) string { return t.TxHash }),
		number(func(t Transfer) int64 { return t.Block }),
		number(func(t Transfer) int64 { return int64(t.LogIndex) }),
		text(func(t Transfer) string { return t.Author }),
		text(func(t Transfer) string { return t.Memo }))
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && refused.ConstraintName == "no_overdraft" {
		return fmt.Errorf("%w: %w", ErrOverdraft, refused)
	}
	if err != nil || tag.RowsAffected() == int64(len(transfers)) {
		return err
	}

	reused, err := database.Values[string](ctx, tx, `
		SELECT key FROM unnest($1::text[], $2::text[], $3::text[], $4::text[]) t (key, source, destination, amount)
		JOIN ledger_transfers l USING (key)
		WHERE (l.source, l.destination, l.amount) <> (t.source, t.destination, t.amount::numeric)`,
		keys, sources, destinations, amounts)
	if err == nil && len(reused) > 0 {
		err = fmt.Errorf("%w: %s", ErrKeyReused, reused[0])
	}
	return err
}
