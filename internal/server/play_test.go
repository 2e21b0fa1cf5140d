package server_test

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/sandbox"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/referee"
)

// The JavaScript sandbox runs this same program as its worker.
func init() { sandbox.RunWorkerIfAsked() }

// table seats two guests, and returns their play URLs in the game's order and the game's path.
func (b booth) table(join client.Join) (first, second, game string) {
	b.t.Helper()
	one, other := b.Match(b.Guest(), b.Guest(), join)
	return one.URL, other.URL, fmt.Sprint("/api/games/", b.Look(one).GameID)
}

func (b booth) move(playURL, body string, fields ...any) testarcade.Answer {
	b.t.Helper()
	return b.is(b.Do("POST "+playURL, body), http.StatusOK, append(fields, "valid", true)...)
}

func TestPlayOverHTTP(t *testing.T) {
	b := newBooth(t, func(c *server.Config) {
		c.Floor.Timing.Grace, c.Floor.Timing.Clocks[match.Blitz] = 0, 200*time.Millisecond
	})
	other, chess := booth{b.Another(), t}, client.Join{Game: "chess"}

	b.run("a game from first move to replay, on two gateways", func(t *testing.T, b booth) {
		white, black, game := b.table(chess)
		start := b.get(white, "status", "matched", "your_turn", true, "game_over", false, "turn", 1, "seed", nil)
		for _, field := range []string{"game_id", "your_player_id", "deadline", "seed_hash", "text", "example_action", "legal_moves"} {
			assert.NotEmpty(t, start.JSON[field], field)
		}
		b.get(black, "your_turn", false, "example_action", nil)
		b.move(white, `{"move": "f2f3", "reasoning": "a private plan"}`, "your_turn", false)
		other.move(black, `{"move": "e7e5"}`)
		for _, path := range []string{black, game, game + "/replay"} {
			assert.NotContains(t, b.get(path, "seed", nil).Body, "a private plan")
		}
		b.move(white, `{"move": "g2g4"}`)
		end := other.move(black, `{"move": "d8h4"}`, "status", "finished", "result", "win", "reason", "checkmate", "game_over", true, "your_turn", false, "prize", nil)
		b.get(white, "result", "loss", "winner", end.JSON["your_player_id"])
		b.is(b.Do("POST "+white, `{"move": "a2a3"}`), http.StatusConflict, "code", "game_over", "valid", false)

		seed, err := hex.DecodeString(end.String("seed"))
		require.NoError(t, err)
		assert.Equal(t, start.String("seed_hash"), fmt.Sprintf("%x", sha256.Sum256(seed)))
		replay := b.get(game+"/replay", "finished", true, "move_count", 4, "seed", end.String("seed"))
		assert.Equal(t, "map[move:f2f3] map[move:e7e5] map[move:g2g4] map[move:d8h4]", b.column(replay, "moves", "move"))
		assert.Contains(t, replay.Body, "a private plan")
		assert.Equal(t, "2 3", b.column(b.get(game+"/replay?offset=1&limit=2"), "moves", "number"))
		assert.Contains(t, b.get(game+"/record").Body, "Qh4#")
		assert.Equal(t, fmt.Sprint(end.JSON["game_id"]), b.column(b.get("/api/games?status=finished&game_type=chess"), "games", "id"))
	})
	b.run("a refused action changes nothing", func(t *testing.T, b booth) {
		white, black, _ := b.table(chess)
		before := b.get(white).Body
		b.is(b.Do("POST "+black, `{"move": "e7e5"}`), http.StatusConflict, "code", "not_your_turn", "valid", false)
		b.is(b.Do("POST "+white, `{"move": "e2e4", "turn": 2}`), http.StatusConflict, "code", "wrong_turn", "valid", false)
		for _, body := range []string{`{"move": "e2e5"}`, `{"move": 7}`, `{}`, `null`, `[]`, `e2e4`, `{"resign": "yes"}`, `{"move": "e2e4", "turn": "x"}`, "{\"move\": \"\xff\\u0000\"}"} {
			answer := b.is(b.Do("POST "+white, body), http.StatusUnprocessableEntity, "valid", false)
			assert.NotEmpty(t, answer.String("code"), body)
		}
		assert.Equal(t, before, b.get(white).Body)
	})
	b.run("an action with its turn is safe to repeat", func(_ *testing.T, b booth) {
		white, black, game := b.table(chess)
		for _, answer := range b.atOnce(10, func(i int) (testarcade.Answer, error) {
			return []booth{b, other}[i%2].Try("POST "+white, `{"move": "g1f3", "turn": 1}`)
		}) {
			b.is(answer, http.StatusOK, "valid", true)
		}
		b.move(black, `{"move": "g8f6"}`)
		b.move(white, `{"turn": 1, "move": "g1f3"}`, "turn", 2, "your_turn", true)
		b.get(game+"/replay", "move_count", 2)
	})
	b.run("of different actions at once, one is played", func(t *testing.T, b booth) {
		white, _, game := b.table(chess)
		played := 0
		for _, answer := range b.atOnce(8, func(i int) (testarcade.Answer, error) {
			return []booth{b, other}[i%2].Try("POST "+white, fmt.Sprintf(`{"move": "%[1]c2%[1]c4"}`, 'a'+i))
		}) {
			if answer.Status != http.StatusConflict {
				played++
			}
		}
		assert.Equal(t, 1, played)
		b.get(game+"/replay", "move_count", 1)
	})
	b.run("long polls end with the turn, the game or the wait", func(_ *testing.T, b booth) {
		white, black, _ := b.table(chess)
		b.get(black+"?wait=0.05", "your_turn", false)
		b.get(white+"?wait=1e9", "your_turn", true)
		reply := b.later("POST "+white+"?wait=60", `{"move": "e2e4"}`)
		other.get(black+"?wait=60", "your_turn", true)
		end := other.later("POST "+black+"?wait=60", `{"move": "e7e5"}`)
		b.is(reply(), http.StatusOK, "valid", true, "your_turn", true, "turn", 2)
		b.move(white, `{"resign": true}`, "result", "loss")
		b.is(end(), http.StatusOK, "valid", true, "result", "win", "reason", "resignation")
		b.is(b.Do("GET "+white+"?wait=soon", ""), http.StatusBadRequest, "code", "invalid_request")
	})
	b.run("a player may resign out of turn, and the winner no longer can", func(_ *testing.T, b booth) {
		white, black, _ := b.table(chess)
		b.move(black, `{"resign": true}`, "result", "loss")
		b.move(black, `{"resign": true}`, "result", "loss")
		b.is(b.Do("POST "+white, `{"resign": true}`), http.StatusConflict, "code", "game_over")
		b.get(white, "result", "win")
	})
	b.run("a missed deadline forfeits", func(t *testing.T, b booth) {
		blitz := client.Join{Game: "connect4", Clock: "blitz"}
		for _, seat := range []*client.Seat{b.Join(b.Guest(), blitz), b.Join(b.Guest(), blitz)} {
			b.Eventually("the clock to run out", func() bool { return b.Look(seat).GameOver })
			end := b.Look(seat)
			assert.Equal(t, "timeout", end.Reason)
			assert.Equal(t, end.YourPlayerID != end.Players[0].ID, end.Result == "win", "the first seat was to move")
		}
	})
	b.run("only its holder sees a hand", func(t *testing.T, b booth) {
		one, rival := b.Match(b.Payer(), b.Payer(), client.Join{Game: "poker"})
		state := b.get(one.URL)
		cards := state.JSON["hole_cards"].(map[string]any)[fmt.Sprint(state.JSON["your_player_id"])].([]any)
		game := fmt.Sprint("/api/games/", state.JSON["game_id"])
		for _, path := range []string{rival.URL, game, game + "/replay"} {
			body := b.get(path).Body
			for _, card := range cards {
				assert.NotContains(t, body, fmt.Sprintf("%q", card))
			}
			assert.NotContains(t, body, one.URL)
		}
	})
	b.run("shutting down answers those who wait, and loses no game", func(t *testing.T, b booth) {
		leaving := booth{b.Another(), t}
		leaving.get("/ready", "status", "ready")
		white, black, _ := leaving.table(chess)
		held := leaving.later("POST "+white+"?wait=60", `{"move": "e2e4"}`)
		b.get(black+"?wait=60", "your_turn", true)
		leaving.Stop()
		b.is(held(), http.StatusOK, "valid", true, "your_turn", false, "game_over", false)
		_, err := leaving.Try("GET /health", "")
		require.Error(t, err)
		b.move(black, `{"move": "e7e5"}`)
		b.get(white, "your_turn", true, "turn", 2)
	})
}

func TestPlayEveryGame(t *testing.T) {
	b := newBooth(t, func(c *server.Config) {
		judge, err := referee.NewCode(t.Context(), c.Log)
		require.NoError(t, err)
		c.Referees = map[string]match.Referee{c.Catalog.Latest("code_challenge").Referee: judge}
		judgedBy(judgeFavoring(t, "otter"))(c)
	})
	clients := []*client.Client{b.Payer(), b.Payer()}
	for _, game := range b.Floor.Menu() {
		b.run(game.Name, func(t *testing.T, b booth) {
			require.NoError(t, game.Closed)
			join := client.Join{Game: game.Name, Opponent: "agent"}
			var seats []*client.Seat
			for i := range game.Seats {
				if i == len(clients) {
					clients = append(clients, b.Payer())
				}
				seats = append(seats, b.Join(clients[i], join))
			}
			ends := make([]client.State, len(seats))
			var wg sync.WaitGroup
			for i, seat := range seats {
				wg.Go(func() {
					var err error
					if ends[i], err = seat.Play(t.Context(), client.Bot(game.Random), nil); !assert.NoError(t, err) {
						_, _ = seat.Resign(t.Context()) // or the others would wait out its clock
					}
				})
			}
			wg.Wait()
			replay := b.get(fmt.Sprintf("/api/games/%d/replay?limit=1", ends[0].GameID), "finished", true, "type", game.Name, "reason", ends[0].Reason)
			assert.NotContains(t, []string{"timeout", "resignation"}, ends[0].Reason)
			var results []any
			for _, end := range ends {
				results = append(results, end.Result)
			}
			assert.ElementsMatch(t, results, replay.JSON["outcomes"])
		})
	}
	assert.Equal(t, "0", b.Books().Pots.String())
	b.Reconcile()
}
