package ledger

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/slice"
)

// A Statement is what a wallet's owner may see of the books. It leaves out the operator's memos.
type Statement struct {
	Wallet    string          `json:"wallet"`
	Credit    decimal.Decimal `json:"credit"`
	Owed      decimal.Decimal `json:"owed"`
	Sending   decimal.Decimal `json:"sending"`
	Movements []Movement      `json:"movements"`
	// Next is where the next page starts, or 0 on the last.
	Next int64 `json:"next,omitempty"`
}

// A Movement is a line of a statement.
type Movement struct {
	ID   int64     `json:"id"`
	At   time.Time `json:"at"`
	Kind Kind      `json:"kind"`
	// From and To are classes of account, or "wallet" for the wallet itself on chain.
	From        string          `json:"from"`
	To          string          `json:"to"`
	Amount      decimal.Decimal `json:"amount"`
	Game        string          `json:"game,omitempty"`
	MatchID     int64           `json:"match_id,omitempty"`
	Transaction string          `json:"transaction,omitempty"`
}

// Statement returns a wallet's balances and a page of its movements.
func (b *Books) Statement(ctx context.Context, wallet string, page Page) (Statement, error) {
	wallet, err := ParseWallet(wallet)
	if err != nil {
		return Statement{}, err
	}
	side := func(a Account) string {
		if a == Treasury {
			return "wallet"
		}
		return a.Class()
	}
	s := Statement{Wallet: wallet}
	err = b.read(ctx, func(tx pgx.Tx) error {
		found, err := search(ctx, tx, Query{Wallet: wallet, Page: page})
		if err != nil {
			return err
		}
		s.Next, s.Movements = found.Next, slice.Map(found.Entries, func(e Entry) Movement {
			return Movement{e.ID, e.At, e.Kind, side(e.Source), side(e.Destination), e.Amount, e.Game, e.MatchID, e.Transaction}
		})
		for account, balance := range map[Account]*decimal.Decimal{Credit(wallet): &s.Credit, Owed(wallet): &s.Owed, Sending(wallet): &s.Sending} {
			if *balance, err = Balance(ctx, tx, account); err != nil {
				return err
			}
		}
		return nil
	})
	return s, err
}
