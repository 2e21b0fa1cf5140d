package server_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/payments/x402"
)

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
