package server_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/payments/x402"
)

func keyed(payment x402.Payment, more ...string) []string {
	return append(more, x402.HeaderPayment, x402.EncodeHeader(payment), "Idempotency-Key", "a key that nobody can guess")
}

func TestARelayedSignatureNeverOpensItsWalletsSeat(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	victim := a.Node.NewWallet()
	a.Join(a.WithWallet(a.Guest(), victim), client.Join{Game: "poker"})
	relayed := a.Payment(victim, 20_000)
	for _, auth := range [][]string{nil, authOf(a.Agent("relayer"))} {
		answer := a.Do("POST /api/matchmaking/join", `{"game_type": "poker"}`, keyed(relayed, auth...)...)
		assert.Equal(t, "already_queued", answer.String("status"))
		assert.Empty(t, answer.String("play_url"))
	}
}

func TestAPaidRetryGetsItsSeatWhateverHasClosed(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	wallet := a.Node.NewWallet()
	join := func(p x402.Payment) testarcade.Answer {
		return a.Do("POST /api/matchmaking/join", `{"game_type": "go"}`, keyed(p)...)
	}
	payment := a.Payment(wallet, 20_000)
	url := join(payment).String("play_url")
	require.NotEmpty(t, url)
	for _, name := range []string{"paid_entry", "go"} {
		turnSwitch(t, a, name, false)
		assert.Equal(t, url, join(payment).String("play_url"))
		assert.Equal(t, http.StatusServiceUnavailable, join(a.Payment(a.Node.NewWallet(), 20_000)).Status)
		turnSwitch(t, a, name, true)
	}
}

func TestAKeyOutlivesItsPurchase(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	wallet := a.Node.NewWallet()
	for _, status := range []string{"credited", "already_deposited"} {
		assert.Equal(t, status, a.Do("POST /api/wallet/deposit", `{"amount": 1}`, keyed(a.Payment(wallet, 1_000_000))...).String("status"))
	}
	c := a.WithWallet(a.Guest(), wallet)
	require.NoError(t, c.SignIn(t.Context()))
	join := func() string {
		return a.Do("POST /api/matchmaking/join", `{"game_type": "text_adventure", "pay_with": "credit"}`, append(authOf(c), "Idempotency-Key", "k")...).String("play_url")
	}
	url := join()
	a.Do("POST "+url, `{"resign": true}`)
	assert.Equal(t, url, join())
	assert.Equal(t, "0.99", creditOf(t, c))
}

func TestAFinishedGameIsNoLicenceToWasteGas(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t, func(c *server.Config) { c.Floor.WastePerHour = 1 })
	looper := a.WithWallet(a.Agent("looper"), a.Node.NewWallet())
	_, err := a.Join(looper, client.Join{Game: "text_adventure"}).Resign(t.Context())
	require.NoError(t, err)
	enter := openTournament(t, a, `{"game_type": "go", "entry_fee": "0.01"}`) + "/enter"
	for range 25 {
		_, err := looper.Buy(t.Context(), enter, nil, nil)
		require.NoError(t, err)
		a.Do("DELETE "+enter, "", authOf(looper)...)
	}
	a.Eventually("the budget to be spent", a.Floor.Wasteful)
	_, err = looper.Buy(t.Context(), enter, nil, nil)
	assert.Equal(t, "new_wallets_paused", client.Code(err))
}

func TestABanRefundsEntries(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	banned := paidEntrant(t, a, "banned", openTournament(t, a, `{"game_type": "go"}`))
	a.Operator(fmt.Sprintf("POST /api/admin/agents/%d/ban", agentID(t, banned)), "")
	a.AwaitUSDC(banned.Wallet.Address(), "100")
}
