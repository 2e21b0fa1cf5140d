package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/agentarcade/arcade/client"
)

// tronThought leaves two thirds of the realtime clock's 150 ms to the gateway.
const tronThought = 50 * time.Millisecond

// realtimeDeadlines keeps so many games of Tron going, and counts the moves that the gateway made for a player.
func realtimeDeadlines(t *trial) {
	games := size(100, 4)
	a := t.newArcade()
	conns := t.dialMany(a.address, 2*games)
	var accepted, overslept atomic.Int64
	moves := t.measure("Tron move", func() int {
		t.repeat(games, func(i, round int) bool {
			if round == 0 { // or all games would keep one beat
				t.sleep(rand.N(tronThought))
			}
			seats := a.meet(a.guest(), a.guest(), client.Join{Game: "tron", Clock: "realtime"})
			t.each(2, func(seat int) {
				c, url := conns[2*i+seat], seats[seat].URL+hold
				for c.do(request(url, "")); c.has(yourTurn); {
					if timed(func() { t.sleep(tronThought) }) > 2*tronThought {
						overslept.Add(1)
					}
					action := fmt.Sprintf(`{"move":%q,"turn":%d}`, steer(c), leadingNumber(c.after(`"turn":`)))
					if c.do(request(url, action), http.StatusOK, http.StatusConflict); c.status == http.StatusOK {
						accepted.Add(1)
					} else {
						c.do(request(url, ""))
					}
				}
			})
			return true
		})
		return int(accepted.Load())
	}, a.gateway)
	a.requireMoves(moves.ops)
	a.requireCount(0, `matches WHERE finished_at IS NULL OR outcomes = '{}'`)

	missed := query[int](t, a.db, `SELECT count(*) FROM match_actions WHERE kind IN ('default', 'timeout')`)
	ours := fmt.Sprintf("%s of %s", count(missed), count(missed+moves.ops))
	if overslept.Load() > 0 {
		ours += fmt.Sprintf("; the load generator itself was over %s late %d times", tronThought, overslept.Load())
	}
	t.report.figure(figure{
		work: fmt.Sprintf("`realtime` deadlines missed, %d Tron games whose players think for %d ms", games, tronThought.Milliseconds()),
		ours: ours, target: "none", met: missed == 0,
	})
}

// steer takes the first free cell beside the cycle. It reads the board as it lies in the JSON, where the quotes
// between rows serve as walls.
func steer(c *conn) string {
	if leadingNumber(c.after(`"round":`)) == 1 { // the cell behind is still free, but reversing is refused
		return "straight"
	}
	board, _, _ := bytes.Cut(c.after(`"board":[`), []byte("]"))
	head, row := bytes.IndexByte(board, c.after(`"your_symbol":"`)[0]), bytes.IndexByte(board, ',')+1
	for i, step := range []int{-row, -1, row, 1} {
		if to := head + step; to >= 0 && to < len(board) && board[to] == '.' {
			return []string{"up", "left", "down", "right"}[i]
		}
	}
	return "straight"
}
