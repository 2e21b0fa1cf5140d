package ledger

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
)

// The sizes of a page of entries.
const (
	DefaultPage = 100
	MaxPage     = 1000
)

// Books reads the ledger, and makes the operator's own entries. Bad input is a [fault.Error].
type Books struct{ db *pgxpool.Pool }

// NewBooks returns the books that a database keeps.
func NewBooks(db *pgxpool.Pool) *Books { return &Books{db} }

// Summary returns the balance sheet.
func (b *Books) Summary(ctx context.Context) (Summary, error) { return Summarize(ctx, b.db) }

// read runs several queries on one snapshot.
func (b *Books) read(ctx context.Context, do func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, b.db, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, do)
}

// An Entry is a transfer as it was booked.
type Entry struct {
	ID          int64           `json:"id"`
	At          time.Time       `json:"at"`
	Kind        Kind            `json:"kind"`
	Source      Account         `json:"source"`
	Destination Account         `json:"destination"`
	Amount      decimal.Decimal `json:"amount"`
	Asset       string          `json:"asset"`
	Wallet      string          `json:"wallet,omitempty"`
	Game        string          `json:"game,omitempty"`
	MatchID     int64           `json:"match_id,omitempty"`
	PaymentID   int64           `json:"payment_id,omitempty"`
	Transaction string          `json:"transaction,omitempty"`
	Block       *int64          `json:"block,omitempty"`
	LogIndex    *int32          `json:"log_index,omitempty"`
	Author      string          `json:"author,omitempty"`
	Memo        string          `json:"memo,omitempty"`
	Key         string          `json:"key"`
}

const selectEntries = `
	SELECT id, created_at, kind, source, destination, amount, asset, coalesce(wallet, ''), coalesce(game, ''),
		coalesce(match_id, 0), coalesce(payment_id, 0), coalesce(tx_hash, ''), block, log_index,
		coalesce(author, ''), coalesce(memo, ''), key
	FROM ledger_transfers `

// scanEntry reads a row of selectEntries. It spares an export the reflection of [database.All].
func scanEntry(row pgx.CollectableRow) (Entry, error) {
	var e Entry
	err := row.Scan(&e.ID, &e.At, (*string)(&e.Kind), (*string)(&e.Source), (*string)(&e.Destination), &e.Amount, &e.Asset,
		&e.Wallet, &e.Game, &e.MatchID, &e.PaymentID, &e.Transaction, &e.Block, &e.LogIndex, &e.Author, &e.Memo, &e.Key)
	e.At = e.At.UTC()
	return e, err
}

func entries(ctx context.Context, db database.Querier, suffix string, args ...any) ([]Entry, error) {
	rows, _ := db.Query(ctx, selectEntries+suffix, args...) // CollectRows returns the error
	return pgx.CollectRows(rows, scanEntry)
}

// A Page asks for entries, newest first. Its zero value is the newest [DefaultPage].
type Page struct {
	// Before is the Next of the page before.
	Before int64
	Limit  int
}

// A Query picks the entries that match all of its fields that are set.
type Query struct {
	Wallet      string
	MatchID     int64
	Transaction string
	Page
}

// Found is a page of entries.
type Found struct {
	Entries []Entry `json:"entries"`
	// Next is where the next page starts, or 0 on the last.
	Next int64 `json:"next,omitempty"`
}

var transactionHash = regexp.MustCompile(`^0x[0-9a-f]{64}$`)

// Search returns a page of entries.
func (b *Books) Search(ctx context.Context, q Query) (Found, error) { return search(ctx, b.db, q) }

func search(ctx context.Context, db database.Querier, q Query) (Found, error) {
	if q.Limit < 0 || q.Limit > MaxPage || q.Before < 0 {
		return Found{}, fault.Invalid.New("invalid_page", "limit must be from 1 to %d, and before must be the id of an entry", MaxPage)
	}
	if q.Limit == 0 {
		q.Limit = DefaultPage
	}
	if q.Before == 0 {
		q.Before = math.MaxInt64
	}
	where, args := "WHERE id < $1", []any{q.Before, q.Limit + 1}
	need := func(column string, value any) {
		args = append(args, value)
		where += fmt.Sprintf(" AND %s = $%d", column, len(args))
	}
	if q.Wallet != "" {
		wallet, err := ParseWallet(q.Wallet)
		if err != nil {
			return Found{}, err
		}
		need("wallet", wallet)
	}
	if q.MatchID != 0 {
		need("match_id", q.MatchID)
	}
	if q.Transaction != "" {
		hash := strings.ToLower(strings.TrimSpace(q.Transaction))
		if !transactionHash.MatchString(hash) {
			return Found{}, fault.Invalid.New("invalid_transaction", "a transaction's hash is 0x and 64 hexadecimal digits")
		}
		need(`tx_hash COLLATE "C"`, hash)
	}
	found, err := entries(ctx, db, where+" ORDER BY id DESC LIMIT $2", args...)
	if len(found) > q.Limit {
		return Found{found[:q.Limit], found[q.Limit-1].ID}, err
	}
	return Found{Entries: found}, err
}
