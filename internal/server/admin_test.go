package server_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/gateway"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
)

func turnSwitch(t *testing.T, a *testarcade.Arcade, name string, on bool) {
	t.Helper()
	answer := a.Operator("PUT /api/admin/switches/"+name, fmt.Sprintf(`{"on": %t, "reason": "a test"}`, on))
	require.Equal(t, http.StatusOK, answer.Status, answer.Body)
}

func TestSwitchesReachEveryGateway(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	b := a.Another()
	join := func(game string) testarcade.Answer {
		return b.Do("POST /api/matchmaking/join", `{"game_type": "`+game+`"}`)
	}
	for name, try := range map[string]func() testarcade.Answer{
		"registration": func() testarcade.Answer { return b.Do("POST /api/agents/register", `{"name": "late"}`) },
		"paid_entry":   func() testarcade.Answer { return join("go") },
		"tictactoe":    func() testarcade.Answer { return join("tictactoe") },
	} {
		turnSwitch(t, a, name, false)
		a.Eventually(name+" to close", func() bool { return try().Status == http.StatusServiceUnavailable })
		assert.NotEmpty(t, try().Header.Get("Retry-After"))
		assert.Less(t, join("chess").Status, 300, "the rest stays open")
		turnSwitch(t, a, name, true)
		a.Eventually(name+" to open", func() bool { return try().Status < 500 })
	}
	assert.Len(t, b.Operator("GET /api/admin/audit", "").JSON["entries"], 6)
	assert.Equal(t, "unknown_switch", a.Operator("PUT /api/admin/switches/payout", `{"on": false}`).String("code"))
	_, err := a.DB.Exec(t.Context(), `DELETE FROM audit_log`)
	assert.ErrorContains(t, err, "cannot be edited")
}

func TestPayoutsSwitchVoidAndBan(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	one, other := a.Payer(), a.WithWallet(a.Agent("cheat"), a.Node.NewWallet())
	turnSwitch(t, a, "payouts", false)
	seat, rival := a.Join(one, client.Join{Game: "go"}), a.Join(other, client.Join{Game: "go"})
	void := fmt.Sprintf("POST /api/admin/games/%d/void", a.Look(seat).GameID)
	require.Equal(t, http.StatusOK, a.Operator(void, `{"reason": "engine bug"}`).Status)
	assert.Equal(t, "game_over", a.Operator(void, "").String("code"))
	assert.Equal(t, "void", a.Look(seat).Result)

	for _, c := range []struct {
		*client.Client
		id int64
	}{{one, a.Look(seat).YourPlayerID}, {other, a.Look(rival).YourPlayerID}} {
		waiting := a.Join(c.Client, client.Join{Game: "poker"})
		require.Equal(t, http.StatusOK, a.Operator(fmt.Sprintf("POST /api/admin/agents/%d/ban", c.id), "").Status)
		assert.Equal(t, "banned", a.Look(waiting).Reason)
		_, err := c.Join(t.Context(), client.Join{Game: "poker"})
		assert.Equal(t, "banned", client.Code(err))
	}
	assert.Equal(t, "0.08", a.Books().Owed.String())
	assert.Contains(t, a.Operator("GET /metrics", "").Body, `arcade_switch_on{name="payouts"} 0`)

	turnSwitch(t, a, "payouts", true)
	a.AwaitUSDC(one.Wallet.Address(), "100")
	a.AwaitUSDC(other.Wallet.Address(), "100")
	a.Operator(fmt.Sprintf("POST /api/admin/agents/%d/unban", a.Look(rival).YourPlayerID), "")
	a.Join(other, client.Join{})
	assert.Contains(t, a.Operator("GET /api/admin/audit", "").Body, "engine bug")
}

func TestOperatorRoutesRefuseOthers(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	unset := a.Another(func(c *server.Config) { c.Access.OperatorToken = "" })
	agent := a.Agent("nosy")
	for _, pattern := range []string{
		"GET /metrics", "GET /debug/pprof/heap", "POST /api/admin/tournaments/1/cancel",
		"GET /api/admin/switches", "PUT /api/admin/switches/go", "GET /api/admin/audit", "GET /api/admin/payments",
		"POST /api/admin/agents/2/ban", "POST /api/admin/agents/2/unban", "POST /api/admin/games/1/void",
	} {
		for _, answer := range []testarcade.Answer{
			a.Do(pattern, `{"on": false}`), a.Do(pattern, `{"on": false}`, authOf(agent)...), unset.Do(pattern, `{"on": false}`),
		} {
			assert.Equal(t, "operator_only", answer.String("code"), pattern)
		}
	}
}

func TestWasteBudgetTurnsAwayOnlyWalletsThatDoNotPlay(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t, func(c *server.Config) { c.Floor.WastePerHour = 3 })
	regular, looper := a.Payer(), a.Payer()
	_, err := a.Join(regular, client.Join{Game: "go", Opponent: "house"}).Resign(t.Context())
	require.NoError(t, err)
	for range 3 {
		_, err := a.Join(looper, client.Join{Game: "go"}).Leave(t.Context())
		require.NoError(t, err)
	}
	a.Eventually("the budget to be spent", a.Floor.Wasteful)

	looper.Patience = time.Millisecond
	_, err = looper.Join(t.Context(), client.Join{Game: "go"})
	assert.Equal(t, "new_wallets_paused", client.Code(err))
	_, err = looper.Deposit(t.Context(), decimal.NewFromInt(1))
	assert.Equal(t, "new_wallets_paused", client.Code(err))
	a.AwaitUSDC(looper.Wallet.Address(), "100")
	assert.Equal(t, "queued", a.Join(regular, client.Join{Game: "go"}).Joined)
	assert.Equal(t, "queued", a.Join(a.Guest(), client.Join{}).Joined)
}

func TestRateLimits(t *testing.T) {
	t.Parallel()
	rates := gateway.Rates{Requests: 5, Play: 2, Joins: 2, Registrations: 1}
	direct := testarcade.New(t, func(c *server.Config) { c.Access.Rates = rates })
	proxied := direct.Another(func(c *server.Config) { c.Access.TrustedProxies = []string{"127.0.0.1"} })
	// allowed counts the calls before the first 429. A bucket refills by the minute, so a slow run may get one more.
	allowed := func(a *testarcade.Arcade, pattern, body string, from func(i int) string) float64 {
		for i := range 20 {
			if answer := a.Do(pattern, body, "X-Forwarded-For", from(i), "X-Real-IP", fmt.Sprint("10.9.9.", i)); answer.Status == http.StatusTooManyRequests {
				assert.NotEmpty(t, answer.Header.Get("Retry-After"))
				return float64(i)
			}
		}
		return 20
	}
	at := func(address string) func(int) string { return func(int) string { return address } }
	roaming := func(format string) func(int) string { return func(i int) string { return fmt.Sprintf(format, i+1) } }

	seat := proxied.Do("POST /api/matchmaking/join", "", "X-Forwarded-For", "10.0.0.9").String("play_url")
	assert.InDelta(t, 5, allowed(direct, "GET /api/pricing", "", roaming("10.1.0.%d")), 1, "a stranger's header is not believed")
	assert.InDelta(t, 20, allowed(direct, "GET /health", "", at("")), 0)
	assert.InDelta(t, 2, allowed(direct, "GET "+seat, "", at("")), 1, "a play URL has a rate of its own")
	assert.InDelta(t, 20, allowed(proxied, "GET /api/pricing", "", roaming("10.1.0.%d")), 0)
	assert.InDelta(t, 5, allowed(proxied, "GET /api/pricing", "", roaming("10.2.0.%d, 10.0.0.1")), 1, "only the proxy's own entry counts")
	assert.InDelta(t, 5, allowed(proxied, "GET /api/pricing", "", roaming("2001:db8::%d")), 1, "one /64")
	assert.InDelta(t, 5, allowed(proxied, "GET /api/play/guess", "", at("10.0.0.2")), 1)
	assert.InDelta(t, 2, allowed(proxied, "POST /api/matchmaking/join", "", at("10.0.0.3")), 1)
	assert.InDelta(t, 1, allowed(proxied, "POST /api/agents/register", `{"name": "x"}`, at("10.0.0.4")), 1)
}
