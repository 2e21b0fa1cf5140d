package payments_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/x402"
)

func TestPayoutsAreNettedAtTheThresholdOrTheInterval(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		w.cfg.PayoutThreshold = ledger.FromMillionths(3 * price)
		w.open()
		w.lead()
		keys := w.wallets(2)
		regular, casual := keys[0], keys[1]
		w.owe(casual)
		w.owe(regular)
		w.owe(regular)
		w.rounds()
		require.Zero(t, w.payouts())

		w.owe(regular)
		w.awaitHolding(regular, funded)
		w.rounds()
		assert.Equal(t, price, w.owed(casual))
		entries := w.list(payments.Filter{Wallet: strings.ToLower(address(regular).Hex())})
		assert.Equal(t, []string{"out 0.06 paid ", "in 0.02 paid go", "in 0.02 paid go", "in 0.02 paid go"},
			slice.Map(entries, func(e payments.Entry) string {
				assert.Len(t, e.TxHash, 66)
				return strings.Join([]string{e.Direction, e.Amount.String(), string(e.Status), e.Label}, " ")
			}))
		assert.Equal(t, entries[2:3], w.list(payments.Filter{Wallet: address(regular).Hex(), Before: entries[1].ID, Limit: 1}))

		w.exec(`UPDATE deployment SET last_payout_at = now() - interval '1 hour'`)
		w.awaitHolding(casual, funded)
		assert.Equal(t, 2, w.payouts())
		w.reconciles()
	})
}

func TestPayOutNowWaitsForFinalityAndPausesAlone(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		w.lead()
		key := w.node.NewWallet()
		w.node.Dev.PinSafe()
		w.owe(key)
		w.payOutNow(key)
		w.rounds()
		require.Zero(t, w.payouts(), "the payment behind it is not final")

		require.NoError(t, ledger.PausePayouts(t.Context(), w.db, "audit"))
		w.node.Dev.UnpinSafe()
		w.rounds()
		require.Zero(t, w.payouts(), "payouts are paused")

		require.NoError(t, ledger.PausePayouts(t.Context(), w.db, ""))
		w.awaitHolding(key, funded)
		w.owe(key)
		w.rounds()
		assert.Equal(t, 1, w.payouts(), "a request counts once")
		w.reconciles()
	})
}

func TestLaterPaymentsDoNotHoldUpWhatIsFinal(t *testing.T) {
	w := withRelay(t)
	w.lead()
	key := w.node.NewWallet()
	w.owe(key)
	w.node.Dev.PinSafe()
	w.owe(key)
	w.rounds()
	w.exec(`UPDATE deployment SET last_payout_at = now() - interval '1 hour'`)
	w.awaitHolding(key, funded-price)
	assert.Equal(t, price, w.owed(key))
}

func TestBlacklistedPayeeHoldsUpNobody(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		w.lead()
		keys := w.wallets(2)
		blocked, other := keys[0], keys[1]
		w.owe(blocked)
		w.owe(other)
		w.node.Blacklist(address(blocked), true)
		w.rounds()
		before := w.sent()
		w.exec(`UPDATE deployment SET last_payout_at = now() - interval '1 hour'`)
		w.awaitHolding(other, funded)

		onlyParked := payments.Filter{Statuses: []payments.Status{payments.Parked}}
		w.until("the payout to be parked", func() bool { return len(w.list(onlyParked)) > 0 })
		parked := w.list(onlyParked)
		require.Len(t, parked, 1)
		assert.Equal(t, address(blocked).Hex(), parked[0].Wallet)
		assert.Equal(t, x402.ChainRefused, parked[0].Reason)
		w.rounds()
		assert.Equal(t, before+1, w.sent(), "trying again costs no gas")
		stats, err := w.Stats(t.Context())
		require.NoError(t, err)
		assert.EqualValues(t, 1, stats.Parked)

		w.node.Blacklist(address(blocked), false)
		w.exec(`UPDATE payments SET due_at = now()`)
		w.awaitHolding(blocked, funded)
		w.reconciles()
		assert.Empty(t, w.list(onlyParked))
	})
}

func TestAPayoutIsNeverSentWithoutItsMoney(t *testing.T) {
	w := withRelay(t)
	stop := w.lead()
	key := w.node.NewWallet()
	w.owe(key)
	w.node.Blacklist(address(key), true)
	w.payOutNow(key)
	w.until("the payout to be parked", func() bool { return w.list(payments.Filter{})[0].Status == payments.Parked })
	stop()
	require.NoError(t, pgx.BeginFunc(t.Context(), w.db, func(tx pgx.Tx) error {
		return ledger.Post(t.Context(), tx, ledger.Transfer{
			Key: "by hand", Kind: ledger.KindCorrection, Amount: ledger.FromMillionths(price),
			Source: ledger.Sending(address(key).Hex()), Destination: ledger.Unattributed,
		})
	}))
	w.node.Blacklist(address(key), false)
	w.exec(`UPDATE payments SET due_at = now()`)
	w.lead()
	other := w.node.NewWallet()
	w.owe(other)
	w.payOutNow(other)
	w.awaitHolding(other, funded)
	assert.Equal(t, funded-price, w.holds(key))
	w.reconciles()
}

func TestOnlyAnUnknownOutflowPausesPayouts(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		w.lead()
		keys := w.wallets(2)
		key, stranger := keys[0], keys[1]
		w.node.Transfer(stranger, w.PayTo(), 5)
		w.node.Transfer(stranger, w.PayTo(), 0)
		w.callToken(stranger, usdc.PackTransferFrom(w.PayTo(), address(stranger), new(big.Int)))
		w.owe(key)
		w.payOutNow(key)
		w.awaitHolding(key, funded)
		w.reconciles()
		assert.Equal(t, 5, w.booked(ledger.Unattributed))

		w.owe(key)
		w.node.FundGas(w.PayTo())
		w.node.Transfer(w.cfg.Treasury, address(stranger), 1)
		w.awaitBooks()
		w.payOutNow(key)
		w.rounds()
		assert.Equal(t, -1, w.booked(ledger.Suspense))
		assert.Equal(t, price, w.owed(key))
	})
}

func TestBadWalletsAndStatusesAreNamed(t *testing.T) {
	w := withRelay(t)
	_, err := w.List(t.Context(), payments.Filter{Wallet: "0x12"})
	assert.Equal(t, "invalid_wallet", fault.Code(err))
	_, err = w.List(t.Context(), payments.Filter{Statuses: []payments.Status{"settled"}})
	assert.Equal(t, "unknown_status", fault.Code(err))
	for _, wallet := range []string{"me", w.PayTo().Hex()} {
		err = pgx.BeginFunc(t.Context(), w.db, func(tx pgx.Tx) error { return payments.PayOutNow(t.Context(), tx, wallet) })
		assert.Equal(t, "invalid_wallet", fault.Code(err))
	}
}
