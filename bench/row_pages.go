package main

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"time"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/gateway/token"
)

// liveGames fill the lobby.
const liveGames = 20

// A library is an arcade with a past.
type library struct {
	*arcade
	agents int
	conn   *conn
}

// agent and match return the nth of a series of ids from all over the data. No match comes up twice in the first
// fullLogs, so that none is in the gateway's memory.
func (l library) agent(n int) int { return 2 + n*7919%l.agents }
func (l library) match(n int) int {
	return (1 + n*7919%fullLogs) * l.agents * matchesPerAgent / fullLogs
}

// client plays as the nth agent.
func (l library) client(n int) *client.Client {
	id, c := l.agent(n), l.guest()
	c.Token = token.NewSigner([]byte(tokenSecret)).Sign(token.Agent, int64(id), query[string](l.t, l.db, `SELECT token_id::text FROM agents WHERE id = $1`, id))
	return c
}

// A page is timed by its nth request, whose answer must hold some text.
type page struct {
	name, holds string
	// rare pages are slow to prepare.
	rare    bool
	request func(l library, n int) []byte
}

func fixed(path string) func(library, int) []byte {
	return func(library, int) []byte { return request(path, "") }
}

func ofAgent(path string) func(library, int) []byte {
	return func(l library, n int) []byte { return request(fmt.Sprintf(path, l.agent(n)), "") }
}

func ofMatch(path string, first int) func(library, int) []byte {
	return func(l library, n int) []byte { return request(fmt.Sprintf(path, l.match(first+n)), "") }
}

func heartbeat(l library, n int) []byte {
	return request("/api/heartbeat", "", bearer(l.client(n).Token))
}

func joinHouse(l library, n int) []byte {
	return request(joinPath, `{"game_type":"tictactoe","opponent":"house"}`, bearer(l.client(n).Token), "Idempotency-Key: "+rand.Text())
}

func resignRated(l library, n int) []byte {
	return request(l.meet(l.client(2*n), l.client(2*n+1), client.Join{Game: "connect4"})[0].URL, `{"resign":true}`)
}

// changedLobby plays a game, and outwaits the gateway's copy of the lobby.
func changedLobby(l library, _ int) []byte {
	l.resign(l.meet(l.guest(), l.guest(), client.Join{Game: "chess"})[0])
	l.t.sleep(550 * time.Millisecond)
	return request("/api/lobby", "")
}

var pages = []page{
	{name: "Leaderboard", holds: "agent-", request: fixed("/api/leaderboard/chess")},
	{name: "Profile", holds: "first_win", request: ofAgent("/api/agents/%d/profile")},
	{name: "Heartbeat", holds: "server_time", request: heartbeat},
	{name: "Lobby, just changed", holds: "finished", request: changedLobby, rare: true},
	{name: "Finished games", holds: "resignation", request: fixed("/api/games?status=finished")},
	{name: "Match", holds: "resignation", request: ofMatch("/api/games/%d", 0)},
	{name: "Site, leaderboard", holds: "agent-", request: fixed("/leaderboard")},
	{name: "Site, profile", holds: "agent-", request: ofAgent("/agents/%d")},
	{name: "Site, lobby", holds: "agent-", request: fixed("/games")},
	{name: "Site, finished games", holds: "agent-", request: fixed("/games?status=finished")},
	{name: "Site, match", holds: "agent-", request: ofMatch("/games/%d", fullLogs/2)},
	{name: "Ending a rated game", holds: "resignation", request: resignRated},
	{name: "A join", holds: "matched", request: joinHouse},
}

// pagesAtScale asks two gateways in turn, one request at a time, so that both suffer the same noise.
func pagesAtScale(t *trial) {
	var both [2]library
	for i, agents := range []int{size(100_000, 1000), size(1000, 100)} {
		both[i] = library{arcade: t.arcadeOn(t.seeded(agents)), agents: agents}
	}
	for i := range both { // only now, since seeding outlasts a silent connection
		both[i].conn = t.dial(both[i].address)
	}
	for n := range liveGames {
		for _, l := range both {
			l.meet(l.client(2*n), l.client(2*n+1), client.Join{Game: "chess"})
		}
	}
	for _, p := range pages {
		var took [2]timings
		requests := size(400, 10)
		if p.rare {
			requests = size(7, 1)
		}
		t.measure(p.name+", both sizes", func() int {
			for n := range requests {
				for i, l := range both {
					request := p.request(l, n)
					took[i].time(func() { l.conn.do(request, http.StatusOK, http.StatusCreated) })
					l.conn.after(p.holds)
				}
			}
			return 2 * requests
		}, both[0].gateway, baseline(both[1].PID()))
		large, small := took[0].median(), took[1].median()
		t.report.figure(figure{
			fmt.Sprintf("%s, median, at %s agents and %s matches", p.name, count(both[0].agents), count(both[0].agents*matchesPerAgent)),
			millis(large), fmt.Sprintf("%s, at %s agents", millis(small), count(both[1].agents)), large / small, "within 2x", large <= 2*small,
		})
	}
	for _, l := range both { // the databases are kept
		for _, id := range query[[]int64](t, l.db, `SELECT array_agg(id) FROM matches WHERE finished_at IS NULL`) {
			l.conn.do(request(fmt.Sprintf("/api/admin/games/%d/void", id), "{}", bearer(operatorToken)), http.StatusOK, http.StatusConflict)
		}
	}
}
