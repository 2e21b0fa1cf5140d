package server_test

import (
	"crypto/ecdsa"
	"crypto/rand"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
)

// waited makes every queued seat older.
func (b booth) waited(d time.Duration) {
	b.exec(`UPDATE seats SET since = since - $1::interval WHERE status = 'queued'`, d)
}

func (b booth) queue(body string, headers ...string) (playURL string) {
	b.t.Helper()
	return b.is(b.Do(boothJoin, body, headers...), http.StatusAccepted, "status", "queued").String("play_url")
}

func (b booth) leave(playURLs ...string) {
	b.t.Helper()
	for _, url := range playURLs {
		b.is(b.Do("DELETE "+url, ""), http.StatusOK, "status", "cancelled", "reason", "left", "game_over", true)
	}
}

func TestJoinQueues(t *testing.T) {
	b := newBooth(t, func(c *server.Config) { c.Floor.HouseAfter = 2 * time.Minute })
	b.run("first come, first served", func(_ *testing.T, b booth) {
		// Two seats of one wallet cannot meet, so both are waiting when a third comes.
		key := b.Node.NewWallet()
		firstID, first := b.register("first")
		secondID, second := b.register("second")
		b.is(b.pay(boothQueueGo, b.Payment(key, boothPrice), first...), http.StatusAccepted, "status", "queued")
		url := b.is(b.pay(boothQueueGo, b.Payment(key, boothPrice), second...), http.StatusAccepted, "status", "queued").String("play_url")
		b.get("/api/matchmaking/status", "go", 2, "chess", 0)
		b.is(b.pay(boothQueueGo, b.Payment(b.Node.NewWallet(), boothPrice)), http.StatusCreated, "opponent_id", firstID, "opponent_name", "first")
		b.get(url, "status", "queued")
		b.is(b.pay(boothQueueGo, b.Payment(b.Node.NewWallet(), boothPrice)), http.StatusCreated, "opponent_id", secondID)
	})
	b.run("an agent has one waiting seat, and never meets itself", func(t *testing.T, b booth) {
		id, auth := b.register("eager")
		answers := b.atOnce(10, func(int) (testarcade.Answer, error) { return b.Try(boothJoin, `{"type": "tron"}`, auth...) })
		for _, answer := range answers {
			assert.Contains(t, []string{"queued", "already_queued"}, answer.String("status"))
			assert.Equal(t, answers[0].String("play_url"), answer.String("play_url"))
		}
		assert.Equal(t, 1, b.count(`seats WHERE agent_id = $1`, int64(id)))
		b.leave(answers[0].String("play_url"))
	})
	b.run("an agent that holds a paid seat is not asked to pay", func(_ *testing.T, b booth) {
		_, auth := b.register("holder")
		url := b.is(b.pay(boothQueueGo, b.Payment(b.Node.NewWallet(), boothPrice), auth...), http.StatusAccepted).String("play_url")
		b.is(b.Do(boothJoin, boothQueueGo, auth...), http.StatusOK, "status", "already_queued", "play_url", url)
		b.leave(url)
	})
	b.run("a crowd on two gateways is seated in pairs", func(t *testing.T, b booth) {
		gateways := []*testarcade.Arcade{b.Arcade, b.Another()}
		seated := map[any]int{}
		for _, answer := range b.atOnce(30, func(i int) (testarcade.Answer, error) { return gateways[i%2].Try(boothJoin, `{"type": "connect4"}`) }) {
			seated[b.get(answer.String("play_url"), "status", "matched", "rated", false, "unrated_reason", "guest_player").JSON["game_id"]]++
		}
		assert.Len(t, seated, 15)
		for _, seats := range seated {
			assert.Equal(t, 2, seats)
		}
	})
	b.run("games and clocks have queues of their own", func(_ *testing.T, b booth) {
		b.leave(b.queue(``), b.queue(`{"clock": "blitz"}`), b.queue(`{"type": "tictactoe"}`))
	})
	b.run("only a free seat that takes anyone gets the house after the wait", func(_ *testing.T, b booth) {
		free, choosy := b.queue(`{"type": "chess"}`), b.queue(`{"type": "tron", "opponent": "agent"}`)
		paid := b.is(b.pay(boothQueueGo, b.Payment(b.Node.NewWallet(), boothPrice)), http.StatusAccepted).String("play_url")
		b.get(free+"?wait=0.6", "status", "queued")
		b.waited(121 * time.Second)
		b.get(free+"?wait=60", "status", "matched", "rated", false, "unrated_reason", "house_opponent")
		b.leave(choosy, paid)
	})
	b.run("leaving refunds the whole entry, once", func(t *testing.T, b booth) {
		key := b.Node.NewWallet()
		url := b.is(b.pay(boothQueueGo, b.Payment(key, boothPrice)), http.StatusAccepted).String("play_url")
		waiting := b.later("GET "+url+"?wait=60", "")
		for _, answer := range b.atOnce(5, func(int) (testarcade.Answer, error) { return b.Try("DELETE "+url, "") }) {
			b.is(answer, http.StatusOK, "status", "cancelled", "refund", "0.02")
		}
		b.is(waiting(), http.StatusOK, "status", "cancelled")
		b.is(b.Do("POST "+url, `{"move": "D4"}`), http.StatusConflict, "code", "seat_cancelled")
		b.AwaitUSDC(testarcade.Address(key), "100")
		b.Eventually("the books to be square", func() bool { books := b.Books(); return books.Owed.Add(books.Sending).IsZero() })
		assert.EqualValues(t, boothFunds, b.Node.Balance(testarcade.Address(key)))
	})
	b.run("a seat expires after five minutes, with a refund", func(t *testing.T, b booth) {
		key := b.Node.NewWallet()
		url := b.is(b.pay(boothQueueGo, b.Payment(key, boothPrice)), http.StatusAccepted).String("play_url")
		assert.NotEmpty(t, b.get(url, "entry_fee", "0.02").String("expires_at"))
		b.waited(301 * time.Second)
		b.get(url+"?wait=60", "status", "cancelled", "reason", "expired", "refund", "0.02")
		b.AwaitUSDC(testarcade.Address(key), "100")
	})
	b.run("a matched seat cannot leave", func(_ *testing.T, b booth) {
		url := b.is(b.Do(boothJoin, `{"opponent": "house"}`), http.StatusCreated, "type", "chess", "opponent_name", "Arcade Bot").String("play_url")
		b.is(b.Do("DELETE "+url, ""), http.StatusConflict, "code", "already_matched")
	})
	b.run("a repeated Idempotency-Key gets an agent the same free seat", func(_ *testing.T, b booth) {
		_, auth := b.register("retrier")
		auth = append(auth, "Idempotency-Key", rand.Text())
		first := b.is(b.Do(boothJoin, `{"opponent": "house"}`, auth...), http.StatusCreated)
		b.is(b.Do(boothJoin, `{"opponent": "house"}`, auth...), http.StatusCreated, "play_url", first.String("play_url"))
	})
	b.run("a wallet always plays as the same agent", func(_ *testing.T, b booth) {
		key := b.Node.NewWallet()
		id := b.is(b.pay(boothHouseGo, b.Payment(key, boothPrice)), http.StatusCreated).JSON["agent_id"]
		b.is(b.pay(boothHouseGo, b.Payment(key, boothPrice)), http.StatusCreated, "agent_id", id)
		b.get(fmt.Sprintf("/api/agents/%v/profile", id), "kind", "wallet", "agent_name", testarcade.Address(key).Hex())
	})
	b.run("requests as people type them", func(_ *testing.T, b booth) {
		for _, body := range []string{`{"game_type": " Connect4 ", "opponent": "HOUSE"}`, "\uFEFF" + `{"type": "connect4", "opponent": "house", "agent_id": "7"}` + "\r\n"} {
			b.is(b.Do(boothJoin, body, "Content-Type", "application/x-www-form-urlencoded"), http.StatusCreated, "type", "connect4")
		}
		for body, code := range map[string]string{
			`{"type": "go", "game_type": "chess"}`: "invalid_request", `{"type": 7}`: "invalid_request", `[]`: "invalid_request", `game_type=go`: "invalid_request",
			`{"opponent": "me"}`: "unknown_opponent", `{"clock": "realtime"}`: "unknown_clock", `{"type": "\u0000"}`: "unknown_game",
		} {
			b.is(b.Do(boothJoin, body), http.StatusBadRequest, "code", code)
		}
	})
	b.Reconcile()
}

func TestJoinPots(t *testing.T) {
	// Two entries of 0.010001 leave 0.0180018 after the rake, which no millionth divides.
	b := newBooth(t, func(c *server.Config) { c.Floor.Prices["tictactoe"] = decimal.RequireFromString("0.010001") })
	type staked struct {
		url string
		key *ecdsa.PrivateKey
	}
	enter := func(b booth, join client.Join) staked {
		key := b.Node.NewWallet()
		return staked{b.Join(b.WithWallet(b.Guest(), key), join).URL, key}
	}
	pair := func(b booth, game string) (first, second staked) {
		first, second = enter(b, client.Join{Game: game}), enter(b, client.Join{Game: game})
		if b.get(second.url).JSON["your_turn"] == true {
			return second, first
		}
		return first, second
	}
	ends := func(b booth, s staked, result, prize, balance string) {
		b.t.Helper()
		b.get(s.url, "status", "finished", "result", result, "prize", prize)
		b.AwaitUSDC(testarcade.Address(s.key), balance)
	}
	pot := func(name, fee string, test func(*testing.T, booth)) {
		b.run(name, func(t *testing.T, b booth) {
			before := b.Books().Fees
			test(t, b)
			books := b.Books()
			assert.Equal(t, fee, books.Fees.Sub(before).String())
			assert.Equal(t, "0", books.Pots.Add(books.Held).String())
		})
	}
	resign := func(b booth, s staked) { b.is(b.Do("POST "+s.url, `{"resign": true}`), http.StatusOK) }

	pot("a win", "0.004", func(t *testing.T, b booth) {
		loser, winner := pair(b, "go")
		assert.Equal(t, "0.04", b.Books().Pots.String())
		resign(b, loser)
		resign(b, loser)
		ends(b, winner, "win", "0.036", "100.016")
		ends(b, loser, "loss", "0", "99.98")
	})
	pot("a win with a part of a millionth over", "0.002001", func(_ *testing.T, b booth) {
		loser, winner := pair(b, "tictactoe")
		resign(b, loser)
		ends(b, winner, "win", "0.018001", "100.008")
	})
	pot("a draw", "0.002002", func(_ *testing.T, b booth) {
		first, second := pair(b, "tictactoe")
		cells := b.get(first.url).JSON["legal_moves"].([]any)
		for i, cell := range []int{0, 1, 2, 4, 3, 5, 7, 6, 8} {
			b.is(b.Do("POST "+[]staked{first, second}[i%2].url, fmt.Sprintf(`{"move": %q}`, cells[cell])), http.StatusOK)
		}
		ends(b, first, "draw", "0.009", "99.998999")
		ends(b, second, "draw", "0.009", "99.998999")
	})
	pot("a void match", "0", func(t *testing.T, b booth) {
		first, second := pair(b, "go")
		m, err := b.Floor.Matches.Match(int64(b.get(first.url).JSON["game_id"].(float64)))
		require.NoError(t, err)
		require.NoError(t, m.Void("operator"))
		ends(b, first, "void", "0", "100")
		ends(b, second, "void", "0", "100")
		b.get(first.url, "refund", "0.02", "rating", nil, "winner", nil)
	})
	pot("a solo game is fee only", "0.01", func(_ *testing.T, b booth) {
		solo := enter(b, client.Join{Game: "text_adventure"})
		resign(b, solo)
		ends(b, solo, "loss", "0", "99.99")
	})
	pot("a game against the house is fee only", "0.02", func(_ *testing.T, b booth) {
		player := enter(b, client.Join{Game: "go", Opponent: "house"})
		resign(b, player)
		ends(b, player, "loss", "0", "99.98")
	})
	pot("with prizes off every game is fee only", "0.04", func(t *testing.T, b booth) {
		b = booth{b.Another(func(c *server.Config) { c.Floor.Prizes = false }), t}
		assert.Equal(t, "0", b.get("/api/pricing").JSON["games"].(map[string]any)["go"].(map[string]any)["prize_usdc"])
		loser, winner := pair(b, "go")
		resign(b, loser)
		ends(b, winner, "win", "0", "99.98")
	})
	b.Reconcile()
}
