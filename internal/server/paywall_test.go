package server_test

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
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

func TestPaywallAgainstBadPayments(t *testing.T) {
	b := newBooth(t)
	b.run("junk", func(t *testing.T, b booth) {
		encode := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
		good, _ := json.Marshal(b.Payment(dev.NewKey(), boothPrice))
		with := func(old, replacement string) string {
			return encode(strings.Replace(string(good), old, replacement, 1))
		}
		for i, header := range []string{
			"more than ten characters", string(good), "é", encode("[]"), encode(`{"x402Version":2}`), encode(`{"x402Version":1,"scheme":"exact"}`),
			encode(string(good[:len(good)/2])), encode(strings.Repeat("[", 11_000)), with(`{`, `{"pad":"`+strings.Repeat("x", 13_000)+`",`),
			with(`"value":"20000"`, `"value":"-20000"`), with(`"value":"20000"`, `"value":20000.5`), with(`"nonce":"0x`, `"nonce":"0x00`),
		} {
			for _, name := range []string{x402.HeaderPayment, x402.HeaderPaymentV1} {
				answer := b.Do(boothJoin, boothHouseGo, name, header)
				assert.Equal(t, "400 invalid_payload", fmt.Sprint(answer.Status, " ", answer.String("code")), "header %d", i)
			}
		}
		b.is(b.Do(boothJoin, boothHouseGo, x402.HeaderPayment, with(`"x402Version":2`, `"x402Version":3`)), http.StatusBadRequest, "code", "invalid_x402_version")
	})

	key, elsewhere := b.Node.NewWallet(), testarcade.Address(dev.NewKey())
	signed := func(change func(*x402.Authorization)) x402.Payment { return b.Payment(key, boothPrice, change) }
	altered := func(change func(*x402.Payment)) x402.Payment {
		p := b.Payment(key, boothPrice)
		change(&p)
		return p
	}
	signedFor := func(n x402.Network) x402.Payment {
		return altered(func(p *x402.Payment) { p.Payload, _ = p.Payload.Authorization.Sign(n, key) })
	}
	otherToken, otherName := b.Config.Network, b.Config.Network
	otherToken.Token, otherName.TokenName = elsewhere, x402.Base.TokenName
	now, nonce := x402.Number(b.Node.Now()), func() uint64 {
		n, err := b.Node.Client.PendingNonceAt(t.Context(), testarcade.Address(b.Config.Relayer))
		require.NoError(t, err)
		return n
	}
	sent := nonce()
	for _, c := range []struct {
		name    string
		payment x402.Payment
		reason  x402.Reason
	}{
		{"short", b.Payment(key, boothPrice-1), x402.WrongValue},
		{"short in version 1", b.v1(b.Payment(key, boothPrice-1)), x402.WrongValueV1},
		{"short behind a full offer", signed(func(a *x402.Authorization) { a.Value = 1 }), x402.WrongValue},
		{"too much in version 2", b.Payment(key, boothPrice+1), x402.WrongValue},
		{"expired", signed(func(a *x402.Authorization) { a.ValidBefore = now - 1 }), x402.TooLate},
		{"valid for a year", signed(func(a *x402.Authorization) { a.ValidBefore = now + 365*86400 }), x402.TooLate},
		{"not yet valid", signed(func(a *x402.Authorization) { a.ValidAfter = now + 200 }), x402.TooEarly},
		{"misdirected", signed(func(a *x402.Authorization) { a.To = elsewhere }), x402.WrongRecipient},
		{"unfunded", b.Payment(dev.NewKey(), boothPrice), x402.InsufficientFunds},
		{"signed by another key", b.Payment(dev.NewKey(), boothPrice, func(a *x402.Authorization) { a.From = testarcade.Address(key) }), x402.BadSignature},
		{"changed after signing", altered(func(p *x402.Payment) { p.Payload.Authorization.ValidBefore++ }), x402.BadSignature},
		{"on another network", altered(func(p *x402.Payment) { p.Accepted.Network = x402.Base.ID() }), x402.InvalidNetwork},
		{"in another scheme", altered(func(p *x402.Payment) { p.Accepted.Scheme = "upto" }), x402.InvalidScheme},
		{"for another offer", altered(func(p *x402.Payment) { p.Accepted.Asset = elsewhere.Hex() }), x402.InvalidRequirements},
		{"a transaction moved another token", signedFor(otherToken), x402.BadSignature},
		{"signed with another chain's token name", signedFor(otherName), x402.BadSignature},
		{"high s passed verify and reverted", altered(func(p *x402.Payment) {
			s := p.Payload.Signature
			new(big.Int).Sub(crypto.S256().Params().N, new(big.Int).SetBytes(s[32:64])).FillBytes(s[32:64])
			s[64] = 55 - s[64]
		}), x402.BadSignature},
		{"an ERC-6492 wrapper made the relayer send any call", altered(func(p *x402.Payment) {
			p.Payload.Signature = append(p.Payload.Signature, bytes.Repeat([]byte{0x64, 0x92}, 16)...)
		}), x402.UndeployedWallet},
	} {
		b.run(c.name, func(t *testing.T, b booth) {
			answer := b.is(b.pay(boothHouseGo, c.payment), http.StatusPaymentRequired, "error", string(c.reason), "code", string(c.reason))
			assert.Equal(t, x402.Receipt{
				ErrorReason: c.reason, Network: b.Config.Network.In(c.payment.Version), Payer: c.payment.Payload.Authorization.From.Hex(),
			}, b.receipt(answer))
			assert.NotEmpty(t, answer.Header.Get(x402.HeaderChallenge))
		})
	}
	b.run("charged, then the handler failed", func(_ *testing.T, b booth) {
		p := b.Payment(key, boothPrice)
		b.is(b.pay(`{"game_type": "go"`, p), http.StatusBadRequest, "code", "invalid_request")
		b.is(b.pay(`{"game_type": "golf"}`, p), http.StatusBadRequest, "code", "unknown_game")
		b.is(b.pay(`{"game_type": "go", "clock": "sundial"}`, p), http.StatusBadRequest, "code", "unknown_clock")
		b.is(b.pay(boothHouseGo, p, "Authorization", "Bearer stale"), http.StatusUnauthorized, "code", "invalid_token")
		b.is(b.pay(`{"game_type": "code_challenge"}`, b.Payment(key, 10_000)), http.StatusServiceUnavailable, "code", "game_unavailable")
	})
	b.run("none cost anybody anything", func(t *testing.T, b booth) {
		b.bought(key, 0)
		assert.Zero(t, b.count(`payments`)+b.count(`seats`))
		assert.Equal(t, sent, nonce(), "the relayer spent gas")
	})
	b.run("an EIP-712 name copied from another chain", func(t *testing.T, b booth) {
		cfg := b.Config
		cfg.Network = otherName
		_, err := server.New(t.Context(), cfg)
		assert.ErrorContains(t, err, "USD Coin")
	})
	b.run("a free game leaves a payment alone", func(_ *testing.T, b booth) {
		b.is(b.pay(`{"game_type": "chess", "opponent": "house"}`, b.Payment(key, boothPrice)), http.StatusCreated)
		b.bought(key, 0)
	})
}

func TestPaywallServesRealClients(t *testing.T) {
	b := newBooth(t, func(c *server.Config) { c.PublicURL, c.Payments.Patience = "https://arcade.example", time.Minute })
	b.run("one 402 serves both versions, and no unknown offer breaks version 1", func(t *testing.T, b booth) {
		answer := b.is(b.Do(boothJoin, boothHouseGo), http.StatusPaymentRequired, "x402Version", 1, "code", "payment_required")
		assert.Equal(t, "no-store", answer.Header.Get("Cache-Control"))
		assert.NotEmpty(t, answer.String("error"))
		terms := fmt.Sprintf(`"scheme": "exact", "asset": "0x036CbD53842c5426634e7929541eC2318f3dCF7e", "payTo": %q, "maxTimeoutSeconds": 300`, b.Payments.PayTo().Hex())
		old, _ := json.Marshal(answer.JSON["accepts"])
		assert.JSONEq(t, `[{`+terms+`, "network": "base-sepolia", "maxAmountRequired": "20000", "extra": {"name": "USDC", "version": "2"},
			"resource": "https://arcade.example/api/matchmaking/join", "description": "One seat in a game of go", "mimeType": "application/json"}]`, string(old))
		decoded, err := base64.StdEncoding.Strict().DecodeString(answer.Header.Get("PAYMENT-REQUIRED"))
		require.NoError(t, err)
		var challenge map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(decoded, &challenge))
		assert.JSONEq(t, `2`, string(challenge["x402Version"]))
		assert.JSONEq(t, `[{`+terms+`, "network": "eip155:84532", "amount": "20000", "extra": {"name": "USDC", "version": "2", "paymentFlow": "upfront"}}]`,
			string(challenge["accepts"]))

		key := b.Node.NewWallet()
		for network, p := range map[string]x402.Payment{"eip155:84532": b.Payment(key, boothPrice), "base-sepolia": b.v1(b.Payment(key, boothPrice))} {
			paid := b.is(b.pay(boothHouseGo, p), http.StatusCreated, "status", "matched")
			assert.Contains(t, paid.Header.Get("Cache-Control"), "private")
			receipt := b.receipt(paid)
			assert.Equal(t, x402.Receipt{Success: true, Network: network, Payer: testarcade.Address(key).Hex(), Transaction: receipt.Transaction}, receipt)
			mined, err := b.Node.Client.TransactionReceipt(t.Context(), common.HexToHash(receipt.Transaction))
			require.NoError(t, err)
			assert.Equal(t, p.Payload.Authorization.Nonce, mined.Logs[0].Topics[2])
		}
		b.bought(key, 2)
	})
	b.run("an http resource behind a TLS proxy", func(t *testing.T, b booth) {
		var challenge x402.Challenge
		answer := b.Do(boothJoin, boothHouseGo, "X-Forwarded-Host", "elsewhere.example", "X-Forwarded-Proto", "http")
		require.NoError(t, x402.DecodeHeader(answer.Header.Get(x402.HeaderChallenge), &challenge))
		assert.Equal(t, "https://arcade.example/api/matchmaking/join", challenge.Resource.URL)
	})
	b.run("base64url, no padding, and numbers for strings", func(t *testing.T, b booth) {
		key, headers := b.Node.NewWallet(), ""
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawStdEncoding, base64.URLEncoding, base64.RawURLEncoding} {
			p := b.Payment(key, boothPrice)
			p.Resource = &x402.Resource{Description: "???~~~???é"} // brings out the letters that the alphabets differ in
			data, _ := json.Marshal(p)
			data = bytes.ReplaceAll(data, []byte(`"20000"`), []byte(`20000`))
			for len(data)%3 != 1 {
				data = append(data, ' ')
			}
			b.is(b.Do(boothJoin, boothHouseGo, x402.HeaderPayment, encoding.EncodeToString(data)), http.StatusCreated)
			headers += encoding.EncodeToString(data)
		}
		for _, letter := range "+/-_=" {
			assert.Contains(t, headers, string(letter))
		}
		b.bought(key, 4)
	})
	b.run("v of 0 or 1 passed verify and reverted", func(_ *testing.T, b booth) {
		key := b.Node.NewWallet()
		p := b.Payment(key, boothPrice)
		p.Payload.Signature[64] -= 27
		b.is(b.pay(boothHouseGo, p), http.StatusCreated)
		b.bought(key, 1)
	})
	b.run("smart wallets were refused, or routed by signature length", func(t *testing.T, b booth) {
		owner := dev.NewKey()
		wallet := b.Node.DeployWallet(testarcade.Address(owner))
		from := func(a *x402.Authorization) { a.From = wallet }
		for _, extra := range []int{0, 200} {
			p := b.Payment(owner, boothPrice, from)
			p.Payload.Signature = append(p.Payload.Signature, make([]byte, extra)...)
			b.is(b.pay(boothHouseGo, p), http.StatusCreated)
		}
		b.is(b.pay(boothHouseGo, b.Payment(dev.NewKey(), boothPrice, from)), http.StatusPaymentRequired, "code", string(x402.BadSignature))
		b.Node.BurnGas(wallet, true)
		b.is(b.pay(boothHouseGo, b.Payment(owner, boothPrice, from)), http.StatusPaymentRequired)
		assert.EqualValues(t, boothFunds-2*boothPrice, b.Node.Balance(wallet))
	})
	b.run("version 1 may pay more, and gets the rest back", func(_ *testing.T, b booth) {
		key := b.Node.NewWallet()
		b.is(b.pay(boothHouseGo, b.v1(b.Payment(key, 50_000))), http.StatusCreated)
		b.AwaitUSDC(testarcade.Address(key), "99.98")
	})
	b.run("a browser could not read or send the headers", func(t *testing.T, b booth) {
		names := func(list string) []string { return strings.Split(strings.ToLower(list), ", ") }
		preflight := b.is(b.Do("OPTIONS /api/matchmaking/join", "", "Origin", "https://page.example", "Access-Control-Request-Method", "POST"), http.StatusNoContent)
		assert.Subset(t, names(preflight.Header.Get("Access-Control-Allow-Headers")),
			names("X-PAYMENT, PAYMENT-SIGNATURE, Authorization, Content-Type, Idempotency-Key, Access-Control-Expose-Headers"))
		challenge := b.Do(boothJoin, boothHouseGo, "Origin", "https://page.example")
		assert.Equal(t, "*", challenge.Header.Get("Access-Control-Allow-Origin"))
		assert.Empty(t, challenge.Header.Get("Access-Control-Allow-Credentials"))
		assert.Subset(t, names(challenge.Header.Get("Access-Control-Expose-Headers")), names("PAYMENT-REQUIRED, PAYMENT-RESPONSE, X-PAYMENT-RESPONSE"))
	})
	b.run("HEAD or %2F reached a paid handler", func(t *testing.T, b booth) {
		seats := b.count(`seats`)
		for _, pattern := range []string{
			"HEAD /api/matchmaking/join", "GET /api/matchmaking/join", "POST /api/matchmaking%2Fjoin", "POST /api/matchmaking/%6Aoin",
			"POST /api/matchmaking/join/", "POST /api//matchmaking/join", "POST /API/matchmaking/join", "POST /api/x/../matchmaking/join",
		} {
			assert.Contains(t, []int{402, 404, 405}, b.Do(pattern, boothHouseGo).Status, pattern)
		}
		for _, body := range []string{`{"game_type": " GO "}`, `{"type": "go"}`, `{"game_type": "chess", "game_type": "go"}`, `{"game_type": "go", "price": 0}`} {
			b.is(b.Do(boothJoin, body), http.StatusPaymentRequired)
		}
		assert.Equal(t, seats, b.count(`seats`))
	})
	b.run("a transfer to a blacklisted address held up other payouts", func(_ *testing.T, b booth) {
		blocked, fine := b.Node.NewWallet(), b.Node.NewWallet()
		first := b.is(b.pay(boothQueueGo, b.Payment(blocked, boothPrice)), http.StatusAccepted)
		b.Node.Blacklist(testarcade.Address(blocked), true)
		b.is(b.Do("DELETE "+first.String("play_url"), ""), http.StatusOK, "refund", "0.02")
		second := b.is(b.pay(boothQueueGo, b.Payment(fine, boothPrice)), http.StatusAccepted)
		b.is(b.Do("DELETE "+second.String("play_url"), ""), http.StatusOK)
		b.AwaitUSDC(testarcade.Address(fine), "100")
		b.is(b.pay(boothQueueGo, b.Payment(blocked, boothPrice)), http.StatusPaymentRequired, "code", string(x402.ChainRefused))
	})
	b.run("not yet valid from clock skew", func(t *testing.T, b booth) {
		key := b.Node.NewWallet()
		byWallClock := b.Payment(key, boothPrice)
		require.NoError(t, b.Node.Dev.Advance(20*time.Minute))
		b.is(b.pay(boothHouseGo, byWallClock), http.StatusPaymentRequired, "code", string(x402.TooLate))
		// As the first official client signs: still in the future by the gateway's own clock.
		p := b.Payment(key, boothPrice, func(a *x402.Authorization) { a.ValidAfter = x402.Number(b.Node.Now() - 600) })
		b.Eventually("the gateway to see the chain's time", func() bool { return b.pay(boothHouseGo, p).Status == http.StatusCreated })
		b.bought(key, 1)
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
