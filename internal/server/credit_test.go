package server_test

import (
	"crypto/ecdsa"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/siwx"
	"github.com/agentarcade/arcade/payments/x402"
)

// depositor returns a client that has prepaid and signed in.
func depositor(t *testing.T, a *testarcade.Arcade, usdc string) *client.Client {
	t.Helper()
	c := a.Payer()
	_, err := c.Deposit(t.Context(), decimal.RequireFromString(usdc))
	require.NoError(t, err)
	require.NoError(t, c.SignIn(t.Context()))
	return c
}

func creditOf(t *testing.T, c *client.Client) string {
	t.Helper()
	balances, err := c.Balances(t.Context())
	require.NoError(t, err)
	return balances.Credit.String()
}

func authOf(c *client.Client) []string { return []string{"Authorization", "Bearer " + c.Token} }

// signInFor asks a route for its message, and returns the key's answer.
func signInFor(t *testing.T, a *testarcade.Arcade, pattern string, key *ecdsa.PrivateKey) siwx.Proof {
	t.Helper()
	asked := a.Do(pattern, "")
	require.Equal(t, http.StatusPaymentRequired, asked.Status)
	var challenge struct{ Extensions map[string]siwx.Extension }
	require.NoError(t, x402.DecodeHeader(asked.Header.Get(x402.HeaderChallenge), &challenge))
	proof, err := challenge.Extensions[siwx.Key].Sign(strings.TrimPrefix(a.URL, "http://"), key)
	require.NoError(t, err)
	return proof
}

func TestCreditBuysGamesWithNoTransaction(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	winner, loser := depositor(t, a, "1"), depositor(t, a, "1")
	fromCredit := client.Join{Game: "go", PayWith: client.PayWithCredit}

	_, err := a.Join(winner, fromCredit).Leave(t.Context())
	require.NoError(t, err)
	require.Equal(t, "1", creditOf(t, winner), "a refund goes back to credit")

	won, lost := a.Join(winner, fromCredit), a.Join(loser, fromCredit)
	_, err = lost.Resign(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "0.036", a.Look(won).Prize.String())
	assert.Equal(t, "1.016", creditOf(t, winner))
	assert.Equal(t, "0.98", creditOf(t, loser))
	assert.EqualValues(t, 2, a.Reconcile().Movements, "only the two deposits were on chain")

	seats := a.Do("GET /api/wallet/seats", "", authOf(winner)...)
	assert.Len(t, seats.JSON["seats"], 2)
	assert.Contains(t, seats.Body, won.URL)
	assert.NotContains(t, seats.Body, lost.URL)

	retry := append(authOf(winner), "Idempotency-Key", "the same withdrawal twice")
	for range 2 {
		assert.Equal(t, "0.5", a.Do("POST /api/wallet/withdraw", `{"amount": 0.5}`, retry...).String("amount"))
	}
	a.AwaitUSDC(winner.Wallet.Address(), "99.5")
	_, err = winner.Withdraw(t.Context(), decimal.NewFromInt(1))
	assert.Equal(t, "insufficient_credit", client.Code(err))
	rest, err := winner.Withdraw(t.Context(), decimal.Zero)
	require.NoError(t, err)
	assert.Equal(t, "0.516", rest.String())
	a.AwaitUSDC(winner.Wallet.Address(), "100.016")
	assert.Len(t, a.Do("GET /api/wallet/payments", "", authOf(winner)...).JSON["payments"], 3)
	assert.Equal(t, "0.98", a.Reconcile().Books.Liabilities.String())
}

func TestCreditIsNeverOverspent(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	gateways := []*testarcade.Arcade{a, a.Another()}
	c := depositor(t, a, "0.10")
	codes := make([]string, 30)
	var wg sync.WaitGroup
	for i := range codes {
		wg.Go(func() {
			body := fmt.Sprintf(`{"game_type": "go", "pay_with": "credit", "room": "room number %d"}`, i)
			answer, err := gateways[i%2].Try("POST /api/matchmaking/join", body, authOf(c)...)
			assert.NoError(t, err)
			codes[i] = answer.String("status") + answer.String("code")
		})
	}
	wg.Wait()
	all := strings.Join(codes, " ")
	assert.Equal(t, 5, strings.Count(all, "queued"), all)
	assert.Equal(t, 25, strings.Count(all, "insufficient_credit"), all)
	assert.Equal(t, "0.1", a.Reconcile().Books.Held.String())
}

func TestALargeDepositIsSpentOnlyOnceItIsFinal(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t, func(c *server.Config) { c.Payments.Finality = chain.Safe })
	a.Node.Dev.PinSafe()
	c := depositor(t, a, "20")
	enter := func(fee string) string {
		path := openTournament(t, a, `{"game_type": "go", "entry_fee": "`+fee+`"}`)
		answer := a.Do("POST "+path+"/enter", `{"pay_with": "credit"}`, authOf(c)...)
		return answer.String("status") + answer.String("code")
	}
	assert.Equal(t, []string{"entered", "insufficient_credit", "entered"}, []string{enter("4"), enter("2"), enter("1")})
	a.Node.Dev.UnpinSafe()
	a.Eventually("the deposit to be final", func() bool {
		require.NoError(t, a.Node.Dev.Mine())
		return enter("15") == "entered"
	})
}

func TestDepositAmounts(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	for _, typed := range []string{`"1.5"`, `1.50`, `" 1.500000 "`, `"$1.50"`, `"1.5 USDC"`} {
		assert.Contains(t, a.Do("POST /api/wallet/deposit", `{"amount": `+typed+`}`).Body, `"maxAmountRequired":"1500000"`, typed)
	}
	for _, typed := range []string{`"1,50"`, `"1.0000001"`, `"-1"`, `0`, `"0.09"`, `101`, `1e999999`, `"lots"`} {
		assert.Equal(t, http.StatusBadRequest, a.Do("POST /api/wallet/deposit", `{"amount": `+typed+`}`).Status, typed)
	}
}

func TestSignIn(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	key := dev.NewKey()
	const route = "POST /api/wallet/sign-in"
	send := func(at *testarcade.Arcade, pattern string, proof siwx.Proof) testarcade.Answer {
		return at.Do(pattern, "", siwx.Header, x402.EncodeHeader(proof))
	}

	proof := signInFor(t, a, route, key)
	assert.Equal(t, "invalid_sign_in", send(a, "POST /api/wallet/withdraw", proof).String("code"), "another path")
	assert.Equal(t, "invalid_sign_in", send(a.Another(), route, proof).String("code"), "another domain")
	forged := proof
	forged.Address = testarcade.Address(dev.NewKey())
	assert.Equal(t, "invalid_sign_in", send(a, route, forged).String("code"), "another's address")
	assert.Equal(t, "invalid_sign_in", a.Do(route, "", siwx.Header, "junk").String("code"))

	signedIn := send(a, route, proof)
	require.Equal(t, testarcade.Address(key).Hex(), signedIn.String("wallet"))
	assert.Equal(t, "invalid_sign_in", send(a, route, proof).String("code"), "a second use")
	auth := []string{"Authorization", "Bearer " + signedIn.String("token")}
	assert.Equal(t, "sign_in_required", a.Do(route, "", auth...).String("code"), "a token cannot renew itself")
	assert.Equal(t, http.StatusOK, a.Do("POST /api/wallet/sign-out", "", auth...).Status)
	assert.Equal(t, "sign_in_required", a.Do("GET /api/wallet", "", auth...).String("code"))

	agent := a.Agent("no wallet of mine")
	assert.Equal(t, "sign_in_required", a.Do("POST /api/matchmaking/join", `{"game_type": "go", "pay_with": "credit"}`, authOf(agent)...).String("code"))

	_, err := siwx.Extension{Info: proof.Info, SupportedChains: []siwx.Chain{proof.Chain}}.Sign("relay.example", key)
	assert.ErrorContains(t, err, "asks for a sign-in to", "the client signs for no other site")

	t.Run("contract wallet", func(t *testing.T) {
		wallet := a.Node.DeployWallet(testarcade.Address(key))
		for signer, status := range map[*ecdsa.PrivateKey]int{key: http.StatusOK, dev.NewKey(): http.StatusUnauthorized} {
			proof := signInFor(t, a, route, signer)
			proof.Address = wallet
			proof.Signature, err = crypto.Sign(proof.Digest(), signer)
			require.NoError(t, err)
			proof.Signature[crypto.RecoveryIDOffset] += 27
			assert.Equal(t, status, send(a, route, proof).Status)
		}
	})
}

func TestLinkedWalletAndTokens(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	agent, wallet, thief := a.Agent("linked"), a.Payer(), a.WithWallet(a.Guest(), dev.NewKey())
	me := func(c *client.Client) testarcade.Answer { return a.Do("GET /api/agents/me", "", authOf(c)...) }
	require.NoError(t, wallet.SignIn(t.Context()))
	require.NoError(t, thief.SignIn(t.Context()))
	require.NoError(t, wallet.Link(t.Context(), agent.Token))
	assert.Equal(t, "already_linked", client.Code(thief.Link(t.Context(), agent.Token)))
	assert.Equal(t, wallet.Wallet.Address().Hex(), me(agent).String("wallet"))

	tokenless := a.Guest()
	tokenless.Wallet = wallet.Wallet
	seat := a.Join(tokenless, client.Join{Game: "go"})
	assert.Contains(t, me(agent).Body, seat.URL, "the wallet now plays as the agent")

	old := *agent
	require.NoError(t, json.Unmarshal([]byte(a.Do("POST /api/agents/me/token", "", authOf(agent)...).Body), &struct{ Token *string }{&agent.Token}))
	assert.Equal(t, "invalid_token", me(&old).String("code"))
	assert.Equal(t, "linked", me(agent).String("name"))
	assert.Equal(t, "revoked", a.Do("DELETE /api/agents/me/token", "", authOf(agent)...).String("status"))
	assert.Equal(t, "invalid_token", me(agent).String("code"))

	agent.Token = a.Do("POST /api/agents/me/token", "", authOf(wallet)...).String("token")
	assert.Equal(t, "linked", me(agent).String("name"), "the wallet recovers the agent")
	assert.Equal(t, http.StatusOK, a.Do("DELETE /api/wallet/agent", "", authOf(wallet)...).Status)
	assert.Equal(t, wallet.Wallet.Address().Hex(), me(wallet).String("name"))
}
