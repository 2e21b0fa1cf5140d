package payments_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/x402"
)

func says(answer object) lie { return func(func() object) object { return answer } }

func TestFacilitatorsWordOnVerifying(t *testing.T) {
	w := withFacilitator(t)
	key := w.node.NewWallet()
	w.outside.lie("/verify", says(object{"isValid": true}))
	w.refused(w.sign(newKey()), x402.InsufficientFunds)
	w.outside.lie("/verify", says(object{"isValid": false, "invalidReason": "payer_screened"}))
	w.refused(w.sign(key), "payer_screened")
	for _, answer := range []object{nil, {"error": "overloaded"}, {"isValid": false, "invalidReason": "unexpected_verify_error"}, {"isValid": false, "invalidReason": "<b>"}} {
		w.outside.lie("/verify", says(answer))
		_, err := w.charge(w.sign(key))
		w.unavailable(err, "payments_unavailable")
	}
	assert.Empty(t, w.list(payments.Filter{}))
}

func TestFacilitatorThatSettlesAndSaysOtherwise(t *testing.T) {
	w := withFacilitator(t)
	w.lead()
	key := w.node.NewWallet()
	for _, answer := range []object{nil, {"success": false, "errorReason": "insufficient_funds"}, {"success": false, "errorReason": "settlement_pending"}} {
		w.outside.lie("/settle", func(honest func() object) object {
			honest()
			return answer
		})
		w.pay(w.sign(key))
	}
	// It does not answer for as long as the buyer waits.
	done := make(chan struct{})
	defer close(done)
	w.outside.lie("/settle", func(honest func() object) object {
		honest()
		<-done
		return nil
	})
	w.pay(w.sign(key))
	assert.Equal(t, funded-4*price, w.holds(key))
	w.reconciles()
}

func TestFacilitatorThatDoesNotSettle(t *testing.T) {
	w := withFacilitator(t)
	w.lead()
	key := w.node.NewWallet()
	success := says(object{"success": true, "transaction": "0x01"})
	tried := func(id int64) {
		w.until("two attempts", func() bool {
			return w.number(`SELECT count(*) FROM payments WHERE id = $1 AND (attempts > 1 OR status <> 'pending')`, id) > 0
		})
	}

	// Neither a false success nor a false refusal ends a payment that the token would take.
	var paid payments.Payment
	for _, tell := range []lie{success, says(object{"success": false, "errorReason": "insufficient_funds"}), says(nil)} {
		undo := w.outside.lie("/settle", tell)
		p := w.sign(key)
		claimed := w.claim(p)
		tried(claimed.ID)
		require.Equal(t, payments.Pending, w.status(claimed))
		undo()
		paid = w.pay(p)
	}

	undo := w.outside.lie("/settle", success)
	require.NoError(t, w.counter.Close(t.Context(), paid.ID, false))
	w.payOutNow(key)
	w.until("the payout", func() bool { return w.payouts() == 1 })
	payout := payments.Payment{ID: w.list(payments.Filter{})[0].ID}
	tried(payout.ID)
	never := w.claim(w.sign(key))
	require.NoError(t, w.node.Dev.Advance(time.Hour))
	w.awaitStatus(never, payments.Failed)
	assert.Equal(t, payments.Pending, w.status(payout))
	undo()
	w.awaitHolding(key, funded-2*price)
	assert.Equal(t, 2, w.number(`SELECT count(*) FROM counter_sales`))
	w.reconciles()
}
