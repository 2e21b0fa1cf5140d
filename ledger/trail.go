package ledger

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
)

// A Trail follows a match's money from the chain and back to it. That of a free or unknown match is empty.
type Trail struct {
	MatchID int64           `json:"match_id"`
	Entries []Stake         `json:"entries" doc:"In the order of the seats."`
	Prizes  []Award         `json:"prizes"`
	Refunds []Award         `json:"refunds"`
	Fee     decimal.Decimal `json:"fee"`
}

// A Stake is an entry that went into a pot.
type Stake struct {
	Wallet     string          `json:"wallet"`
	Amount     decimal.Decimal `json:"amount"`
	FromCredit bool            `json:"from_credit"`
	// Transaction paid for it. It is empty for credit, and while a reorganisation has displaced the payment.
	Transaction string `json:"transaction,omitempty"`
}

// An Award is a prize or a refund.
type Award struct {
	Wallet string          `json:"wallet"`
	Amount decimal.Decimal `json:"amount"`
	Status AwardStatus     `json:"status"`
	// Payout is set when the status is sending or paid.
	Payout *Payout `json:"payout,omitempty"`
}

// An AwardStatus says where an award is now.
type AwardStatus string

// The places where an award can be.
const (
	AwardOwed    AwardStatus = "owed"    // waits for the next payout
	AwardSending AwardStatus = "sending" // in a payout that is not on chain yet
	AwardPaid    AwardStatus = "paid"    // on chain
	AwardCredit  AwardStatus = "credit"  // kept as credit
	AwardOffset  AwardStatus = "offset"  // taken back by a correction or a reversal
)

// A Payout carries all that a wallet was owed at the time, so it may be larger than any one award.
type Payout struct {
	ID          int64           `json:"id"`
	Amount      decimal.Decimal `json:"amount"`
	Transaction string          `json:"transaction,omitempty"`
}

// Trail returns a match's trail.
func (b *Books) Trail(ctx context.Context, matchID int64) (Trail, error) {
	t := Trail{MatchID: matchID, Entries: []Stake{}, Prizes: []Award{}, Refunds: []Award{}}
	err := b.read(ctx, func(tx pgx.Tx) error {
		all, err := entries(ctx, tx, `WHERE match_id = $1 ORDER BY id`, matchID)
		for i := 0; err == nil && i < len(all); i++ {
			err = t.add(ctx, tx, all[i])
		}
		return err
	})
	return t, err
}

func (t *Trail) add(ctx context.Context, tx pgx.Tx, e Entry) (err error) {
	var award Award
	switch {
	case e.Kind == KindEntry && e.Destination.Class() == Pot("").Class():
		stake := Stake{Wallet: e.Wallet, Amount: e.Amount, FromCredit: e.PaymentID == 0}
		stake.Transaction, err = transactionOf(ctx, tx, e.PaymentID)
		t.Entries = append(t.Entries, stake)
	case e.Kind == KindPrize:
		award, err = follow(ctx, tx, e)
		t.Prizes = append(t.Prizes, award)
	case e.Kind == KindRefund:
		award, err = follow(ctx, tx, e)
		t.Refunds = append(t.Refunds, award)
	case e.Kind == KindFee:
		t.Fee = t.Fee.Add(e.Amount)
	}
	return err
}

// transactionOf returns the transaction that a payment stands in now, or "". A reversal cancels its original.
func transactionOf(ctx context.Context, tx pgx.Tx, paymentID int64) (hash string, err error) {
	err = tx.QueryRow(ctx, `
		SELECT coalesce(min(tx_hash), '') FROM (
			SELECT tx_hash FROM ledger_transfers WHERE payment_id = $1 AND 'treasury' IN (source, destination)
			GROUP BY tx_hash HAVING sum(CASE WHEN source = 'treasury' THEN amount ELSE -amount END) <> 0) standing`, paymentID).Scan(&hash)
	return hash, err
}

// follow finds the payout that carried an award. A payout may leave out the newest of what is owed, so it is
// the first by which all that was owed up to the award had left the account.
func follow(ctx context.Context, tx pgx.Tx, e Entry) (Award, error) {
	award := Award{Wallet: e.Wallet, Amount: e.Amount, Status: AwardCredit}
	if e.Destination == Credit(e.Wallet) {
		return award, nil
	}
	owed, err := Balance(ctx, tx, e.Destination)
	if err != nil {
		return award, err
	}
	// Counting back from the balance reads only what is newer than the award.
	payout, err := database.One[Payout](ctx, tx, `
		SELECT coalesce(payment_id, 0), amount, '' FROM (
			SELECT id, kind, payment_id, amount,
				sum(CASE WHEN source = $2 THEN -amount ELSE amount END) OVER () AS growth,
				sum(amount) FILTER (WHERE source = $2) OVER (ORDER BY id) AS gone
			FROM ledger_transfers WHERE wallet = $1 AND id > $3 AND $2 IN (source, destination)) since
		WHERE kind = 'payout' AND gone >= $4::numeric - growth ORDER BY id LIMIT 1`, e.Wallet, e.Destination, e.ID, owed)
	if errors.Is(err, pgx.ErrNoRows) {
		if award.Status = AwardOwed; owed.IsZero() {
			award.Status = AwardOffset
		}
		return award, nil
	} else if err != nil {
		return award, err
	}
	award.Status, award.Payout = AwardSending, &payout
	if payout.Transaction, err = transactionOf(ctx, tx, payout.ID); payout.Transaction != "" {
		award.Status = AwardPaid
	}
	return award, err
}
