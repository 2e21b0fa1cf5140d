package credit

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
)

// Withdraw sends credit back to its wallet with the next payouts, and returns how much. Zero asks for all of it.
// A call with the key of an earlier one returns that one's amount and does nothing.
func (s *Service) Withdraw(ctx context.Context, wallet string, amount decimal.Decimal, key string) (decimal.Decimal, error) {
	key = fmt.Sprintf("withdrawal:%s:%s", wallet, cmp.Or(key, rand.Text()))
	err := pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		if err := lock(ctx, tx); err != nil {
			return err
		}
		var earlier, balance decimal.Decimal
		var recent int
		err := tx.QueryRow(ctx, `
			SELECT (SELECT coalesce(sum(amount), 0) FROM ledger_transfers WHERE key = $1),
				(SELECT coalesce(sum(balance), 0) FROM ledger_accounts WHERE name = $2),
				(SELECT count(*) FROM credit_moves WHERE wallet = $3 AND kind = 'withdrawal' AND created_at > now() - interval '1 hour')`,
			key, ledger.Credit(wallet), wallet).Scan(&earlier, &balance, &recent)
		switch {
		case err != nil || earlier.IsPositive():
			amount = earlier
			return err
		case amount.GreaterThan(balance):
			return tooLittle(balance, amount, `leave out "amount" to withdraw it all`)
		case balance.IsZero():
			return nil
		case amount.IsZero():
			amount = balance
		case recent >= movesPerHour && amount.LessThan(balance):
			return fault.TooMany.New("too_many_withdrawals", "after %d withdrawals in an hour, only the whole balance can be withdrawn", movesPerHour).After(time.Hour)
		}
		if err := payments.PayOutNow(ctx, tx, wallet); err != nil {
			return err
		}
		return ledger.Post(ctx, tx, ledger.Transfer{
			Key: key, Kind: ledger.KindWithdrawal, Source: ledger.Credit(wallet), Destination: ledger.Owed(wallet), Amount: amount,
			Labels: ledger.Labels{Wallet: wallet},
		})
	})
	return amount, err
}
