package gogame

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

func TestSuite(t *testing.T) { gametest.Run(t, Game, gametest.Options{Matches: 2}) }

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }

func BenchmarkGo(b *testing.B) { boardtest.Benchmark(b, Game) }

var players = []games.PlayerID{101, 102}

// diagram opens a game with Black (X) to move. The picture's last line is row 1, and the rest is empty.
func diagram(picture string) *state {
	var g grid
	rows := strings.Fields(picture)
	for i, row := range rows {
		for column, symbol := range row {
			g[len(rows)-1-i][column] = strings.IndexRune(".XO", symbol)
		}
	}
	return newState(players, g.board())
}

func TestCapturesSeveralChains(t *testing.T) {
	s := diagram(`
		X...
		OXX.
		.OOX`)
	boardtest.Play(t, s, "A1")
	require.Equal(t, diagram(`
		X...
		.XX.
		X..X`).board, s.board)
	require.Equal(t, [2]int{3, 0}, s.captures)
}

func TestSuicide(t *testing.T) {
	s := diagram(`
		OO......O
		X.O....O.`)
	for _, move := range []string{"B1", "J1"} {
		boardtest.RequireRefusal(t, boardtest.Try(s, move), games.CodeIllegal, "suicide")
		require.NotContains(t, s.legalMoves(), move)
	}
}

func TestKo(t *testing.T) {
	s := diagram(`
		.XO.
		XO.O
		.XO.`)
	boardtest.Play(t, s, "C2")
	boardtest.RequireRefusal(t, boardtest.Try(s, "B2"), games.CodeIllegal, "repeat an earlier board")
	require.NotContains(t, s.legalMoves(), "B2")
	boardtest.Play(t, s, "J9 H9 B2")
	require.Equal(t, [2]int{1, 1}, s.captures)
}

func TestSnapback(t *testing.T) {
	s := diagram(`
		XXX.
		OOOX
		..OX`)
	boardtest.Play(t, s, "B1 A1 B1")
	require.Equal(t, [2]int{5, 1}, s.captures)
}

// Black gives two stones, White takes them, and taking one back would restore the first board with the
// other side to move. Simple ko and situational superko both allow that.
func TestPositionalSuperko(t *testing.T) {
	s := diagram(`
		XOO.
		.X.O`)
	boardtest.Play(t, s, "C1 A1")
	boardtest.RequireRefusal(t, boardtest.Try(s, "B1"), games.CodeIllegal, "repeat an earlier board")
}

func TestScoring(t *testing.T) {
	const walls = `
		....XO...
		....XO...
		....XO...
		....XO...
		....XO...
		....XO...
		....XO...
		....XO...
		....XO...`
	s := diagram(walls)
	boardtest.Play(t, s, "pass pass")
	require.Equal(t, [2]float64{45, 42.5}, s.scores())
	require.Equal(t, games.Won(black, "scoring"), s.result)

	s = diagram(walls)
	boardtest.Play(t, s, "pass A1 pass pass")
	require.Equal(t, [2]float64{9, 43.5}, s.scores(), "a dead stone counts until it is captured")
	require.Equal(t, games.Won(white, "scoring"), s.result)

	require.Equal(t, [2]float64{0, 6.5}, diagram("").scores())
}

func TestMoveLimit(t *testing.T) {
	s := diagram("")
	s.moves = make([]point, Game.MaxActions-2)
	boardtest.Play(t, s, "E5 pass")
	require.Equal(t, games.Won(black, "move_limit"), s.result)
}

func TestSpellings(t *testing.T) {
	for spelling, want := range map[string]string{
		"j9": "J9", " d4 ": "D4", "D-4": "D4", "d 4": "D4", "D,4": "D4", "4d": "D4", "D04": "D4", "PASS": "pass",
	} {
		s := diagram("")
		require.NoError(t, boardtest.Try(s, spelling))
		require.Equal(t, want, s.moves[0].String())
	}
	for _, move := range []string{"I5", "dd", "44", "4,4", "D4 or E5", "I pass"} {
		boardtest.RequireRefusal(t, boardtest.Try(diagram(""), move), games.CodeUnreadable, "there is no I")
	}
	for move, message := range map[string]string{"K1": "no point", "A0": "no point", "A10": "no point", "A1": "occupied"} {
		boardtest.RequireRefusal(t, boardtest.Try(diagram("O"), move), games.CodeIllegal, message)
	}
}

func TestView(t *testing.T) {
	s := diagram("")
	boardtest.Play(t, s, "b1 a1 a2 j3 pass")
	view := s.View(white)
	got, err := json.Marshal(view.Fields)
	require.NoError(t, err)
	require.JSONEq(t, `{
		"your_color": "white", "board_size": 9, "komi": 6.5,
		"board": [[0,1,0,0,0,0,0,0,0], [1,0,0,0,0,0,0,0,0], [0,0,0,0,0,0,0,0,2]`+strings.Repeat(",[0,0,0,0,0,0,0,0,0]", 6)+`],
		"scores": {"101": 3, "102": 7.5}, "captures": {"101": 1, "102": 0}, "consecutive_passes": 1,
		"move": "pass", "move_count": 5, "move_history": ["B1", "A1", "A2", "J3", "pass"]
	}`, string(got))
	require.Contains(t, view.Text, "A pass now ends the game")
	require.Empty(t, s.View(black).LegalMoves)
}

func TestSGF(t *testing.T) {
	s := diagram("")
	boardtest.Play(t, s, "A1 J8 pass pass")
	info := games.RecordInfo{
		Names:   []string{"a]RE[B+R", "b\n\\"},
		Started: time.Date(2027, 3, 4, 0, 0, 0, 0, time.UTC),
		Result:  s.result,
	}
	require.Equal(t, `(;FF[4]GM[1]CA[UTF-8]SZ[9]KM[6.5]RU[Chinese]DT[2027-03-04]
PB[a\]RE[B+R]PW[b \\]RE[W+6.5]
;B[ai];W[ib];B[];W[])
`, s.Record(info).Text)

	for reason, want := range map[string]string{games.ReasonResignation: "RE[B+R]", games.ReasonTimeout: "RE[B+T]"} {
		info := games.RecordInfo{Names: []string{"a", "b"}, Result: games.Won(black, reason)}
		require.Contains(t, diagram("").Record(info).Text, want)
	}
}
