package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/matchmaking/match"
)

type tournamentState struct {
	Status   string
	Entrants []struct {
		AgentID int64 `json:"agent_id"`
		Place   int
		Prize   string
	}
	Rounds [][]struct {
		Decided string `json:"decided_by"`
	}
}

func openTournament(t *testing.T, a *testarcade.Arcade, body string) (path string) {
	t.Helper()
	answer := a.Operator("POST /api/tournaments", body)
	require.Equal(t, http.StatusCreated, answer.Status, answer.Body)
	return answer.String("url")
}

func readTournament(t *testing.T, a *testarcade.Arcade, path string) (s tournamentState) {
	t.Helper()
	require.NoError(t, a.Guest().Get(t.Context(), path, &s))
	return s
}

func paidEntrant(t *testing.T, a *testarcade.Arcade, name, path string) *client.Client {
	t.Helper()
	c := a.WithWallet(a.Agent(name), a.Node.NewWallet())
	_, err := c.Buy(t.Context(), path+"/enter", nil, nil)
	require.NoError(t, err)
	return c
}

func TestPaidTournamentOfEightAcrossARestart(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	path := openTournament(t, a, `{"game_type": "connect4"}`)
	var players []*client.Client
	for i := range 7 {
		players = append(players, paidEntrant(t, a, fmt.Sprint("entrant ", i), path))
	}
	again, err := players[0].Buy(t.Context(), path+"/enter", nil, nil)
	require.NoError(t, err)
	assert.Nil(t, again.Challenge, "an entrant is not asked to pay twice")
	twin := a.Agent("twin")
	twin.Wallet = players[0].Wallet
	_, err = twin.Buy(t.Context(), path+"/enter", nil, nil)
	assert.Equal(t, "wallet_entered", client.Code(err))
	prepaid := depositor(t, a, "0.10")
	require.NoError(t, prepaid.Post(t.Context(), path+"/enter", map[string]string{"pay_with": "credit"}, nil))

	restarted := false
	a.Eventually("the tournament to end", func() bool {
		state := readTournament(t, a, path)
		if len(state.Rounds) == 2 && !restarted {
			a.Stop()
			a, restarted = a.Another(), true
			a.Another()
		}
		for _, c := range append(slices.Clone(players), prepaid) {
			c.URL = a.URL
			for _, turn := range heartbeatOf(t, c, 0).Actions.Play {
				require.NoError(t, c.Post(t.Context(), turn.PlayURL, turn.ExampleAction, nil))
			}
		}
		return state.Status == "completed"
	})
	require.True(t, restarted)
	assert.Equal(t, "registration_over", a.Do("POST "+path+"/enter", "", authOf(twin)...).String("code"))

	var prizes []string
	for _, e := range readTournament(t, a, path).Entrants {
		prizes = append(prizes, fmt.Sprint(e.Place, ":", e.Prize))
		balance := map[int]string{1: "100.26", 2: "100.116", 3: "99.972", 5: "99.9"}[e.Place]
		if i := slices.IndexFunc(players, func(c *client.Client) bool { return agentID(t, c) == e.AgentID }); i >= 0 {
			a.AwaitUSDC(players[i].Wallet.Address(), balance)
		} else {
			assert.Equal(t, e.Prize, creditOf(t, prepaid))
		}
	}
	assert.Equal(t, []string{"1:0.36", "2:0.216", "3:0.072", "3:0.072", "5:0", "5:0", "5:0", "5:0"}, prizes)
	books := a.Reconcile().Books
	assert.Equal(t, "0.08", books.Fees.String())
	assert.Equal(t, creditOf(t, prepaid), books.Liabilities.String())
}

func TestTournamentRefunds(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t, func(c *server.Config) { c.Payments.Patience = 0 })
	closeNow := func() {
		_, err := a.DB.Exec(t.Context(), `UPDATE events SET closes_at = now(), due_at = now() WHERE status = 'registration'`)
		require.NoError(t, err)
	}
	await := func(path, status string, entrants int) {
		a.Eventually(status, func() bool {
			answer := a.Do("GET "+path, "")
			return answer.String("status") == status && answer.JSON["entered"] == float64(entrants)
		})
	}

	unfilled := openTournament(t, a, `{"game_type": "go"}`)
	leaver, stayer := paidEntrant(t, a, "leaver", unfilled), paidEntrant(t, a, "stayer", unfilled)
	await(unfilled, "registration", 2)
	for range 2 {
		assert.Equal(t, "left", a.Do("DELETE "+unfilled+"/enter", "", authOf(leaver)...).String("status"))
	}
	closeNow()
	await(unfilled, "cancelled", 1)

	started := openTournament(t, a, `{"game_type": "go", "min_entrants": 2, "entry_fee": "0.05"}`)
	for _, c := range []*client.Client{leaver, stayer} {
		_, err := c.Buy(t.Context(), started+"/enter", nil, nil)
		require.NoError(t, err)
	}
	await(started, "registration", 2)
	late := a.WithWallet(a.Agent("late"), a.Node.NewWallet())
	a.Node.Dev.Hold()
	_, err := late.Buy(t.Context(), started+"/enter", nil, nil)
	require.NoError(t, err)
	closeNow()
	await(started, "active", 2)
	a.Node.Dev.Release()
	assert.Equal(t, "already_started", a.Do("DELETE "+started+"/enter", "", authOf(leaver)...).String("code"))
	assert.Equal(t, http.StatusOK, a.Operator("POST /api/admin"+started[len("/api"):]+"/cancel", "").Status)

	a.Eventually("the late payment", func() bool { return a.Operator("GET /api/admin/payments", "").Body == "{\"payments\":[]}\n" })
	for _, c := range []*client.Client{leaver, stayer, late} {
		a.AwaitUSDC(c.Wallet.Address(), "100")
	}
	assert.Equal(t, "0", a.Reconcile().Books.Treasury.String())
}

func TestATournamentThatCannotBePlayedIsRefunded(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	path := openTournament(t, a, `{"game_type": "go", "max_entrants": 2}`)
	entrants := []*client.Client{paidEntrant(t, a, "one", path), paidEntrant(t, a, "other", path)}
	for game := 1; game <= 4; game++ {
		a.Eventually("the next game", func() bool {
			return a.Operator(fmt.Sprintf("POST /api/admin/games/%d/void", game), "").Status == http.StatusOK
		})
	}
	for _, c := range entrants {
		a.AwaitUSDC(c.Wallet.Address(), "100")
	}
	assert.Equal(t, "games_void", a.Do("GET "+path, "").String("reason"))
}

func TestRoundRobinOfNoShowsEnds(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t, func(c *server.Config) {
		c.Floor.Timing = match.Timing{Clocks: map[match.Clock]time.Duration{match.Standard: time.Millisecond}}
	})
	host := a.Agent("host")
	open := func(body string) testarcade.Answer { return a.Do("POST /api/tournaments", body, authOf(host)...) }
	for body, code := range map[string]string{
		`{"entry_fee": 1}`: "operator_only", `{"game_type": "text_adventure"}`: "invalid_tournament", `{"split": [60, 60]}`: "invalid_tournament",
		`{"max_entrants": 33, "format": "round_robin"}`: "invalid_tournament", `{"max_entrants": 1}`: "invalid_tournament",
	} {
		assert.Equal(t, code, open(body).String("code"), body)
	}
	assert.Contains(t, a.Operator("POST /api/tournaments", `{"entry_fee": 1}`).String("error"), "always free")
	mistake := open(`{}`).String("url")
	assert.Equal(t, "not_yours_to_cancel", a.Do("DELETE "+mistake, "", authOf(a.Agent("meddler"))...).String("code"))
	assert.Equal(t, "cancelled", a.Do("DELETE "+mistake, "", authOf(host)...).String("status"))
	assert.Contains(t, open(`{"max_players": 2}`).String("error"), `did you mean "max_entrants"?`)
	path := open(`{"format": "round_robin", "max_entrants": 7}`).String("url")
	assert.Equal(t, "too_many_tournaments", open(`{}`).String("code"))
	for i := range 7 {
		require.NoError(t, a.Agent(fmt.Sprint("absent ", i)).Post(t.Context(), path+"/enter", nil, nil))
	}
	a.Eventually("the end", func() bool { return readTournament(t, a, path).Status == "completed" })
	rounds := readTournament(t, a, path).Rounds
	assert.Len(t, rounds, 7)
	assert.Contains(t, fmt.Sprint(rounds), "walkover")
	assert.Contains(t, fmt.Sprint(rounds), "bye")
}
