package ledger

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/fault"
)

// Correct moves money between the operator's accounts and what wallets are owed or have as credit. The
// operator can give no more than is withdrawable, since the rest of the treasury is the players'.
func (b *Books) Correct(ctx context.Context, from, to Account, amount decimal.Decimal, note Note) ([]Entry, error) {
	own := func(a Account) bool { return a == Fees || a == Losses }
	for _, a := range []Account{from, to} {
		if !own(a) && a != Unattributed && a != Owed(a.Owner()) && a != Credit(a.Owner()) {
			return nil, fault.Invalid.New("invalid_account", "the gateway counts on %s to finish a seat, match or payout; it can be corrected only to resolve a difference", a)
		}
	}
	return b.enter(ctx, note, func(tx pgx.Tx) ([]Transfer, error) {
		s, err := Summarize(ctx, tx)
		if err == nil && own(from) && !own(to) && amount.GreaterThan(s.Withdrawable) {
			err = fault.Conflict.New("not_earned", "the operator has %s USDC to give; send more to the treasury, and correct it from unattributed",
				decimal.Max(s.Withdrawable, decimal.Zero))
		}
		return []Transfer{{Kind: KindCorrection, Source: from, Destination: to, Amount: amount}}, err
	})
}

// A Resolution closes a difference of the last reconciliation, or a part of it. The difference decides the
// direction, so the books can only come closer to the chain.
type Resolution struct {
	Difference string
	// Account gives or takes the money. It is empty for a recount.
	Account Account
	// Amount is nil for all that is left.
	Amount *decimal.Decimal
	Note
}

// Resolve books a resolution. An account_balance difference needs no transfer, only a recount.
func (b *Books) Resolve(ctx context.Context, r Resolution) ([]Entry, error) {
	d, err := b.difference(ctx, r.Difference)
	if err != nil {
		return nil, err
	}
	if d.Code == CodeAccountBalance {
		return []Entry{}, b.recount(ctx, d.Account, r)
	}
	if r.Account == "" {
		return nil, fault.Invalid.New("invalid_account", "name the account that gives or takes the money for %s", d.Code)
	}
	if class := r.Account.Class(); d.Account == Suspense && (class == Held("").Class() || class == Pot("").Class()) {
		return nil, fault.Invalid.New("invalid_account", "a seat or game counts on %s; void or cancel it, and use the account that is refunded", r.Account)
	}
	return b.enter(ctx, r.Note, func(tx pgx.Tx) ([]Transfer, error) {
		short, err := d.shortfall(ctx, tx)
		if err != nil {
			return nil, err
		}
		t := Transfer{Kind: KindCorrection, Source: r.Account, Destination: d.Account, Amount: short.Abs(), Labels: d.labels()}
		if short.IsNegative() {
			t.Source, t.Destination = t.Destination, t.Source
		}
		switch {
		case short.IsZero():
			return nil, fault.Conflict.New("already_resolved", "difference %s is resolved; run arcade ledger reconcile", d.ID)
		case r.Amount != nil && r.Amount.GreaterThan(t.Amount):
			return nil, fault.Invalid.New("invalid_amount", "only %s USDC of difference %s is left", t.Amount, d.ID)
		case r.Amount != nil:
			t.Amount = *r.Amount
		}
		return []Transfer{t}, nil
	})
}

func (b *Books) difference(ctx context.Context, id string) (Difference, error) {
	last, err := b.LastReconciliation(ctx)
	if err != nil {
		return Difference{}, err
	}
	if id = strings.ToLower(strings.TrimSpace(id)); last != nil && id != "" {
		if i := slices.IndexFunc(last.Differences, func(d Difference) bool { return d.ID == id }); i >= 0 {
			return last.Differences[i], nil
		}
	}
	return Difference{}, fault.NotFound.New("unknown_difference", "the last reconciliation has no difference %q; run arcade ledger reconcile", id)
}

func (b *Books) recount(ctx context.Context, account Account, r Resolution) error {
	if r.Account != "" || r.Amount != nil {
		return fault.Invalid.New("invalid_account", "%s is resolved by a recount, which takes no account and no amount", CodeAccountBalance)
	}
	note, err := r.clean()
	if err == nil {
		_, err = b.db.Exec(ctx, `INSERT INTO ledger_recounts (account, author, memo) VALUES ($1, $2, $3)`, account, note.Author, note.Memo)
	}
	return err
}
