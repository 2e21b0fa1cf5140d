package server_test

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/payments/x402"
)

// Each subtest here is named for a fault that x402 servers have had in the field.

func TestPaywallAgainstReplays(t *testing.T) {
	b := newBooth(t, func(c *server.Config) { c.Payments.Patience = time.Minute })
	other := b.Another()

	oneSeat := func(t *testing.T, b booth, key *ecdsa.PrivateKey, answers []testarcade.Answer) {
		served := 0
		for _, answer := range answers {
			if answer.Status == http.StatusCreated {
				served++
				continue
			}
			b.is(answer, http.StatusConflict, "code", "payment_repeated")
			assert.NotContains(t, answer.Body, "/api/play/")
		}
		assert.Equal(t, 1, served)
		b.bought(key, 1)
	}
	b.run("one header bought many calls", func(t *testing.T, b booth) {
		for _, gateways := range [][]*testarcade.Arcade{{b.Arcade}, {b.Arcade, other}} {
			key := b.Node.NewWallet()
			p := b.Payment(key, boothPrice)
			answers := b.atOnce(20, func(i int) (testarcade.Answer, error) {
				return gateways[i%len(gateways)].Try(boothJoin, boothHouseGo, x402.HeaderPayment, x402.EncodeHeader(p))
			})
			oneSeat(t, b, key, append(answers, b.pay(boothHouseGo, p)))
		}
	})
	b.run("reordered JSON got through the replay key", func(t *testing.T, b booth) {
		key := b.Node.NewWallet()
		p := b.Payment(key, boothPrice)
		usual, _ := json.Marshal(p)
		var fields map[string]any
		require.NoError(t, json.Unmarshal(usual, &fields))
		sorted, _ := json.MarshalIndent(fields, "", " ")
		old, _ := json.Marshal(b.v1(p))
		nonce := p.Payload.Authorization.Nonce.Hex()[2:]
		forms := [][]byte{usual, sorted, old, bytes.Replace(usual, []byte(nonce), []byte(strings.ToUpper(nonce)), 1)}
		oneSeat(t, b, key, b.atOnce(20, func(i int) (testarcade.Answer, error) {
			return []*testarcade.Arcade{b.Arcade, other}[i/10].Try(boothJoin, boothHouseGo, x402.HeaderPayment, base64.StdEncoding.EncodeToString(forms[i%4]))
		}))
	})
	b.run("a replayed header revealed a secret", func(t *testing.T, b booth) {
		_, owner := b.register("owner")
		_, stranger := b.register("stranger")
		retry := []string{"Idempotency-Key", rand.Text()}
		for _, proof := range [][]string{owner, retry} {
			key := b.Node.NewWallet()
			p := b.Payment(key, boothPrice)
			first := b.is(b.pay(boothHouseGo, p, proof...), http.StatusCreated)
			for _, wrong := range [][]string{nil, stranger, {"Idempotency-Key", rand.Text()}} {
				again := b.is(b.pay(boothHouseGo, p, wrong...), http.StatusConflict, "code", "payment_repeated")
				assert.NotContains(t, fmt.Sprint(again), "/api/play/")
			}
			again := b.is(booth{other, t}.pay(boothHouseGo, p, proof...), http.StatusCreated, "play_url", first.String("play_url"))
			assert.Equal(t, b.receipt(first), b.receipt(again))
			assert.NotContains(t, first.JSON, "token")
			b.bought(key, 1)
		}
	})
	b.run("the caller's retry signed a new nonce", func(t *testing.T, b booth) {
		key, retry := b.Node.NewWallet(), []string{"Idempotency-Key", rand.Text()}
		url := b.is(b.pay(boothQueueGo, b.Payment(key, boothPrice), retry...), http.StatusAccepted, "status", "queued").String("play_url")
		spare := b.Payment(key, boothPrice)
		bare := b.is(b.pay(boothQueueGo, spare), http.StatusOK, "status", "already_queued", "play_url", nil)
		assert.Empty(t, bare.Header.Get(x402.HeaderReceipt))
		b.is(b.pay(boothQueueGo, b.Payment(key, boothPrice), retry...), http.StatusOK, "status", "already_queued", "play_url", url)
		b.bought(key, 1)

		b.is(b.Do("DELETE "+url, ""), http.StatusOK)
		b.is(b.pay(boothQueueGo, spare), http.StatusConflict, "code", "payment_repeated")
		b.AwaitUSDC(testarcade.Address(key), "100")
	})
	b.run("someone else submitted the authorization first", func(_ *testing.T, b booth) {
		key := b.Node.NewWallet()
		p := b.Payment(key, boothPrice)
		b.submit(key, p.Payload)
		b.is(b.pay(boothHouseGo, p), http.StatusPaymentRequired, "code", string(x402.NonceUsed))
		require.Zero(b.t, b.count(`seats WHERE wallet = $1`, testarcade.Address(key).Hex()))
	})
	b.run("payments shared one transaction hash, and parallel settles one relayer nonce", func(t *testing.T, b booth) {
		key := b.Node.NewWallet()
		var headers [][]string
		for i := range 8 {
			_, auth := b.register(fmt.Sprint("parallel ", i))
			headers = append(headers, append(auth, x402.HeaderPayment, x402.EncodeHeader(b.Payment(key, boothPrice))))
		}
		// With mining held, all that come after the first transaction share the next.
		b.Node.Dev.Hold()
		var waits []func() testarcade.Answer
		for i, h := range headers {
			waits = append(waits, booth{[]*testarcade.Arcade{b.Arcade, other}[i%2], t}.later(boothJoin, boothHouseGo, h...))
		}
		b.Eventually("every claim", func() bool { return b.count(`seats WHERE wallet = $1`, testarcade.Address(key).Hex()) == 8 })
		b.Node.Dev.Release()
		hashes, urls := map[string]bool{}, map[string]bool{}
		for _, wait := range waits {
			answer := b.is(wait(), http.StatusCreated)
			hashes[b.receipt(answer).Transaction], urls[answer.String("play_url")] = true, true
		}
		assert.Less(t, len(hashes), 8)
		assert.Len(t, urls, 8)
		b.bought(key, 8)
	})
	b.Reconcile()
}

func TestPaywallWhenTheOutcomeIsUnknown(t *testing.T) {
	b := newBooth(t, func(c *server.Config) { c.Payments.Patience = 100 * time.Millisecond })
	patient := booth{b.Another(func(c *server.Config) { c.Payments.Patience = time.Minute }), t}
	statuses := func(b booth, key *ecdsa.PrivateKey, status string) int {
		return b.count(`seats WHERE wallet = $1 AND status = $2`, testarcade.Address(key).Hex(), status)
	}
	b.run("settle timed out, 402 was sent and the agent paid again", func(t *testing.T, b booth) {
		key, retry := b.Node.NewWallet(), []string{"Idempotency-Key", rand.Text()}
		p := b.Payment(key, boothPrice)
		b.Node.Dev.Hold()
		defer b.Node.Dev.Release()
		first := b.is(b.pay(boothHouseGo, p, retry...), http.StatusAccepted, "status", "paying")
		assert.Empty(t, first.Header.Get(x402.HeaderChallenge)+first.Header.Get(x402.HeaderReceipt))
		url := first.String("play_url")
		b.is(b.pay(boothHouseGo, p, retry...), http.StatusAccepted, "status", "paying", "play_url", url)
		b.is(b.pay(boothHouseGo, p), http.StatusConflict, "code", "payment_repeated")
		b.is(b.pay(boothHouseGo, b.Payment(key, boothPrice)), http.StatusOK, "status", "already_queued")
		b.get(url, "status", "paying", "your_turn", false, "game_over", false)
		b.is(b.Do("DELETE "+url, ""), http.StatusConflict, "code", "still_paying")
		b.is(b.Do("POST "+url, `{"move": "D4"}`), http.StatusConflict, "code", "not_matched")

		b.Node.Dev.Release()
		b.get(url+"?wait=60", "status", "matched")
		b.bought(key, 1)
	})
	b.run("served first, and then settlement failed", func(t *testing.T, b booth) {
		key := b.Node.NewWallet()
		rival := patient.is(patient.pay(boothQueueGo, b.Payment(b.Node.NewWallet(), boothPrice)), http.StatusAccepted).String("play_url")
		b.Node.Dev.Hold()
		defer b.Node.Dev.Release()
		url := b.is(b.pay(boothQueueGo, b.Payment(key, boothPrice)), http.StatusAccepted, "status", "paying").String("play_url")
		b.get(url, "status", "paying")
		b.get(rival, "status", "queued")

		require.NoError(t, b.Node.Dev.Advance(10*time.Minute))
		b.Node.Dev.Release()
		b.get(url+"?wait=60", "status", "cancelled", "reason", "payment_failed", "game_over", true)
		b.bought(key, 0)
		b.is(b.Do("DELETE "+rival, ""), http.StatusOK, "status", "cancelled")
	})
	b.run("one bad payment fails alone", func(t *testing.T, b booth) {
		// A wallet signs for all that it holds twice over, and each payment is good by itself.
		poor, rich := b.Node.NewWallet(), b.Node.NewWallet()
		b.Node.Transfer(poor, testarcade.Address(dev.NewKey()), boothFunds-boothPrice)
		var headers [][]string
		for i, key := range []*ecdsa.PrivateKey{poor, poor, rich} {
			_, auth := b.register(fmt.Sprint("batched ", i))
			headers = append(headers, append(auth, x402.HeaderPayment, x402.EncodeHeader(b.Payment(key, boothPrice))))
		}
		answers := b.atOnce(3, func(i int) (testarcade.Answer, error) { return patient.Try(boothJoin, boothHouseGo, headers[i]...) })
		b.is(answers[2], http.StatusCreated)
		slices.SortFunc(answers[:2], func(a, b testarcade.Answer) int { return a.Status - b.Status })
		b.is(answers[0], http.StatusCreated)
		b.is(answers[1], http.StatusPaymentRequired, "code", string(x402.InsufficientFunds))
		assert.Equal(t, 1, statuses(b, poor, "matched"))
	})
	b.run("a buyer who has gone is held, not matched", func(t *testing.T, b booth) {
		key, retry := b.Node.NewWallet(), []string{"Idempotency-Key", rand.Text()}
		rival := patient.is(patient.pay(boothQueueGo, b.Payment(b.Node.NewWallet(), boothPrice)), http.StatusAccepted).String("play_url")
		p := b.Payment(key, boothPrice)
		b.Node.Dev.Hold()
		defer b.Node.Dev.Release()
		ctx, hangUp := context.WithCancel(t.Context())
		defer hangUp()
		req, _ := http.NewRequestWithContext(ctx, http.MethodPost, patient.URL+"/api/matchmaking/join", strings.NewReader(boothQueueGo))
		req.Header.Set(x402.HeaderPayment, x402.EncodeHeader(p))
		req.Header.Set(retry[0], retry[1])
		gone := make(chan struct{})
		go func() {
			defer close(gone)
			if resp, err := http.DefaultClient.Do(req); err == nil {
				resp.Body.Close()
			}
		}()
		b.Eventually("the claim", func() bool { return statuses(b, key, "paying") == 1 })
		hangUp()
		<-gone
		patient.get(rival, "status", "queued")
		b.Node.Dev.Release()
		b.Eventually("the payment", func() bool { return statuses(b, key, "held") == 1 })
		b.get(rival, "status", "queued")

		b.is(b.pay(boothQueueGo, p, retry...), http.StatusCreated, "status", "matched")
		b.bought(key, 1)
	})
	b.run("a seat that is never opened is refunded", func(_ *testing.T, b booth) {
		key := b.Node.NewWallet()
		b.Node.Dev.Hold()
		defer b.Node.Dev.Release()
		url := b.is(b.pay(boothHouseGo, b.Payment(key, boothPrice)), http.StatusAccepted, "status", "paying").String("play_url")
		b.Node.Dev.Release()
		b.Eventually("the payment", func() bool { return statuses(b, key, "held") == 1 })
		b.exec(`UPDATE seats SET since = since - interval '301 seconds' WHERE status = 'held'`)
		b.AwaitUSDC(testarcade.Address(key), "100")
		b.get(url, "status", "cancelled", "reason", "expired", "refund", "0.02")
	})
	b.Reconcile()
}
