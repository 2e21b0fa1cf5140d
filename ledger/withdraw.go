package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/fault"
)

// A Withdrawal takes earned fees out of the treasury.
type Withdrawal struct {
	Wallet string
	// Amount is nil for all that is withdrawable.
	Amount *decimal.Decimal
	Note
	// Hurry, if set, runs in the same transaction, to have the wallet paid before the next round of payouts.
	Hurry func(ctx context.Context, tx pgx.Tx, wallet string) error
}

// Withdraw makes fees owed to a wallet, which is then paid as any other. It never goes past [Summary.Withdrawable].
func (b *Books) Withdraw(ctx context.Context, w Withdrawal) ([]Entry, error) {
	wallet, err := ParseWallet(w.Wallet)
	if err != nil {
		return nil, err
	}
	return b.enter(ctx, w.Note, func(tx pgx.Tx) ([]Transfer, error) {
		d, err := ReadDeployment(ctx, tx)
		if err != nil {
			return nil, err
		}
		s, err := Summarize(ctx, tx)
		if err != nil {
			return nil, err
		}
		amount := s.Withdrawable
		if w.Amount != nil {
			amount = *w.Amount
		}
		switch {
		case d.PayoutsPaused != "":
			return nil, fault.Conflict.New("payouts_paused", "payouts are paused (%s); withdraw once they go on", d.PayoutsPaused)
		case !s.Unexplained.IsZero():
			return nil, fault.Conflict.New("payouts_paused", "money has left the treasury unexplained; run arcade ledger reconcile")
		case !s.Withdrawable.IsPositive() || amount.GreaterThan(s.Withdrawable):
			return nil, fault.Conflict.New("not_earned", "%s USDC can be withdrawn: fees of %s, less %s lost and %s displaced",
				decimal.Max(s.Withdrawable, decimal.Zero), s.Fees, s.Losses, s.Displaced)
		case w.Hurry != nil:
			err = w.Hurry(ctx, tx, wallet)
		}
		return []Transfer{{Kind: KindWithdrawal, Source: Fees, Destination: Owed(wallet), Amount: amount}}, err
	})
}
