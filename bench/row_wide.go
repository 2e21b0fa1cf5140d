package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testport"
)

const callsHeading = "Call | Times | Median, ms | Worst, ms"

// wide times everything else that users call, one call at a time, to show what is worst. It has no targets.
func wide(t *trial) {
	a := t.newArcade()
	t.measure("Wide, all of it", func() int {
		player := a.depositors(1, 10)[0]
		player.Patience = time.Millisecond // or it would wait for a game that is not on offer
		for _, game := range catalog.All().Current() {
			a.timeGame(game, player)
		}
		long := a.timeReads()
		a.timeMCP(long)
		a.timeCommands(long)
		return 1
	}, a.gateway)
	a.timeStarts()
}

func (r *report) timings(name string, took timings) {
	if len(took) > 0 {
		r.add(callsHeading, name, count(len(took)), number(took.median()), number(took.quantile(1)))
	}
}

// often times work so many times, or once under -quick.
func (t *trial) often(name string, times int, work func()) {
	var took timings
	for range size(times, 1) {
		took.time(work)
	}
	t.report.timings(name, took)
}

// timeGame plays against the house, or alone. The reply is the wait from a move's answer until the next turn.
func (a *arcade) timeGame(game *games.Game, player *client.Client) {
	t, c, rng := a.t, a.t.dial(a.address), rand.New(rand.NewPCG(3, 3))
	bot, reply := game.Random, "the house's reply"
	if game.Referee != "" { // only a real solution makes the sandbox run every test
		bot, reply = game.House, "the referee's verdict ("+game.Referee+")"
	}
	var joins, reads, moves, replies timings
	for range size(3, 1) {
		var seat *client.Seat
		var err error
		joins.time(func() {
			seat, err = player.Join(t.ctx, client.Join{Game: game.Name, Opponent: "house", PayWith: client.PayWithCredit})
		})
		if client.Code(err) == "game_unavailable" { // this machine may lack a sandbox, and the benchmark calls no model
			t.report.add(callsHeading, game.Name+": not on offer here", "0", "", "")
			return
		}
		t.check(err)
		look, wait := request(seat.URL, ""), request(seat.URL+hold, "")
		c.do(wait)
		for turn := 0; turn < size(40, 3) && c.has(yourTurn); turn++ {
			reads.time(func() { c.do(look) })
			action, err := bot(c.body, rng)
			t.check(err)
			moves.time(func() { c.do(request(seat.URL, string(action))) })
			if !c.has(yourTurn) && !c.has(`"game_over":true`) {
				replies.time(func() { c.do(wait) })
			}
		}
		if c.has(yourTurn) {
			a.resign(seat)
		}
		require.NotEqual(t, "void", a.look(seat, time.Minute).Result, "a game of %s", game.Name)
	}
	t.report.timings(game.Name+": join", joins)
	t.report.timings(game.Name+": state read", reads)
	t.report.timings(game.Name+": move", moves)
	t.report.timings(game.Name+": "+reply, replies)
}

// timeReads plays a long game of chess, whose id it returns, and then times the routes that only read.
func (a *arcade) timeReads() int64 {
	t, plies := a.t, size(400, 40)
	tables, moves := a.chessTables(1, plies, "standard", "")
	c := t.dial(a.address)
	for _, move := range moves[0] {
		c.do(move)
	}
	id := a.resign(tables[0][0]).GameID
	for _, path := range []string{
		"/api/games/LONG", "/api/games/LONG/replay", "/api/games/LONG/record", "/api/games/LONG/events?after=0", "/games/LONG",
		"/api/pricing", "/api/rules/poker", "/api/agents", "/api/tournaments", "/openapi.json", "/metrics", "/ready", "/", "/docs", "/skill.md",
	} {
		get := request(strings.Replace(path, "LONG", fmt.Sprint(id), 1), "", bearer(operatorToken))
		t.often("`GET "+strings.Replace(path, "LONG", fmt.Sprintf("{%d plies}", plies), 1)+"`", 20, func() { c.do(get) })
	}
	return id
}

func (a *arcade) timeMCP(long int64) {
	t, c := a.t, a.t.dial(a.address)
	send := func(method string, params map[string]any) {
		body, err := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
		t.check(err)
		c.do(request("/mcp", string(body), "Accept: application/json, text/event-stream"), http.StatusOK)
		require.True(t, c.has(`"result"`) && !c.has(`"isError":true`), "%.400s", c.body)
	}
	call := func(tool string, arguments func() map[string]any) {
		t.often("MCP `"+tool+"`", 30, func() { send("tools/call", map[string]any{"name": tool, "arguments": arguments()}) })
	}
	with := func(arguments map[string]any) func() map[string]any {
		return func() map[string]any { return arguments }
	}

	t.often("MCP `tools/list`", 30, func() { send("tools/list", map[string]any{}) })
	seats, script, ply := a.tables(1, "chess", "standard")[0], t.chessGames(1, 30)[0], -1
	call("arcade_get_state", with(map[string]any{"play_token": seats[0].URL}))
	call("arcade_make_move", func() map[string]any {
		ply++
		return map[string]any{"play_token": seats[ply%2].URL, "move": script[ply]}
	})
	call("arcade_join_match", with(map[string]any{"opponent": "house"}))
	call("arcade_pricing", with(map[string]any{}))
	call("arcade_leaderboard", with(map[string]any{}))
	call("arcade_replay", with(map[string]any{"game_id": long}))
}

func (a *arcade) timeCommands(long int64) {
	a.t.Setenv("XDG_CONFIG_HOME", a.t.TempDir()) // where `play` saves its seats
	command := func(line string, flags ...string) {
		a.t.often("`arcade "+line+"`", 5, func() { a.run(append(strings.Fields(line), flags...)...) })
	}
	command("--help")
	command("play tictactoe --opponent house", "--url", a.URL)
	command("verify", fmt.Sprint(long), "--url", a.URL, "--rpc-url", a.chain.URL)
	for _, verb := range []string{"balances", "reconcile", "export"} {
		command("ledger "+verb, a.Flags()...)
	}
}

func (a *arcade) timeStarts() {
	t := a.t
	var serve, first, again timings
	for range size(3, 1) {
		serve = append(serve, a.restart())
		dir := t.TempDir()
		for _, took := range []*timings{&first, &again} {
			var dev *testbinary.Process
			took.time(func() { dev = testbinary.Dev(t, dir, testport.Address(t)) })
			dev.Stop()
		}
	}
	t.report.timings("`arcade serve`, until ready", serve)
	t.report.timings("`arcade dev` on a new folder, until ready", first)
	t.report.timings("`arcade dev` on a used folder, until ready", again)
}
