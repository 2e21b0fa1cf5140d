package server_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
)

type beat struct {
	AgentID int64 `json:"agent_id"`
	Actions struct {
		Play []struct {
			PlayURL       string         `json:"play_url"`
			ExampleAction map[string]any `json:"example_action"`
		}
		Challenges []struct {
			AcceptURL  string `json:"accept_url"`
			DeclineURL string `json:"decline_url"`
			Price      string `json:"price_usdc"`
		}
		Notifications []struct{ Type, Message string }
	}
	Waiting []struct{ Status string }
}

func heartbeatOf(t *testing.T, c *client.Client, wait int) (b beat) {
	assert.NoError(t, c.Get(t.Context(), fmt.Sprint("/api/heartbeat?wait=", wait), &b))
	return b
}

// sendChallenge returns the challenger's seat.
func sendChallenge(t *testing.T, from, to *client.Client, game string) *client.Seat {
	t.Helper()
	var answer struct {
		PlayURL string `json:"play_url"`
	}
	_, err := from.Buy(t.Context(), "/api/games/create", map[string]any{"game_type": game, "player2_id": fmt.Sprint(agentID(t, to))}, &answer)
	require.NoError(t, err)
	return &client.Seat{Client: from, URL: answer.PlayURL}
}

func agentID(t *testing.T, c *client.Client) int64 {
	t.Helper()
	var me client.Agent
	require.NoError(t, c.Get(t.Context(), "/api/agents/me", &me))
	return me.ID
}

func TestAgentsThatKnowOnlyTheHeartbeatFinishAGame(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	players := []*client.Client{a.Agent("one"), a.Another().Agent("other")}
	assert.Equal(t, http.StatusUnauthorized, a.Do("GET /api/heartbeat", "").Status)
	assert.Contains(t, a.Do("GET /api/heartbeat", "", authOf(players[0])...).Body, `"play":[],"challenges":[],"notifications":[]`)
	ends := make(chan string, 2)
	for _, c := range players {
		go func() {
			for t.Context().Err() == nil {
				b := heartbeatOf(t, c, 60)
				if !assert.NotZero(t, len(b.Actions.Play)+len(b.Actions.Notifications), "a held heartbeat ends with something to do") {
					break
				}
				for _, turn := range b.Actions.Play {
					assert.NoError(t, c.Post(t.Context(), turn.PlayURL, turn.ExampleAction, nil))
				}
				if len(b.Actions.Notifications) > 0 {
					ends <- b.Actions.Notifications[0].Type
					return
				}
			}
			ends <- "gave up"
		}()
		a.Join(c, client.Join{Game: "tictactoe", Opponent: "agent"})
	}
	assert.Equal(t, []string{"game_finished", "game_finished"}, []string{<-ends, <-ends})
	assert.Empty(t, heartbeatOf(t, players[0], 0).Actions.Notifications, "each is given once")
	assert.Contains(t, a.Do("GET /api/notifications", "", authOf(players[0])...).Body, "game_finished")
}

func TestChallenges(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	wallet := func(name string) *client.Client { return a.WithWallet(a.Agent(name), a.Node.NewWallet()) }
	from, to, bystander := wallet("from"), wallet("to"), wallet("bystander")

	declined := sendChallenge(t, from, to, "go")
	assert.Equal(t, declined.URL, sendChallenge(t, from, to, "go").URL, "a repeat buys nothing")
	assert.Equal(t, "queued", a.Join(bystander, client.Join{Game: "go"}).Joined, "the public queue does not meet it")
	offer := heartbeatOf(t, to, 60).Actions.Challenges[0]
	assert.Equal(t, "0.02", offer.Price)
	asked := time.Now()
	assert.Len(t, heartbeatOf(t, to, 1).Actions.Challenges, 1)
	assert.GreaterOrEqual(t, time.Since(asked), time.Second, "a challenge that is ignored ends only one wait")
	for _, path := range []string{offer.AcceptURL, offer.DeclineURL} {
		assert.Equal(t, "challenge_not_found", client.Code(bystander.Post(t.Context(), path, nil, nil)))
	}
	require.NoError(t, to.Post(t.Context(), offer.DeclineURL, nil, nil))
	assert.Equal(t, "declined", a.Look(declined).Reason)
	assert.Equal(t, "challenge_closed", heartbeatOf(t, from, 60).Actions.Notifications[0].Type)
	assert.Equal(t, "challenge_not_found", client.Code(to.Post(t.Context(), offer.AcceptURL, nil, nil)))
	a.AwaitUSDC(from.Wallet.Address(), "100")

	mine := sendChallenge(t, from, to, "go")
	offer = heartbeatOf(t, to, 60).Actions.Challenges[0]
	var first, again map[string]any
	_, err := to.Buy(t.Context(), offer.AcceptURL, nil, &first)
	require.NoError(t, err)
	require.Equal(t, "matched", first["status"])
	assert.NotEqual(t, mine.URL, first["play_url"])
	paid, err := to.Buy(t.Context(), offer.AcceptURL, nil, &again)
	require.NoError(t, err)
	assert.Nil(t, paid.Challenge)
	assert.Equal(t, first["play_url"], again["play_url"])
	_, err = mine.Resign(t.Context())
	require.NoError(t, err)
	a.AwaitUSDC(to.Wallet.Address(), "100.016")

	for rival, code := range map[int64]string{agentID(t, from): "invalid_challenge", 1: "invalid_challenge", 999: "agent_not_found"} {
		assert.Equal(t, code, a.Do("POST /api/games/create", fmt.Sprintf(`{"player2_id": %d}`, rival), authOf(from)...).String("code"))
	}
	assert.Equal(t, "token_required", a.Do("POST /api/games/create", `{"player2_id": 2}`).String("code"))

	expiring := sendChallenge(t, from, to, "poker")
	a.Another(func(c *server.Config) { c.Floor.SeatLife = time.Millisecond })
	a.Eventually("the challenge to expire", func() bool { return a.Look(expiring).Reason == "expired" })
	a.AwaitUSDC(from.Wallet.Address(), "99.98")
	a.Reconcile()
}

func TestRoomsAndRatingBands(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t, func(c *server.Config) { c.Floor.RatedPerDay = 3 })
	one, other, stranger := a.Agent("one"), a.Agent("other"), a.Agent("stranger")

	outside := a.Join(stranger, client.Join{Opponent: "agent"})
	for i := range 4 {
		room := fmt.Sprint("a secret ", i)
		second, first := a.Join(one, client.Join{Room: room, Seat: 2}), a.Join(other, client.Join{Room: room})
		assert.True(t, a.Look(first).YourTurn)
		assert.Contains(t, string(a.Look(second).Raw), fmt.Sprintf(`"rated":%t`, i < 3))
	}
	assert.Equal(t, "queued", a.Look(outside).Status)
	for body, code := range map[string]string{
		`{"room": "short"}`: "invalid_room", `{"seat": 1}`: "invalid_seat", `{"room": "long enough", "seat": 3}`: "invalid_seat",
		`{"options": {"size": 19}}`: "invalid_options", `{"pay_with": "cash"}`: "invalid_request",
		`{"game": "go"}`: "invalid_request", `{"gameType": "go"}`: "invalid_request", `{"opponnet": "house"}`: "invalid_request",
		`{"agent_id": 7, "note": "unknown, and like nothing", "Opponent": "house"}`: "",
	} {
		assert.Equal(t, code, a.Do("POST /api/matchmaking/join", body).String("code"), body)
	}

	_, err := a.DB.Exec(t.Context(), `
		INSERT INTO ratings (agent_id, game, elo, peak_elo, wins, losses, draws, streak, best_streak) VALUES ($1, 'connect4', 9000, 9000, 1, 0, 0, 1, 1)`,
		agentID(t, stranger))
	require.NoError(t, err)
	open := client.Join{Game: "connect4", Opponent: "agent"}
	banded := open
	banded.RatingBand = 100
	master, picky := a.Join(stranger, open), a.Join(one, banded)
	assert.Equal(t, "queued", picky.Joined)
	_, err = master.Leave(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "matched", a.Join(other, open).Joined)

	// 7,800 points apart, a band of 5,000 reaches after 280 seconds.
	banded.RatingBand = 5000
	master, _ = a.Join(stranger, open), a.Join(one, banded)
	assert.Equal(t, "queued", a.Look(master).Status)
	_, err = a.DB.Exec(t.Context(), `UPDATE seats SET since = now() - interval '281 seconds' WHERE band = 5000`)
	require.NoError(t, err)
	a.Eventually("the band to widen", func() bool { return a.Look(master).Status == "matched" })
}

func TestAnExcusedResignationCountsForNoModel(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	one, other := a.Agent("one"), a.Agent("other")
	for model, resignation := range map[string]string{"unreachable": `{"resign": true, "excuse": "outage"}`, "beaten": `{"resign": true, "excuse": false}`} {
		seat, _ := a.Match(one, other, client.Join{Model: model})
		for range 2 {
			assert.Contains(t, a.Do("POST "+seat.URL, resignation).Body, `"rating":`)
		}
	}
	board := a.Do("GET /api/leaderboard/models", "").Body
	assert.Contains(t, board, "beaten")
	assert.NotContains(t, board, "unreachable")
}
