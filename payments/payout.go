package payments

import (
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/x402"
)

const payoutTopic notify.Topic = "payouts-due"

// payoutsAllowed is true unless payouts are paused or money has left the treasury unexplained.
const payoutsAllowed = `((SELECT payouts_paused IS NULL FROM deployment) AND NOT EXISTS (SELECT FROM ledger_accounts WHERE name = 'suspense'))`

// payoutNonce is the same whenever this payout is signed, so the token itself refuses to pay it twice.
func payoutNonce(deployment, wallet string, number int64) string {
	return crypto.Keccak256Hash(fmt.Appendf(nil, "arcade payout %s %s %d", deployment, wallet, number)).Hex()
}

type payout struct {
	Wallet string
	Amount decimal.Decimal
	Number int64
}

var (
	errNotAWallet  = fault.Invalid.New("invalid_wallet", "a wallet's address is 0x and 40 hexadecimal digits")
	errOwnTreasury = fault.Invalid.New("invalid_wallet", "the treasury cannot pay itself; name another wallet")
)

// PayOutNow has what a wallet is owed when tx commits paid without waiting for the interval or the threshold.
// It still waits for finality, for a pause to end, and for the wallet's previous payout.
func PayOutNow(ctx context.Context, tx pgx.Tx, wallet string) error {
	if !common.IsHexAddress(wallet) {
		return errNotAWallet
	}
	tag, err := tx.Exec(ctx, `
		INSERT INTO payout_requests (wallet) SELECT $1::text WHERE NOT EXISTS (SELECT FROM deployment WHERE treasury = $1)`,
		common.HexToAddress(wallet).Hex())
	if err == nil && tag.RowsAffected() == 0 {
		return errOwnTreasury
	}
	return err
}

// planPayouts turns what wallets are owed into payouts, one per wallet however many games it comes from.
func (s *Service) planPayouts(ctx context.Context) error {
	var anyOwed bool
	err := s.cfg.DB.QueryRow(ctx, `
		WITH seen AS (UPDATE payout_requests SET seen_at = clock_timestamp() WHERE seen_at IS NULL)
		SELECT (EXISTS (SELECT FROM ledger_accounts WHERE name LIKE 'owed:%') OR EXISTS (SELECT FROM payout_requests))
			AND `+payoutsAllowed).Scan(&anyOwed)
	if err != nil || !anyOwed {
		return err
	}
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		// The lock keeps out a second leader, and a reorganisation's rewind.
		var deployment string
		var everyone bool
		err := tx.QueryRow(ctx, `SELECT id, last_payout_at <= now() - $1::interval FROM deployment FOR UPDATE`,
			s.cfg.PayoutInterval).Scan(&deployment, &everyone)
		if err != nil {
			return err
		}
		threshold := s.cfg.PayoutThreshold
		if everyone {
			threshold = decimal.Zero
		}
		payouts, err := payable(ctx, tx, threshold)
		if err != nil || len(payouts) == 0 {
			return err
		}
		if everyone {
			if _, err := tx.Exec(ctx, `UPDATE deployment SET last_payout_at = now()`); err != nil {
				return err
			}
		}
		return s.createPayouts(ctx, tx, deployment, payouts)
	})
}

// payable leaves out whatever was credited since the oldest payment in that is not final. A prize or refund
// always comes after the payments that fund it, so the rest rests on final payments alone. It takes up the
// requests whose money is all final, so the caller must create the payouts.
func payable(ctx context.Context, tx pgx.Tx, threshold decimal.Decimal) ([]payout, error) {
	return database.All[payout](ctx, tx, `
		WITH horizon AS (
			SELECT least(
				(SELECT min(settled_at) FROM payments WHERE status = 'displaced'),
				(SELECT min(p.settled_at) FROM movements m JOIN payments p ON p.id = m.payment_id
				 WHERE m.block > (SELECT final_block FROM deployment) AND p.payout_number IS NULL)) AS at
		), asked AS (
			DELETE FROM payout_requests
			WHERE seen_at < coalesce((SELECT at FROM horizon), 'infinity')
				AND NOT EXISTS (SELECT FROM ledger_accounts WHERE name = 'sending:' || wallet)
			RETURNING wallet
		), unripe AS (
			SELECT destination, sum(amount) AS amount FROM ledger_transfers
			WHERE destination LIKE 'owed:%' AND created_at >= (SELECT at FROM horizon) GROUP BY 1
		), ripe AS (
			SELECT split_part(name, ':', 2) COLLATE "default" AS wallet, balance - coalesce(unripe.amount, 0) AS amount
			FROM ledger_accounts LEFT JOIN unripe ON destination = name WHERE name LIKE 'owed:%'
		)
		SELECT wallet, amount,
			(SELECT coalesce(max(payout_number), 0) + 1 FROM payments WHERE payee = wallet AND payout_number IS NOT NULL)
		FROM ripe
		WHERE amount > 0 AND (amount >= $1 OR wallet IN (SELECT wallet FROM asked))
			AND NOT EXISTS (SELECT FROM ledger_accounts WHERE name = 'sending:' || wallet)`, threshold)
}

func (s *Service) createPayouts(ctx context.Context, tx pgx.Tx, deployment string, payouts []payout) error {
	// Payouts made since a restored backup have used numbers that the database does not know. They stop all
	// payouts until the operator has accounted for them, and are stepped over here afterwards.
	used, err := database.Values[string](ctx, tx, `SELECT nonce FROM movements WHERE payment_id IS NULL AND payer = $1`, s.payee)
	if err != nil {
		return err
	}
	ids, err := database.NextIDs(ctx, tx, "payments", len(payouts))
	if err != nil {
		return err
	}
	rows := make([][]any, len(payouts))
	transfers := make([]ledger.Transfer, len(payouts))
	for i, p := range payouts {
		for slices.Contains(used, payoutNonce(deployment, p.Wallet, p.Number)) {
			p.Number++
		}
		rows[i] = []any{ids[i], s.payee, payoutNonce(deployment, p.Wallet, p.Number), p.Wallet, ledger.Millionths(p.Amount), Pending, p.Number}
		transfers[i] = ledger.Transfer{
			Key: fmt.Sprint("payout:", ids[i]), Kind: ledger.KindPayout, Source: ledger.Owed(p.Wallet), Destination: ledger.Sending(p.Wallet),
			Amount: p.Amount, Labels: ledger.Labels{Wallet: p.Wallet, PaymentID: ids[i]},
		}
	}
	columns := []string{"id", "payer", "nonce", "payee", "value", "status", "payout_number"}
	if _, err := tx.CopyFrom(ctx, pgx.Identifier{"payments"}, columns, pgx.CopyFromRows(rows)); err != nil {
		return err
	}
	if err := notify.Send(ctx, tx, payoutTopic); err != nil {
		return err
	}
	return ledger.Post(ctx, tx, transfers...)
}

func (s *Service) signPayouts(ctx context.Context, payouts []duePayment) error {
	now, err := s.clock.now(ctx, s.cfg.Chain)
	for i := 0; err == nil && i < len(payouts); i++ {
		auth := payouts[i].Authorization
		auth.ValidBefore = now + x402.TimeoutSeconds
		payouts[i].Signed, err = auth.Sign(s.cfg.Network, s.cfg.Treasury)
	}
	return err
}

// park sets refused payouts aside. The money stays the wallet's, and its later winnings wait behind it.
func (s *Service) park(ctx context.Context, refusals []refusal) error {
	ids, reasons := refusalColumns(refusals)
	parked, err := database.All[Payment](ctx, s.cfg.DB, `
		UPDATE payments SET status = 'parked', reason = why FROM unnest($1::bigint[], $2::text[]) f (payment, why)
		WHERE id = payment AND status = 'pending' RETURNING `+paymentColumns, ids, reasons)
	for _, p := range parked {
		s.cfg.Log.Warn("the token refuses a payout, which is parked", "payment", p.ID, "wallet", p.Payee, "reason", p.Reason)
	}
	return err
}
