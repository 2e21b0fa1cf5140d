package connect4

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

func TestSuite(t *testing.T) { gametest.Run(t, Game, gametest.Options{Matches: 5}) }

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }

func BenchmarkConnect4(b *testing.B) { boardtest.Benchmark(b, Game) }

func played(t *testing.T, moves string) games.State {
	state := gametest.NewTable(Game, 0).State
	boardtest.Play(t, state, moves)
	return state
}

func TestEndings(t *testing.T) {
	for moves, want := range map[string]*games.Result{
		"3 3 4 4 5 5 6":         games.Won(0, "line"),
		"6 0 6 0 0 6 0 1 0 1 0": games.Won(0, "line"),
		"0 6 1 6 0 6 1 6":       games.Won(1, "line"),
		"0 1 1 2 2 3 2 3 3 6 3": games.Won(0, "line"),
		"6 5 5 4 4 3 4 3 3 0 3": games.Won(0, "line"),
		"0 5 1 6 3 0 5 1 6":     nil, // a row does not wrap around the edge
		"0 1 0 1 0 1 1 0 1 0 1 0 2 3 2 3 2 3 3 2 3 2 3 2 4 5 4 5 4 5 5 4 5 4 5 4 6 6 6 6 6 6": games.Drawn("board_full"),
	} {
		require.Equal(t, want, played(t, moves).Result(), moves)
	}
}

func TestFullColumn(t *testing.T) {
	state := played(t, "2 2 2 2 2 2")
	boardtest.RequireRefusal(t, boardtest.Try(state, "column 2"), games.CodeIllegal, "not free; send one of 0, 1, 3, 4, 5, 6")
	boardtest.RequireRefusal(t, boardtest.Try(state, "7"), games.CodeIllegal, "from 0 to 6")
}

func TestMisses(t *testing.T) {
	require.Equal(t, `Columns are numbered below.
. . . . . . .
. . . . . . .
. . . . . . .
. . . . . . .
. O O . . . X
O X X X X . O
0 1 2 3 4 5 6
X played column 4. X wins.
Move 7: X played 6 and missed a win at [0 4].
Move 6: O played 6 and missed a block at [0 4].`, played(t, "1 1 2 2 3 6 6 0 4").View(games.Revealed).Text)
}

func TestHouseBeatsRandom(t *testing.T) {
	require.Equal(t, map[games.Outcome]int{games.Win: 10}, boardtest.HouseAgainst(t, Game, Game.Random, 10))
}
