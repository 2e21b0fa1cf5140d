package main

import (
	"bytes"
	"fmt"
	"time"
)

// idleWaiters gives each waiter a live game of its own, and a gateway that has just started: what the gateway then
// gains is the cost of the connection and the game together. At the end a move must reach every one of them.
func idleWaiters(t *trial) {
	waiters := size(10_000, 50)
	a := t.newArcade()
	tables, moves := a.chessTables(waiters, 2, "correspondence", "")

	// Black waits for ply 0 with a long poll, and then White for ply 1 with a stream.
	for ply, kind := range []struct {
		name, suffix string
		idle         time.Duration
		ready, woken func(*conn)
	}{
		{"long polls", hold, 10 * time.Second, func(*conn) {}, func(c *conn) { c.receive(); c.after(yourTurn) }},
		// A stream is pinged every 25 s.
		{"streams", "/events", 25 * time.Second, func(c *conn) { c.skipTo("id: 1\n") }, func(c *conn) { c.skipTo("id: 2\n") }},
	} {
		a.restart()
		t.report.figure(apart(t, func(t *trial) figure {
			before, conns := t.resident(a.gateway), make([]*conn, waiters)
			t.spread(waiters, func(i int) {
				conns[i] = t.dial(a.address)
				url := tables[i][1-ply].URL
				conns[i].do(request(url, "")) // which keeps the waiters from all arriving at once
				conns[i].send(request(url+kind.suffix, ""))
				kind.ready(conns[i])
			})
			t.sleep(size(2*time.Second, 0))
			idle := t.measure("Idle "+kind.name+", each", func() int {
				t.sleep(size(kind.idle, time.Second))
				return waiters
			}, a.gateway)
			kilobytes := (t.resident(a.gateway) - before) / float64(waiters) / 1000

			movers := t.dialMany(a.address, min(waiters, 128))
			t.each(len(movers), func(first int) {
				for i := first; i < waiters; i += len(movers) {
					movers[first].do(moves[i][ply])
					kind.woken(conns[i])
				}
			})
			percent := func(seconds float64) float64 { return 100 * seconds / idle.took.Seconds() }
			return figure{
				work:   fmt.Sprintf("%s waiting %s, each on its own game", count(waiters), kind.name),
				ours:   fmt.Sprintf("%s KB each; idle, %s%% of a core, and PostgreSQL %s%%", number(kilobytes), number(percent(idle.server)), number(percent(idle.postgres))),
				target: "under 50 KB, and under 5% of a core together", met: kilobytes < 50 && percent(idle.server+idle.postgres) < 5,
			}
		}))
	}
	a.requireMoves(2 * waiters)
}

// skipTo reads a stream as far as a line.
func (c *conn) skipTo(line string) {
	for found := false; !found; {
		found = bytes.Equal(c.line(), []byte(line))
	}
}
