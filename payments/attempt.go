package payments

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/payments/x402"
)

// A refusal is the token's, of a payment that has not arrived in any block up to the one that refused it.
type refusal struct {
	id     int64
	reason x402.Reason
}

func refusalColumns(refusals []refusal) ([]int64, []x402.Reason) {
	return slice.Map(refusals, func(r refusal) int64 { return r.id }),
		slice.Map(refusals, func(r refusal) x402.Reason { return r.reason })
}

func itemsOf(payments []duePayment) []Item {
	return slice.Map(payments, func(p duePayment) Item { return p.Item })
}

// attempt tries once to settle payments. Whatever is still open afterwards is due again after a pause.
func (l *lane) attempt(ctx context.Context, payments []duePayment) error {
	err := l.settle(ctx, payments)
	_, pauseErr := l.cfg.DB.Exec(ctx, `
		UPDATE payments SET attempts = attempts + 1,
			due_at = now() + $2::interval * least(2 ^ least(attempts, 20), CASE WHEN status = 'parked' THEN 3600 ELSE 30 END)
		WHERE id IN (SELECT id FROM payments WHERE id = ANY ($1) AND status IN ('pending', 'displaced', 'parked') ORDER BY id FOR UPDATE)`,
		slice.Map(payments, func(p duePayment) int64 { return p.ID }), l.cfg.FollowEvery)
	if pauseErr != nil {
		_ = loop.Sleep(ctx, time.Second) // or they would be sent again at once
	}
	return errors.Join(err, pauseErr)
}

func (l *lane) settle(ctx context.Context, payments []duePayment) error {
	if l.payouts {
		if err := l.signPayouts(ctx, payments); err != nil {
			return err
		}
	}
	// A check costs no gas, and a failure on chain does.
	if needCheck(payments) {
		verdicts, err := l.check(ctx, itemsOf(payments))
		if err != nil {
			return err
		}
		if payments, err = l.sift(ctx, payments, verdicts, false); err != nil || len(payments) == 0 {
			return err
		}
	}
	verdicts, block, err := l.cfg.Settler.Settle(ctx, itemsOf(payments))
	if err != nil {
		return err
	}
	// An outside settler may report a failure and have sent the payment all the same, or fail for reasons of
	// its own. While the token would still take the payment, its outcome is unknown.
	var doubt error
	if i := slices.IndexFunc(verdicts, Verdict.refused); i >= 0 && !l.cfg.Settler.Trusted() {
		said := verdicts[i].Reason
		if verdicts, err = l.check(ctx, itemsOf(payments)); err != nil {
			return err
		}
		if !verdicts[i].refused() {
			doubt = fmt.Errorf("the settler says %s of payment %d, which the token would accept", said, payments[i].ID)
		}
	}
	if err := l.reach(ctx, block); err != nil {
		return err
	}
	_, err = l.sift(ctx, payments, verdicts, true)
	return errors.Join(err, doubt)
}

// needCheck is false if each payment was checked a moment ago, and no two of them draw on one balance.
func needCheck(payments []duePayment) bool {
	payers := slice.Index(payments, func(p duePayment) common.Address { return p.Authorization.From })
	return len(payers) < len(payments) || slices.ContainsFunc(payments, func(p duePayment) bool { return !p.Fresh })
}

// sift closes the payments that were refused and returns those that were not.
func (l *lane) sift(ctx context.Context, payments []duePayment, verdicts []Verdict, sent bool) (accepted []duePayment, err error) {
	if !slices.ContainsFunc(verdicts, Verdict.refused) {
		return payments, nil
	}
	// The token also refuses an authorization that has been carried out, by us or by anyone.
	if err := l.reach(ctx, 0); err != nil {
		return nil, err
	}
	booked := l.bookedNumber()
	var refusals []refusal
	for i, v := range verdicts {
		p, stands := payments[i], true
		switch {
		case !v.refused():
			accepted, stands = append(accepted, p), false
		case v.Reason == x402.TooLate:
			// A payout is signed again. A payment in is ended by expire, which goes by the books' own time.
			stands = sent && !l.payouts
		case v.Reason == x402.NonceUsed:
			// The node that said so may be ahead of the one that the books follow.
			if stands, err = l.treasury.Spent(ctx, p.Authorization.From, p.Authorization.Nonce, booked); err != nil {
				return nil, err
			}
		}
		if stands {
			refusals = append(refusals, refusal{p.ID, v.Reason})
		}
	}
	if l.payouts {
		return accepted, l.park(ctx, refusals)
	}
	return accepted, l.fail(ctx, refusals, sent)
}
