package payments

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/payments/x402"
)

const (
	// maxDue bounds the payments that a lane reads at once.
	maxDue = 2000
	// gatherFor is short beside a block, so that those who come just after a batch has left still make its block.
	gatherFor = 25 * time.Millisecond
	// maxPartFull bounds the attempts under way that are not full, since each costs as much gas as a payment.
	maxPartFull = 3
)

// A lane sends the payments of one direction. It sends at once when idle, and otherwise lets payments gather
// for a moment. Which are under way is known only in memory: after a crash they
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
	if attempts, _ := l.progress(); attempts > 0 {
		if err := loop.Sleep(ctx, gatherFor); err != nil {
			return err
		}
	}
	attempts, underWay := l.progress()
	if attempts >= l.cfg.Settler.Parallel() {
		return nil
	}
	due, err := l.readDue(ctx, underWay)
	if err != nil || len(due) == 0 {
		return err
	}
	// Nobody is waiting on the line for a payout, so it does not bid against dear gas.
	if l.payouts {
		if err := l.cfg.Settler.Ready(ctx); err != nil {
			return fmt.Errorf("payouts are waiting: %w", err)
		}
	}
	items := itemsOf(due)
	for ; len(due) > 0 && attempts < l.cfg.Settler.Parallel(); attempts++ {
		n := l.cfg.Settler.Fit(items)
		if attempts >= maxPartFull && !l.full(items) {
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

func (l *lane) progress() (attempts int, underWay []int64) {
	l.busy.Lock()
	defer l.busy.Unlock()
	return l.attempts, slices.AppendSeq([]int64{}, maps.Keys(l.underWay))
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
	// A displaced payment that bought nothing is not ours to send. Nor is a payout whose money the operator has
	// moved elsewhere: it could not be booked.
	rows, err := database.All[row](ctx, l.cfg.DB, `
		SELECT id, payer, payee, nonce, value, valid_after, valid_before, signature, contract_payer, label,
			NOT $1 AND attempts = 0 AND created_at > now() - interval '5 seconds'
		FROM payments
		WHERE status IN ('pending', 'displaced', 'parked') AND due_at <= now() AND (payout_number IS NOT NULL) = $1
			AND CASE WHEN $1 THEN `+payoutsAllowed+`
				AND value * 0.000001 <= (SELECT balance FROM ledger_accounts WHERE name = 'sending:' || payee)
				ELSE reason = '' END
			AND id NOT IN (SELECT unnest($2::bigint[]))
		ORDER BY id LIMIT $3`, l.payouts, underWay, maxDue)
	return slice.Map(rows, func(r row) duePayment {
		auth := x402.Authorization{
			From: common.HexToAddress(r.Payer), To: common.HexToAddress(r.Payee), Nonce: common.HexToHash(r.Nonce),
			Value: r.Value, ValidAfter: r.ValidAfter, ValidBefore: r.ValidBefore,
		}
		return duePayment{r.ID, Item{x402.Signed{Signature: r.Signature, Authorization: auth}, r.ContractPayer, r.Label}, r.Fresh}
	}), err
}
