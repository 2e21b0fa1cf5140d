package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/chess"
	"github.com/agentarcade/arcade/games/gametest"
)

// chessGames works out n different games of random moves, none of which is over after so many plies. Each ply is
// the body of an action. Every run gets the same games.
func (t *trial) chessGames(n, plies int) (scripts [][]string) {
	rng := rand.New(rand.NewPCG(1, 1))
	for len(scripts) < n {
		var script []string
		state := gametest.NewTable(chess.Game, 0).State
		for len(script) < plies && state.Result() == nil {
			seat := games.Seat(len(script) % 2)
			legal := state.View(seat).LegalMoves
			action := fmt.Sprintf(`{"move":%q}`, legal[rng.IntN(len(legal))])
			t.check(state.Apply(seat, []byte(action)))
			script = append(script, action)
		}
		if state.Result() == nil {
			scripts = append(scripts, script)
		}
	}
	return scripts
}

// moves writes out the request for each ply of a script. suffix follows the play URL.
func (seats table) moves(script []string, suffix string) (requests [][]byte) {
	for ply, action := range script {
		requests = append(requests, request(seats[ply%2].URL+suffix, action))
	}
	return requests
}

// chessTables starts n games of chess, and writes out their moves.
func (a *arcade) chessTables(n, plies int, clock, suffix string) ([]table, [][][]byte) {
	scripts := a.t.chessGames(n, plies)
	tables, moves := a.tables(n, "chess", clock), make([][][]byte, n)
	for i, seats := range tables {
		moves[i] = seats.moves(scripts[i], suffix)
	}
	return tables, moves
}

// requireMoves checks the number of moves in the log.
func (a *arcade) requireMoves(want int) { a.requireCount(want, `match_actions WHERE kind = 'action'`) }
