package payments_test

import (
	"bytes"
	"crypto/ecdsa"
	"math/big"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/x402"
)

func TestRefusalsCostNobodyAnything(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		w.lead()
		keys := w.wallets(3)
		key, blocked, other := keys[0], keys[1], keys[2]
		w.node.Blacklist(address(blocked), true)
		edited := func(edit func(*x402.Payment)) x402.Payment {
			p := w.sign(key)
			edit(&p)
			return p
		}
		expiring := func(seconds int64) x402.Payment {
			return w.sign(key, func(a *x402.Authorization) { a.ValidBefore += x402.Number(seconds - 600) })
		}
		cancelled := w.sign(key)
		w.cancel(key, cancelled)

		for name, c := range map[string]struct {
			payment x402.Payment
			want    x402.Reason
		}{
			"version 3":      {edited(func(p *x402.Payment) { p.Version = 3 }), x402.InvalidVersion},
			"no offer":       {edited(func(p *x402.Payment) { p.Accepted = nil }), x402.InvalidPayload},
			"other scheme":   {edited(func(p *x402.Payment) { p.Accepted.Scheme = "upto" }), x402.InvalidScheme},
			"other network":  {edited(func(p *x402.Payment) { p.Accepted.Network = x402.Base.ID() }), x402.InvalidNetwork},
			"other token":    {edited(func(p *x402.Payment) { p.Accepted.Asset = x402.Base.Token.Hex() }), x402.InvalidRequirements},
			"other payee":    {w.sign(key, func(a *x402.Authorization) { a.To = address(other) }), x402.WrongRecipient},
			"treasury":       {w.sign(w.cfg.Treasury), x402.WrongRecipient},
			"short":          {w.sign(key, worth(price-1)), x402.WrongValue},
			"over":           {w.sign(key, worth(price+1)), x402.WrongValue},
			"short in v1":    {inV1(w.sign(key, worth(price-1))), x402.WrongValueV1},
			"early":          {w.sign(key, func(a *x402.Authorization) { a.ValidAfter = a.ValidBefore - 1 }), x402.TooEarly},
			"expired":        {expiring(-60), x402.TooLate},
			"never expiring": {expiring(1 << 50), x402.TooLate},
			"unfunded":       {w.sign(newKey()), x402.InsufficientFunds},
			"blocked":        {w.sign(blocked), x402.ChainRefused},
			"cancelled":      {cancelled, x402.NonceUsed},
			"other signer":   {w.sign(other, func(a *x402.Authorization) { a.From = address(key) }), x402.BadSignature},
			"altered":        {edited(func(p *x402.Payment) { p.Payload.Authorization.ValidBefore++ }), x402.BadSignature},
			"cut signature":  {edited(func(p *x402.Payment) { p.Payload.Signature = p.Payload.Signature[:64] }), x402.BadSignature},
			"huge signature": {edited(func(p *x402.Payment) { p.Payload.Signature = make([]byte, 3000) }), x402.BadSignature},
			"mainnet domain": {edited(func(p *x402.Payment) { p.Payload, _ = p.Payload.Authorization.Sign(x402.Base, key) }), x402.BadSignature},
			"high s": {edited(func(p *x402.Payment) {
				sig := p.Payload.Signature
				new(big.Int).Sub(crypto.S256().Params().N, new(big.Int).SetBytes(sig[32:64])).FillBytes(sig[32:64])
				sig[64] = 27 + 28 - sig[64]
			}), x402.BadSignature},
			"undeployed wallet": {edited(func(p *x402.Payment) {
				p.Payload.Signature = append(p.Payload.Signature, bytes.Repeat([]byte{0x64, 0x92}, 16)...)
			}), x402.UndeployedWallet},
		} {
			t.Log(name)
			w.refused(c.payment, c.want)
		}
		w.node.Pause(true)
		w.refused(w.sign(key), x402.ChainRefused)

		assert.Empty(t, w.list(payments.Filter{}))
		assert.Equal(t, funded, w.holds(key))
		assert.Zero(t, w.sent())
		if w.outside != nil {
			assert.Zero(t, w.outside.requests.Load(), "junk must not use up the facilitator's quota")
		}
	})
}

func TestSignaturesOfKeysAndContracts(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		w.lead()
		key := w.node.NewWallet()
		bare := w.sign(key)
		bare.Payload.Signature[64] -= 27
		w.pay(bare)
		assert.Equal(t, funded-price, w.holds(key))

		wallet := w.node.DeployWallet(address(key))
		fromWallet := func(a *x402.Authorization) { a.From = wallet }
		w.pay(w.sign(key, fromWallet))
		long := w.sign(key, fromWallet)
		long.Payload.Signature = append(long.Payload.Signature, bytes.Repeat([]byte{7}, 900)...)
		w.pay(long)

		w.refused(w.sign(newKey(), fromWallet), x402.BadSignature)
		bare = w.sign(key, fromWallet)
		bare.Payload.Signature[64] -= 27
		w.refused(bare, x402.BadSignature) // a contract's signature is never mended
		w.node.BurnGas(wallet, true)
		w.refused(w.sign(key, fromWallet), x402.BadSignature)

		assert.EqualValues(t, funded-2*price, w.node.Balance(wallet))
		assert.Equal(t, 3, w.sent())
		w.reconciles()
	})
}

func TestOneBadPaymentFailsAlone(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		keys := w.wallets(6)
		burner := w.node.DeployWallet(address(keys[0]))
		signed := slice.Map(keys, func(key *ecdsa.PrivateKey) x402.Payment { return w.sign(key) })
		signed[0] = w.sign(keys[0], func(a *x402.Authorization) { a.From = burner })
		for _, p := range signed {
			require.Equal(t, payments.Pending, w.claim(p).Status)
		}
		w.node.BurnGas(burner, true)
		w.node.Transfer(keys[2], common.Address{1}, funded)
		w.cancel(keys[4], signed[4])
		// However slow the test is, they count as just checked, and so reach the chain.
		w.exec(`UPDATE payments SET created_at = now() + interval '1 hour'`)
		w.lead()

		w.refused(signed[0], x402.BadSignature)
		w.refused(signed[2], x402.InsufficientFunds)
		w.refused(signed[4], x402.NonceUsed)
		hashes := []string{w.pay(signed[1]).TxHash, w.pay(signed[3]).TxHash, w.pay(signed[5]).TxHash}
		if w.outside == nil {
			assert.Len(t, slices.Compact(hashes), 1, "they share a transaction")
		}
		assert.Equal(t, 3, w.number(`SELECT count(*) FROM counter_sales`))
		wasted, err := w.Wasted(t.Context(), time.Hour)
		require.NoError(t, err)
		assert.Equal(t, 3, wasted)
		w.reconciles()
	})
}

func TestOneBalancePromisedTwiceWastesNoGas(t *testing.T) {
	w := withRelay(t)
	key := w.node.NewWallet()
	w.node.Transfer(key, common.Address{1}, funded-price)
	first, second := w.sign(key), w.sign(key)
	w.claim(first)
	w.claim(second)
	w.exec(`UPDATE payments SET created_at = now() + interval '1 hour'`)
	w.lead()
	w.pay(first)
	w.refused(second, x402.InsufficientFunds)
	wasted, err := w.Wasted(t.Context(), time.Hour)
	require.NoError(t, err)
	assert.Zero(t, wasted)
}

func TestAuthorizationsSpentBehindOurBack(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		keys := w.wallets(2)
		key, stranger := keys[0], keys[1]
		frontRun, diverted, shrunk, unseen := w.sign(key), w.sign(key), w.sign(key), w.sign(key)
		for _, p := range []x402.Payment{frontRun, diverted, shrunk} {
			w.claim(p)
		}
		sameNonce := func(p x402.Payment) change {
			return func(a *x402.Authorization) { a.Nonce = p.Payload.Authorization.Nonce }
		}
		receipt := w.submit(stranger, frontRun)
		w.submit(key, w.sign(key, sameNonce(diverted), func(a *x402.Authorization) { a.To = address(stranger) }))
		w.submit(key, w.sign(key, sameNonce(shrunk), worth(1)))
		w.submit(stranger, unseen)
		w.exec(`UPDATE payments SET created_at = now() - interval '1 minute'`)
		w.lead()

		assert.Equal(t, receipt.TxHash.Hex(), w.pay(frontRun).TxHash)
		w.refused(diverted, x402.NonceUsed)
		w.refused(shrunk, x402.NonceUsed)
		w.refused(unseen, x402.NonceUsed)
		w.reconciles()
		assert.Equal(t, 1, w.number(`SELECT count(*) FROM counter_sales`))
		assert.Equal(t, price+1, w.booked(ledger.Unattributed))
		assert.Zero(t, w.sent())
		wasted, err := w.Wasted(t.Context(), time.Hour)
		require.NoError(t, err)
		assert.Zero(t, wasted)
	})
}

func TestArrivalBetweenCheckAndClaimIsOwedBack(t *testing.T) {
	w := withRelay(t)
	w.lead()
	key := w.node.NewWallet()
	p := w.sign(key)
	// Claims wait for this lock, and booking does not.
	tx, err := w.db.Begin(t.Context())
	require.NoError(t, err)
	defer tx.Rollback(t.Context()) //nolint:errcheck // only for a test that has failed
	_, err = tx.Exec(t.Context(), `ALTER SEQUENCE payments_id_seq CACHE 1`)
	require.NoError(t, err)
	outcome := make(chan error, 1)
	go func() {
		_, err := w.charge(p)
		outcome <- err
	}()
	w.until("the claim to wait", func() bool {
		return w.number(`SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'payments_id_seq'::regclass
			AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`) > 0
	})
	w.submit(key, p)
	w.until("the stray", func() bool { return w.booked(ledger.Unattributed) == price })
	require.NoError(t, tx.Rollback(t.Context()))

	require.ErrorContains(t, <-outcome, string(x402.NonceUsed))
	assert.Equal(t, price, w.owed(key))
	assert.Zero(t, w.booked(ledger.Unattributed))
	w.reconciles()
}

func TestWhatBoughtNothingIsOwedBack(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		keys := w.wallets(3)
		late, generous, twice := keys[0], keys[1], keys[2]
		p := w.sign(late)
		failed := w.claim(p)
		w.node.Blacklist(address(late), true)
		w.lead()
		w.refused(p, x402.ChainRefused)
		w.node.Blacklist(address(late), false)
		w.submit(late, p)
		w.awaitStatus(failed, payments.Returned)
		assert.Equal(t, price, w.owed(late))

		w.pay(inV1(w.sign(generous, worth(price+123))))
		assert.Equal(t, 123, w.owed(generous))

		p, again := w.sign(twice), purchase()
		again.Item = alreadyOwned
		declined, err := w.Charge(t.Context(), p, again)
		require.NoError(t, err)
		require.True(t, declined.Declined())
		w.rounds()
		assert.Equal(t, funded, w.holds(twice), "a declined payment is never sent")
		w.submit(twice, p)
		w.awaitStatus(declined, payments.Returned)
		assert.Equal(t, price, w.owed(twice))

		assert.Equal(t, 1, w.number(`SELECT count(*) FROM counter_sales`))
		w.reconciles()
	})
}

func TestUnknownOutcome(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		w.cfg.Patience = 100 * time.Millisecond
		w.open()
		key := w.node.NewWallet()
		p := w.sign(key)
		w.node.Dev.Hold()
		stop := w.lead()
		slow, err := w.charge(p)
		require.NoError(t, err)
		require.Equal(t, payments.Pending, slow.Status)
		stats, err := w.Stats(t.Context())
		require.NoError(t, err)
		assert.EqualValues(t, 1, stats.Pending)
		assert.Positive(t, stats.OldestPending)
		assert.Equal(t, w.outside == nil, stats.RelayerETH != nil && stats.RelayerETH.IsPositive())

		// The leader dies with the transaction in the pool, and the next one picks up.
		w.until("the transaction", func() bool {
			n, err := w.node.Client.PendingNonceAt(t.Context(), address(w.sender))
			return err == nil && n > 0
		})
		stop()
		w.node.Dev.Release()
		w.open()
		stop = w.lead()
		w.awaitStatus(slow, payments.Paid)
		assert.Equal(t, slow.ID, w.pay(p).ID)
		stop()

		p = w.sign(key)
		never := w.claim(p)
		w.node.Dev.DropPending()
		require.NoError(t, w.node.Dev.Advance(time.Hour))
		w.lead()
		w.awaitStatus(never, payments.Failed)
		w.refused(p, x402.TooLate)
		assert.Equal(t, funded-price, w.holds(key))
		w.reconciles()
	})
}

func TestTwoServicesOnOneDatabase(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		one := w.Service
		stopOne := w.lead()
		w.rounds() // so the first is the leader
		w.open()
		w.lead()
		key := w.node.NewWallet()
		signed := []x402.Payment{w.sign(key), w.sign(key), w.sign(key)}
		var wg sync.WaitGroup
		for i := range 24 {
			wg.Go(func() {
				paid, err := []*payments.Service{one, w.Service}[i%2].Charge(t.Context(), signed[i%3], purchase())
				assert.NoError(t, err)
				assert.Equal(t, payments.Paid, paid.Status)
			})
		}
		wg.Wait()
		assert.Equal(t, 3, w.number(`SELECT count(*) FROM counter_sales`))
		assert.Equal(t, funded-3*price, w.holds(key))

		bystander := purchase()
		bystander.Proofs = []string{"a guess"}
		_, err := w.Charge(t.Context(), inV1(signed[0]), bystander)
		require.ErrorIs(t, err, payments.ErrRepeated)

		stopOne()
		w.owe(key)
		w.payOutNow(key)
		w.awaitHolding(key, funded-3*price)
		w.reconciles()
	})
}

func TestBooksBelongToOneTreasuryAndChain(t *testing.T) {
	w := withRelay(t)
	for want, edit := range map[string]func(*payments.Config){
		"keeps the books of treasury": func(c *payments.Config) { c.Treasury = newKey() },
		"is chain 84532, not 8453":    func(c *payments.Config) { c.Network = x402.Base },
		"does not sign as":            func(c *payments.Config) { c.Network.TokenName = x402.Base.TokenName },
	} {
		cfg := w.cfg
		edit(&cfg)
		_, err := payments.New(t.Context(), cfg)
		assert.ErrorContains(t, err, want)
	}
}
