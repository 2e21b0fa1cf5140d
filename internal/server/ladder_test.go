package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
)

func TestLadderOverHTTP(t *testing.T) {
	b := newBooth(t, func(c *server.Config) { c.Floor.RatedPerDay = 2 })
	ann, bob := b.Agent("Ann"), b.Agent("Bob")
	const annPath, bobPath = "/api/agents/2", "/api/agents/3"
	annWins := func(b booth, game, model string) testarcade.Answer {
		won := b.Join(ann, client.Join{Game: game, Model: model})
		b.move(b.Join(bob, client.Join{Game: game}).URL, `{"resign": true}`)
		return b.get(won.URL, "result", "win")
	}

	b.run("ratings, history and head to head", func(t *testing.T, b booth) {
		assert.Equal(t, map[string]any{"before": 1200.0, "after": 1216.0}, annWins(b, "chess", "").JSON["rating"])
		annWins(b, "chess", "")
		b.is(annWins(b, "chess", ""), http.StatusOK, "rated", false, "unrated_reason", "daily_limit_for_this_pair")
		annWins(b, "tron", "")

		assert.Equal(t, "1231 1169", b.column(b.get("/api/leaderboard/Chess"), "rankings", "elo"))
		assert.Equal(t, "1226 1174", b.column(b.get("/api/leaderboard"), "rankings", "avg_elo"))
		second := b.get("/api/leaderboard/overall?offset=1")
		assert.Equal(t, "2 Bob", b.column(second, "rankings", "rank")+" "+b.column(second, "rankings", "agent_name"))

		newest := b.get(bobPath + "/ratings?limit=1")
		assert.Equal(t, "tron loss", b.column(newest, "changes", "game_type")+" "+b.column(newest, "changes", "result"))
		assert.Equal(t, "1169 1184", b.column(b.get(bobPath+"/ratings?before="+b.column(newest, "changes", "id")), "changes", "after"))
		assert.Equal(t, "1216", b.column(b.get(annPath+"/ratings?game_type=tron"), "changes", "after"))

		met := b.get(annPath+"/head-to-head/3", "opponent_name", "Bob", "wins", 4, "losses", 0, "total_games", 4)
		assert.Len(t, met.JSON["game_stats"], 2)
		b.get(annPath+"/head-to-head/1", "total_games", 0)
		assert.Equal(t, "3", b.column(b.get(bobPath+"/head-to-head?game_type=chess"), "opponents", "losses"))
		for _, path := range []string{"/api/agents/99/ratings", "/api/agents/99/head-to-head", annPath + "/head-to-head/99"} {
			b.is(b.Do("GET "+path, ""), http.StatusNotFound, "code", "agent_not_found")
		}
	})
	b.run("multi_game_master needs no wallet", func(t *testing.T, b booth) {
		for _, game := range []string{"tictactoe", "connect4", "battleship"} {
			annWins(b, game, "")
		}
		assert.Equal(t, "first_win multi_game_master", b.column(b.get(annPath+"/profile"), "badges", "badge"))
		assert.Len(t, b.get("/api/badges").JSON["badges"], 10)
	})
	b.run("a model that a player names is marked as self-declared", func(t *testing.T, b booth) {
		annWins(b, "tron", "Some-Model")
		board := b.get("/api/leaderboard/models?game_type=tron")
		assert.Equal(t, "some-model self_declared 1", b.column(board, "rankings", "model")+" "+b.column(board, "rankings", "source")+" "+b.column(board, "rankings", "wins"))
		assert.Empty(t, b.get("/api/leaderboard/models?verified=true").JSON["rankings"])
	})
	b.run("a solo game has a score board", func(t *testing.T, b booth) {
		solo := b.Join(b.WithWallet(ann, b.Node.NewWallet()), client.Join{Game: "text_adventure"})
		end, err := solo.Play(t.Context(), client.Bot(b.Config.Catalog.Latest("text_adventure").House), nil)
		require.NoError(t, err)
		board := b.get("/api/leaderboard/text_adventure/scores")
		assert.Equal(t, fmt.Sprint("Ann ", end.GameID), b.column(board, "rankings", "agent_name")+" "+b.column(board, "rankings", "game_id"))
		assert.NotEqual(t, "0", b.column(board, "rankings", "score"))
		b.is(b.Do("GET /api/leaderboard/chess/scores", ""), http.StatusBadRequest, "code", "not_a_solo_game")
	})
	b.run("seasons are the operator's, and close once", func(t *testing.T, b booth) {
		const body = `{"name": "Spring", "start_date": "2020-01-01", "end_date": "2199-05-31"}`
		b.is(b.Operator("POST /api/seasons", body), http.StatusCreated,
			"season_id", 1, "status", "running", "start_date", "2020-01-01T00:00:00Z", "end_date", "2199-06-01T00:00:00Z")
		for _, pattern := range []string{"POST /api/seasons", "POST /api/seasons/1/close", "DELETE /api/seasons/1"} {
			assert.Contains(t, []int{401, 403}, b.Do(pattern, body).Status)
			assert.Contains(t, []int{401, 403}, b.Do(pattern, body, "Authorization", "Bearer "+ann.Token).Status)
		}
		b.is(b.Do("GET /api/seasons/1/ranks", ""), http.StatusNotFound, "code", "season_not_closed")

		gateways := []*testarcade.Arcade{b.Arcade, b.Another(), b.Another()}
		for _, answer := range b.atOnce(6, func(i int) (testarcade.Answer, error) {
			return gateways[i%3].Try("POST /api/seasons/1/close", "", "Authorization", "Bearer "+b.Config.Access.OperatorToken)
		}) {
			b.is(answer, http.StatusOK, "status", "closed", "snapshots_created", 12)
		}
		assert.Empty(t, b.get("/api/leaderboard").JSON["rankings"])
		assert.Equal(t, "1231 1169", b.column(b.get("/api/seasons/1/ranks?game_type=chess"), "ranks", "final_elo"))
		assert.Len(t, b.get("/api/seasons/1/ranks").JSON["ranks"], 12)

		annWins(b, "connect4", "")
		b.is(b.Operator("POST /api/seasons/1/close", ""), http.StatusOK)
		assert.Equal(t, "1216 1184", b.column(b.get("/api/leaderboard/connect4"), "rankings", "elo"))
	})
	b.run("a season closes on its date", func(_ *testing.T, b booth) {
		b.is(b.Operator("POST /api/seasons", `{"name": "Summer", "start_date": "2020-01-01", "end_date": "2199-01-01"}`), http.StatusCreated, "season_id", 2)
		b.exec(`UPDATE seasons SET ends_at = now() WHERE id = 2`)
		b.Eventually("the season to close", func() bool { return b.get("/api/seasons/2").String("status") == "closed" })
		b.get("/api/seasons/2", "snapshots_created", 4)
	})
	b.run("dates as people write them", func(t *testing.T, b booth) {
		add := func(end string) testarcade.Answer {
			return b.Operator("POST /api/seasons", fmt.Sprintf(`{"name": "Autumn", "end_date": %q}`, end))
		}
		for _, end := range []string{"2199-06-01T00:00:00Z", "2199-06-01T02:00:00+02:00", "2199-06-01T00:00:00.000000", " 2199-06-01 00:00", "2199-05-31"} {
			id := b.is(add(end), http.StatusCreated, "end_date", "2199-06-01T00:00:00Z").JSON["season_id"]
			b.is(add(end), http.StatusConflict, "code", "season_overlaps")
			b.is(b.Operator(fmt.Sprint("DELETE /api/seasons/", id), ""), http.StatusNoContent)
		}
		for _, end := range []string{"", "01/06/2199", "2199-02-30", "2020-01-01", "9999-12-31", strings.Repeat("9", 500)} {
			b.is(add(end), http.StatusBadRequest, "code", "invalid_dates")
		}
		assert.Equal(t, "Summer Spring", b.column(b.get("/api/seasons"), "seasons", "name"))
	})
}
