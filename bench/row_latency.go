package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/agentarcade/arcade/internal/testport"
)

const (
	yourTurn = `"your_turn":true`
	hold     = "?wait=60"
	// A player thinks for between half and one and a half times meanThought, of the blitz clock's 2 s.
	meanThought = time.Second
)

func moveLatency(t *trial) {
	for _, gateways := range []int{1, 2} {
		t.report.figure(apart(t, func(t *trial) figure { return blitzLatency(t, gateways) }))
	}
}

// blitzLatency times each move from just before it is sent until the opponent's held request has been read. With
// two gateways, the players of every game use different ones.
func blitzLatency(t *trial, gateways int) figure {
	games, plies := size(1000, 10), size(12, 4)
	a := t.newArcade()
	tables, moves := a.chessTables(games, plies, "blitz", hold)
	where, servers, addresses := "one gateway", []server{a.gateway}, [2]string{a.address, a.address}
	if gateways == 2 {
		other := a.startGateway(testport.Address(t))
		where, servers, addresses[1] = "across two gateways", append(servers, other), other.address
	}
	conns := [2][]*conn{t.dialMany(addresses[0], games), t.dialMany(addresses[1], games)}
	t.spread(games, func(i int) {
		conns[1][i].do(request(tables[i][1].URL, ""))
		conns[1][i].send(request(tables[i][1].URL+hold, ""))
	})

	took := make([]timings, games)
	var forfeits atomic.Int64
	played := t.measure("Blitz move, "+where, func() int {
		t.each(games, func(i int) {
			rng := rand.New(rand.NewPCG(2, uint64(i)))
			thought := time.Duration(rng.Int64N(int64(meanThought)))
			for ply, move := range moves[i] {
				t.sleep(thought)
				waiter := conns[1-ply%2][i]
				took[i].time(func() {
					conns[ply%2][i].send(move)
					waiter.receive()
				})
				if !waiter.has(yourTurn) {
					waiter.after(`"game_over":true`)
					forfeits.Add(1)
					return
				}
				thought = meanThought/2 + time.Duration(rng.Int64N(int64(meanThought)))
			}
			a.resign(tables[i][plies%2])
		})
		return len(slices.Concat(took...))
	}, servers...)
	a.requireMoves(played.ops - int(forfeits.Load()))

	all := slices.Concat(took...)
	ours := fmt.Sprintf("%s (median %s, worst %s)", millis(all.quantile(0.99)), millis(all.median()), millis(all.quantile(1)))
	if forfeits.Load() > 0 {
		ours += fmt.Sprintf("; %d games lost on time", forfeits.Load())
	}
	return figure{
		work: fmt.Sprintf("A move reaching a waiting opponent, p99, %s `blitz` games at a move a second each, %s", count(games), where),
		ours: ours, target: "at most 20 ms", met: all.quantile(0.99) <= 20 && forfeits.Load() == 0,
	}
}
