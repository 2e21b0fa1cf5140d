package payments

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/payments/x402"
)

// maxDue bounds the payments that a lane reads at once.
const maxDue = 2000

// A lane sends the payments of one direction. It sends at once when idle, and otherwise lets payments gather
// until an attempt ends or they fill a batch. Which are under way is known only in memory: after a crash they
// are checked and sent again.
type lane struct {
	*follower
	payouts bool
	wake    chan struct{}
	wg      sync.WaitGroup

	busy     sync.Mutex
	underWay map[int64]bool
	attempts int
}

type duePayment struct {
	ID int64
	Item
	// Fresh means that it was checked a moment ago and has not been tried.
	Fresh bool
}

func newLane(f *follower, payouts bool) *lane {
	return &lane{follower: f, payouts: payouts, underWay: map[int64]bool{}}
}

func (l *lane) run(ctx context.Context) {
	topic := dueTopic
	if l.payouts {
		topic = payoutTopic
	}
	wake, cancel := l.cfg.Hub.Subscribe(topic)
	defer cancel()
	defer l.wg.Wait()
	l.wake = wake
	loop.Every(ctx, l.cfg.Log, "send payments", l.cfg.FollowEvery, wake, l.dispatch)
}

func (l *lane) dispatch(ctx context.Context) error {
	l.busy.Lock()
	attempts, underWay := l.attempts, slices.AppendSeq([]int64{}, maps.Keys(l.underWay))
	l.busy.Unlock()
	if attempts >= l.cfg.Settler.Parallel() {
		return nil
	}
	due, err := l.readDue(ctx, underWay)
	if err != nil {
		return err
	}
	items := database.Column(due, func(d duePayment) Item { return d.Item })
	for ; len(due) > 0 && attempts < l.cfg.Settler.Parallel(); attempts++ {
		n := l.cfg.Settler.Fit(items)
		if attempts > 0 && !l.full(items) {
			break
		}
		some := due[:n]
		due, items = due[n:], items[n:]
		l.mark(some, true)
		l.wg.Go(func() {
			if err := l.attempt(ctx, some); err != nil && ctx.Err() == nil {
				l.cfg.Log.Warn("an attempt to settle has no outcome and will be made again", "payments", len(some), "error", err)
			}
			l.mark(some, false)
			loop.Signal(l.wake)
		})
	}
	return nil
}

// full reports whether one more item would not fit into the same attempt.
func (l *lane) full(items []Item) bool {
	return l.cfg.Settler.Fit(append(slices.Clip(items), Item{})) <= len(items)
}

func (l *lane) mark(payments []duePayment, underWay bool) {
	l.busy.Lock()
	defer l.busy.Unlock()
	for _, p := range payments {
		if l.underWay[p.ID] = true; !underWay {
			delete(l.underWay, p.ID)
		}
	}
	if underWay {
		l.attempts++
	} else {
		l.attempts--
	}
}

func (l *lane) readDue(ctx context.Context, underWay []int64) ([]duePayment, error) {
	type row struct {
		ID                             int64
		Payer, Payee, Nonce            string
		Value, ValidAfter, ValidBefore x402.Number
		Signature                      []byte
		ContractPayer                  bool
		Label                          string
		Fresh                          bool
	}
	// A displaced payment that bought nothing is not ours to send.
	rows, err := database.All[row](ctx, l.cfg.DB, `
		SELECT id, payer, payee, nonce, value, valid_after, valid_before, signature, contract_payer, label,
			NOT $1 AND attempts = 0 AND created_at > now() - interval '5 seconds'
		FROM payments
		WHERE status IN ('pending', 'displaced', 'parked') AND due_at <= now() AND (payout_number IS NOT NULL) = $1
			AND CASE WHEN $1 THEN `+payoutsAllowed+` ELSE reason = '' END
			AND id NOT IN (SELECT unnest($2::bigint[]))
		ORDER BY id LIMIT $3`, l.payouts, underWay, maxDue)
	return database.Column(rows, func(r row) duePayment {
		auth := x402.Authorization{
			From: common.HexToAddress(r.Payer), To: common.HexToAddress(r.Payee), Nonce: common.HexToHash(r.Nonce),
			Value: r.Value, ValidAfter: r.ValidAfter, ValidBefore: r.ValidBefore,
		}
		return duePayment{r.ID, Item{x402.Signed{Signature: r.Signature, Authorization: auth}, r.ContractPayer, r.Label}, r.Fresh}
	}), err
}

// attempt tries once to settle payments. Whatever is still open afterwards is due again after a pause.
func (l *lane) attempt(ctx context.Context, payments []duePayment) error {
	err := l.settle(ctx, payments)
	_, pauseErr := l.cfg.DB.Exec(ctx, `
		UPDATE payments SET attempts = attempts + 1,
			due_at = now() + $2::interval * least(2 ^ least(attempts, 20), CASE WHEN status = 'parked' THEN 3600 ELSE 30 END)
		WHERE id = ANY ($1) AND status IN ('pending', 'displaced', 'parked')`,
		database.Column(payments, func(p duePayment) int64 { return p.ID }), l.cfg.FollowEvery)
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
	itemsOf := func(payments []duePayment) []Item {
		return database.Column(payments, func(p duePayment) Item { return p.Item })
	}
	// A check costs no gas, and a failure on chain does.
	if slices.ContainsFunc(payments, func(p duePayment) bool { return !p.Fresh }) {
		verdicts, err := l.cfg.Settler.Check(ctx, itemsOf(payments))
		if err != nil {
			return err
		}
		if payments, err = l.sift(ctx, payments, verdicts); err != nil || len(payments) == 0 {
			return err
		}
	}
	verdicts, block, err := l.cfg.Settler.Settle(ctx, itemsOf(payments))
	if err != nil {
		return err
	}
	if err := l.reach(ctx, block); err != nil {
		return err
	}
	_, err = l.sift(ctx, payments, verdicts)
	return err
}

// sift closes the payments that were refused and returns the others.
func (l *lane) sift(ctx context.Context, payments []duePayment, verdicts []Verdict) (accepted []duePayment, err error) {
	var ids []int64
	var reasons []x402.Reason
	for i, v := range verdicts {
		if v.Reason == "" {
			accepted = append(accepted, payments[i])
		} else {
			ids, reasons = append(ids, payments[i].ID), append(reasons, v.Reason)
		}
	}
	if len(ids) == 0 {
		return accepted, nil
	}
	// The token also refuses an authorization that has been carried out, by us or by anyone.
	if err := l.reach(ctx, 0); err != nil {
		return nil, err
	}
	if l.payouts {
		return accepted, l.park(ctx, ids, reasons)
	}
	return accepted, l.fail(ctx, ids, reasons)
}
