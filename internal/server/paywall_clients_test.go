package server_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/payments/x402"
)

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
