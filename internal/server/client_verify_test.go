package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/verify"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testport"
)

type forged = map[string]any

// forgingProxy serves a gateway's answers, with a change to those of one route.
func forgingProxy(t *testing.T, a *testarcade.Arcade, route string, change func(forged)) string {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Short pages, so that every check is made across several.
		answer, err := a.Try("GET "+strings.Replace(r.URL.RequestURI(), "limit=200", "limit=3", 1), "")
		assert.NoError(t, err)
		if strings.HasSuffix(r.URL.Path, route) && answer.Status == http.StatusOK {
			change(answer.JSON)
		}
		w.WriteHeader(answer.Status)
		assert.NoError(t, json.NewEncoder(w).Encode(answer.JSON))
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestVerify(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	opts := verify.Options{Games: catalog.All(), RPCURL: a.Node.URL}
	black, white := a.Match(a.Payer(), a.Payer(), client.Join{Game: "go"})
	id := a.Look(black).GameID
	_, err := verify.Match(t.Context(), a.Guest(), id, opts)
	require.ErrorContains(t, err, "still being played")
	for i, move := range []string{"E5", "C3", "D4", "pass", "pass"} {
		_, err := []*client.Seat{black, white}[i%2].Act(t.Context(), i/2+1, client.ReadAction(move), 0)
		require.NoError(t, err)
	}
	a.AwaitUSDC(white.Client.Wallet.Address(), "100.016")
	a.Books()

	first := func(v forged, list string) forged { return v[list].([]any)[0].(forged) }
	move := func(to string) func(forged) {
		return func(v forged) { first(v, "moves")["move"] = forged{"move": to} }
	}
	for name, c := range map[string]struct {
		route, fails string
		change       func(forged)
	}{
		"nothing":         {"/replay", "", func(forged) {}},
		"a legal move":    {"/replay", "log", move("A1")},
		"an illegal move": {"/replay", "log", move("Z99")},
		"a seat":          {"/replay", "log", func(v forged) { first(v, "moves")["seat"] = 7 }},
		"the players":     {"/replay", "log", func(v forged) { v["players"] = nil }},
		"the length":      {"/replay", "result", func(v forged) { v["move_count"] = 3 }},
		"the seed":        {"/replay", "seed", func(v forged) { v["seed"] = strings.Repeat("00", 32) }},
		"the outcomes":    {"/replay", "result", func(v forged) { v["outcomes"] = []string{"win", "loss"} }},
		"the winner":      {"/replay", "result", func(v forged) { v["winner"] = first(v, "players")["id"] }},
		"the fee":         {"/money", "pot", func(v forged) { v["fee"] = "0.001" }},
		"an entry":        {"/money", "entry", func(v forged) { first(v, "entries")["transaction"] = "0x01" }},
		"who was paid":    {"/money", "pot", func(v forged) { first(v, "prizes")["wallet"] = black.Client.Wallet.Address().Hex() }},
		"the payout":      {"/money", "prize", func(v forged) { first(v, "prizes")["payout"].(forged)["amount"] = "1" }},
	} {
		report, err := verify.Match(t.Context(), &client.Client{URL: forgingProxy(t, a, c.route, c.change)}, id, opts)
		require.NoError(t, err, name)
		var fails string
		for _, check := range report.Checks {
			if check.Verdict != verify.OK && fails == "" {
				assert.Equal(t, verify.Failed, check.Verdict, name)
				fails = check.Name
			}
		}
		assert.Equal(t, c.fails, fails, "with a change to %s: %+v", name, report)
	}

	t.Run("exit codes", func(t *testing.T) {
		_, env := cliHome(t, a.URL)
		run := func(flags ...string) testbinary.Result {
			return testbinary.Run(t, env, append([]string{"verify", fmt.Sprint(id), "--rpc-url", a.Node.URL}, flags...)...)
		}
		good := run()
		assert.Zero(t, good.Code, good)
		assert.Contains(t, good.Stdout, "0.036 USDC from "+a.Payments.PayTo().Hex())
		assert.Equal(t, 1, run("--url", forgingProxy(t, a, "/replay", move("A1"))).Code)
		assert.Equal(t, 1, run("--seed-hash", strings.Repeat("ab", 32)).Code)
		assert.Equal(t, 2, run("--rpc-url", "http://"+testport.Address(t)).Code)
	})

	t.Run("every game", func(t *testing.T) {
		var group errgroup.Group
		for _, game := range catalog.All().Current() {
			if game.Referee != "" {
				continue
			}
			seat := a.Join(a.Payer(), client.Join{Game: game.Name, Opponent: "house"})
			group.Go(func() error {
				end, err := seat.Play(t.Context(), client.Bot(func(view json.RawMessage, rng *rand.Rand) (json.RawMessage, error) {
					if bytes.Contains(view, []byte(`"turn":4`)) {
						return client.ReadAction("resign"), nil
					}
					return game.Random(view, rng)
				}), nil)
				if err != nil {
					return err
				}
				report, err := verify.Match(t.Context(), a.Guest(), end.GameID, opts)
				assert.Equal(t, verify.OK, report.Verdict, "%+v", report)
				return err
			})
		}
		require.NoError(t, group.Wait())
	})
}
