package ledger

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
)

// maxNote bounds an author and a memo, in characters.
const maxNote = 1000

// A Note says who makes an entry by hand, and why. Both are required.
type Note struct{ Author, Memo string }

func (n Note) clean() (Note, error) {
	for _, text := range []*string{&n.Author, &n.Memo} {
		if *text = strings.TrimSpace(database.Text(*text)); *text == "" || utf8.RuneCountInString(*text) > maxNote {
			return n, fault.Invalid.New("invalid_note", "an entry by hand needs an author and a memo, of up to %d characters each", maxNote)
		}
	}
	return n, nil
}

// enter books the transfers that plan returns under a note, and returns their entries. The operator's entries
// take turns, so that two cannot both pass a check on the same money.
func (b *Books) enter(ctx context.Context, note Note, plan func(pgx.Tx) ([]Transfer, error)) (booked []Entry, err error) {
	if note, err = note.clean(); err != nil {
		return nil, err
	}
	err = pgx.BeginFunc(ctx, b.db, func(tx pgx.Tx) error {
		if err := database.Lock(ctx, tx, "operator's entries"); err != nil {
			return err
		}
		transfers, err := plan(tx)
		if err != nil {
			return err
		}
		for i := range transfers {
			t := &transfers[i]
			t.Key, t.Author, t.Memo = cmp.Or(t.Key, fmt.Sprint(t.Kind, ":", rand.Text())), note.Author, note.Memo
			if err := checkTransfer(ctx, tx, *t); err != nil {
				return err
			}
		}
		if err := Post(ctx, tx, transfers...); err != nil {
			return err
		}
		booked, err = entries(ctx, tx, `WHERE key = ANY ($1) ORDER BY id`, slice.Map(transfers, func(t Transfer) string { return t.Key }))
		return err
	})
	if errors.Is(err, ErrOverdraft) {
		err = fault.Conflict.New("not_enough_money", "%v", err)
	}
	return booked, err
}

func checkTransfer(ctx context.Context, tx pgx.Tx, t Transfer) error {
	if !t.Amount.IsPositive() || !t.Amount.Equal(t.Amount.Truncate(Decimals)) {
		return fault.Invalid.New("invalid_amount", "the amount must be above zero, with at most %d decimals", Decimals)
	}
	if t.Source == t.Destination {
		return fault.Invalid.New("invalid_account", "an entry needs two different accounts")
	}
	if wallet := t.Destination.wallet(); wallet != "" {
		d, err := ReadDeployment(ctx, tx)
		if err != nil {
			return err
		}
		if wallet == d.Treasury || wallet == d.Token || strings.Trim(wallet, "0x") == "" {
			return fault.Invalid.New("invalid_wallet", "%s is the treasury, the token or the zero address; name a wallet that can be paid", wallet)
		}
	}
	if t.Source != Unattributed {
		return nil
	}
	final, err := finalUnattributed(ctx, tx)
	if err == nil && t.Amount.GreaterThan(final) {
		err = fault.Conflict.New("not_enough_money", "only %s unattributed USDC has reached a safe block", final)
	}
	return err
}

// finalUnattributed leaves out what a reorganisation could still take back. If that had been moved on, its
// reversal would go to suspense, and so a stranger's transfer would pause the payouts.
func finalUnattributed(ctx context.Context, db database.Querier) (amount decimal.Decimal, err error) {
	err = db.QueryRow(ctx, `
		SELECT greatest(0, coalesce((SELECT balance FROM ledger_accounts WHERE name = 'unattributed'), 0)
			- greatest(0, sum(CASE WHEN source = 'treasury' THEN amount ELSE -amount END)))
		FROM ledger_transfers WHERE 'treasury' IN (source, destination) AND 'unattributed' IN (source, destination)
			AND kind <> 'correction' AND block > (SELECT final_block FROM deployment)`).Scan(&amount)
	return amount, err
}
