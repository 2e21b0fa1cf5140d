package payments_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
)

// fork marks the head, and returns what replaces every block since by empty ones.
func (w *world) fork() (reorganise func()) {
	w.node.Dev.PinSafe()
	at := w.head()
	return func() {
		w.node.Dev.Hold()
		defer w.node.Dev.Release()
		require.NoError(w.t, w.node.Dev.Reorg(int(w.head()-at)))
	}
}

func TestReorganisedPaymentsAndPayoutsAreSentAgain(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		w.lead()
		keys := w.wallets(3)
		payer, winner, stranger := keys[0], keys[1], keys[2]
		w.owe(winner)
		reorganise := w.fork()
		w.payOutNow(winner)
		w.awaitHolding(winner, funded)
		w.pay(inV1(w.sign(payer, worth(price+7))))
		w.node.Transfer(stranger, w.PayTo(), 5)
		w.awaitBooks()

		reorganise()
		w.awaitHolding(winner, funded)
		w.awaitHolding(payer, funded-price-7)
		w.reconciles()
		assert.Equal(t, 3, w.number(`SELECT count(*) FROM ledger_transfers WHERE kind = 'reversal'`))
		assert.Len(t, w.list(payments.Filter{Statuses: []payments.Status{payments.Paid}}), 3)
		assert.Equal(t, 1, w.number(`SELECT count(*) FROM counter_sales`), "it is delivered once")
		assert.Equal(t, 7, w.owed(payer), "and refunded once")
		assert.Zero(t, w.booked(ledger.Unattributed))
		assert.Zero(t, w.booked(ledger.Suspense))
	})
}

func TestPaymentsRemovedForGood(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		stop := w.lead()
		keys := w.wallets(3)
		reorganise := w.fork()
		played, unused, refunded := w.pay(w.sign(keys[0])), w.pay(w.sign(keys[1])), w.pay(w.sign(keys[2]))
		require.NoError(t, w.counter.Close(t.Context(), played.ID, true))
		require.NoError(t, w.counter.Close(t.Context(), refunded.ID, false))
		w.payOutNow(keys[2])
		stop()

		reorganise()
		for _, key := range keys {
			w.node.Transfer(key, address(newKey()), funded)
		}
		w.node.Dev.UnpinSafe()
		w.lead()
		w.awaitStatus(refunded, payments.Displaced)
		w.rounds()
		require.Zero(t, w.payouts(), "a refund of a displaced payment waits")

		require.NoError(t, w.node.Dev.Advance(time.Hour))
		for _, p := range []payments.Payment{played, unused, refunded} {
			w.awaitStatus(p, payments.Lost)
		}
		w.rounds()
		books, err := ledger.Summarize(t.Context(), w.db)
		require.NoError(t, err)
		assert.Equal(t, "0.02", books.Losses.String(), "only what was played is the operator's loss")
		assert.Equal(t, "0", books.Liabilities.String())
		assert.Equal(t, "0", books.Displaced.String())
		assert.Zero(t, w.number(`SELECT count(*) FROM counter_sales`))
		assert.Zero(t, w.payouts())
		w.reconciles()
	})
}
