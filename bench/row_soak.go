package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/agentarcade/arcade/client"
)

const soakReadings = 21

// soak keeps up a steady mix of chess with spectators, paid games, games from credit and reads. The first third
// is for caches to fill: the last third must hold no more memory than the second.
func soak(t *trial) {
	length, pairs := cmp.Or(*soakTime, size(10*time.Minute, 6*time.Second)), size(16, 2)
	a := t.newArcade()
	scripts, payers, depositors := t.chessGames(64, size(60, 6)), a.payers(2*pairs), a.depositors(2*pairs, 50)
	var moves atomic.Int64

	chess := func(_, round int) {
		var players [2]*client.Client
		for i := range players {
			players[i] = a.guest()
			_, err := players[i].Register(t.ctx, fmt.Sprint("soak-", rooms.Add(1)), "")
			t.check(err)
		}
		seats := a.meet(players[0], players[1], client.Join{Game: "chess"})
		id := a.look(seats[0], 0).GameID
		t.each(2, func(role int) {
			if role == 0 {
				a.fetch(fmt.Sprintf("/api/games/%d/events", id))
				return
			}
			for ply, action := range scripts[round%len(scripts)] {
				_, err := seats[ply%2].Act(t.ctx, a.look(seats[ply%2], time.Minute).Turn, []byte(action), 0)
				t.check(err)
				moves.Add(1)
				t.sleep(30 * time.Millisecond)
			}
			a.resign(seats[0])
		})
		a.fetch(fmt.Sprintf("/api/games/%d/replay", id))
	}
	paid := func(players []*client.Client, payWith string) func(pair, round int) {
		return func(pair, round int) {
			a.resign(a.meet(players[2*pair], players[2*pair+1], client.Join{Game: "go", PayWith: payWith})[round%2])
			t.sleep(time.Second)
		}
	}
	reads := func(i, _ int) {
		for _, path := range []string{"/api/lobby", "/api/leaderboard", "/api/heartbeat"} {
			t.check(depositors[i].Get(t.ctx, path, nil))
		}
		t.sleep(200 * time.Millisecond)
	}
	loads := []func(worker, round int){chess, paid(payers, ""), paid(depositors, client.PayWithCredit), reads}

	var resident []float64
	t.measure("Soak, by chess move", func() int {
		began := time.Now()
		t.each(len(loads)*pairs+1, func(i int) {
			if i == len(loads)*pairs {
				resident = a.watchMemory(length)
				return
			}
			for round := 0; time.Since(began) < length; round++ {
				loads[i/pairs](i%pairs, round)
			}
		})
		return int(moves.Load())
	}, a.gateway)
	if *profileDir != "" {
		t.profile(a.gateway, "soak end")
	}
	a.requireMoves(int(moves.Load()))
	a.reconcile()

	middle, last := slices.Max(resident[soakReadings/3:2*soakReadings/3]), slices.Max(resident[2*soakReadings/3:])
	t.report.figure(figure{
		fmt.Sprintf("Most memory in the last third of a soak of %s", length), number(last) + " MB", number(middle) + " MB, in the second third",
		last / middle, "within 1.1x", last <= 1.1*middle,
	})
}

// watchMemory reports on the gateway at even intervals, and returns its resident megabytes at each.
func (a *arcade) watchMemory(length time.Duration) (resident []float64) {
	began := time.Now()
	for i := range time.Duration(soakReadings) {
		a.t.sleep(time.Until(began.Add(length * (i + 1) / soakReadings)))
		metrics := a.fetch("/metrics")
		metric := func(name string) float64 {
			_, rest, _ := bytes.Cut(metrics, []byte("\n"+name+" "))
			text, _, _ := bytes.Cut(rest, []byte("\n"))
			value, err := strconv.ParseFloat(string(text), 64)
			a.t.check(err)
			return value
		}
		resident = append(resident, a.t.resident(a.gateway)/1e6)
		a.t.report.add("Soak | Resident MB | Heap in use, MB | Goroutines | Open files | Matches", time.Since(began).Round(time.Second).String(),
			number(resident[i]), number(metric("go_memstats_heap_inuse_bytes")/1e6), count(int(metric("go_goroutines"))),
			count(int(metric("process_open_fds"))), count(query[int](a.t, a.db, `SELECT count(*) FROM matches`)))
	}
	return resident
}

// fetch reads a route to its end, as the operator.
func (a *arcade) fetch(path string) []byte {
	request, err := http.NewRequestWithContext(a.t.ctx, http.MethodGet, a.URL+path, nil)
	a.t.check(err)
	request.Header.Set("Authorization", "Bearer "+operatorToken)
	answer, err := a.http.Do(request)
	a.t.check(err)
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	a.t.check(err)
	if answer.StatusCode != http.StatusOK {
		a.t.Fatalf("%s was answered with %d: %.400s", path, answer.StatusCode, body)
	}
	return body
}
