package tictactoe

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

func TestSuite(t *testing.T) { gametest.Run(t, Game, gametest.Options{}) }

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }

func BenchmarkTicTacToe(b *testing.B) { boardtest.Benchmark(b, Game) }

func played(t *testing.T, moves string) *gametest.Table {
	table := gametest.NewTable(Game, 0)
	boardtest.Play(t, table.State, moves)
	return table
}

func TestEndings(t *testing.T) {
	for moves, want := range map[string]*games.Result{
		"0 3 1 4 2":         games.Won(0, "line"),
		"0 1 3 4 8 7":       games.Won(1, "line"),
		"2 0 4 1 6":         games.Won(0, "line"),
		"0 1 2 3 4 5 7 6 8": games.Won(0, "line"),
		"0 1 2 4 3 5 7 6 8": games.Drawn("board_full"),
		"1 0 2 8 3":         nil,
	} {
		require.Equal(t, want, played(t, moves).State.Result(), moves)
	}
}

func TestSpellings(t *testing.T) {
	for _, move := range []string{`5`, `5.0`, `"5"`, `" 05 "`, `"Cell 5"`} {
		table := played(t, "")
		require.NoError(t, table.Apply(0, json.RawMessage(`{"move":`+move+`}`)))
		require.Contains(t, table.State.View(1).Text, "0 1 2\n3 4 X\n6 7 8\n")
	}
	state := played(t, "0 4").State
	for _, move := range []string{"b2", "1,2", "1.5", "column 1", "1 or 2"} {
		boardtest.RequireRefusal(t, boardtest.Try(state, move), games.CodeUnreadable, "one of 1, 2, 3, 5, 6, 7, 8")
	}
	for move, message := range map[string]string{"9": "from 0 to 8", "-1": "from 0 to 8", "4": "not free"} {
		boardtest.RequireRefusal(t, boardtest.Try(state, move), games.CodeIllegal, message)
	}
}

func TestOnlyTheReplayMarksMisses(t *testing.T) {
	// O fails to block on 2, X fails to win there, and then O, who could win on 5, blocks instead.
	table := played(t, "0 3 1 4 8 2")
	got, err := json.Marshal(table.State.View(games.Revealed).Fields)
	require.NoError(t, err)
	require.JSONEq(t, `{
		"board": [["X", "X", "O"], ["O", "O", null], [null, null, "X"]],
		"move": 2, "move_count": 6, "move_history": [0, 3, 1, 4, 8, 2],
		"missed_blocks": [{"move_number": 4, "player_id": 102, "played": 4, "missed": [2]}],
		"missed_wins": [
			{"move_number": 5, "player_id": 101, "played": 8, "missed": [2]},
			{"move_number": 6, "player_id": 102, "played": 2, "missed": [5]}]
	}`, string(got))
	for _, seat := range []games.Seat{0, 1, games.Spectator} {
		require.NotContains(t, string(table.View(seat)), "miss")
	}

	blockedOneOfTwo := played(t, "0 3 8 4 5 2 6 7")
	require.NotContains(t, blockedOneOfTwo.State.View(games.Revealed).Text, "missed a block")
}

// The rival tries every move at every turn.
func TestHouseNeverLoses(t *testing.T) {
	rng := gametest.Seed(0).Rand("bot")
	var explore func(table *gametest.Table, house games.Seat)
	explore = func(table *gametest.Table, house games.Seat) {
		if result := table.State.Result(); result != nil {
			require.NotEqual(t, games.Loss, result.Outcomes[house], table.State.View(house).Text)
			return
		}
		if table.State.ToAct()[0] == house {
			require.NoError(t, table.Step([]games.Bot{Game.House, Game.House}, nil, rng))
			explore(table, house)
			return
		}
		for _, move := range table.State.View(house.Other()).LegalMoves {
			twin := table.Twin()
			require.NoError(t, twin.Apply(house.Other(), json.RawMessage(`{"move":`+move+`}`)))
			explore(twin, house)
		}
	}
	explore(played(t, ""), 0)
	explore(played(t, ""), 1)
}

func TestHouseBeatsRandom(t *testing.T) {
	require.GreaterOrEqual(t, boardtest.HouseAgainst(t, Game, Game.Random, 40)[games.Win], 30)
}
