package chess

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

func BenchmarkChess(b *testing.B) { boardtest.Benchmark(b, Game) }

var players = []games.PlayerID{101, 102}

// diagram opens a game from a board with rank 8 on top, followed by FEN's turn, castling and en passant.
func diagram(text string) *state {
	words := strings.Fields(strings.ReplaceAll(text, ".", "1"))
	return newState(players, fromFEN(strings.Join(words[:8], "/")+" "+strings.Join(words[8:], " ")))
}

func played(t *testing.T, moves string) *state {
	s := newState(players, opening())
	boardtest.Play(t, s, moves)
	return s
}

func TestView(t *testing.T) {
	s := played(t, "e4 a6 Ke2 a5 e5")
	require.NoError(t, s.Apply(1, json.RawMessage(`{"move":"d5","offer_draw":true}`)))
	view := s.View(0)
	got, err := json.Marshal(view.Fields)
	require.NoError(t, err)
	require.JSONEq(t, `{
		"your_color": "white", "fen": "rnbqkbnr/1pp1pppp/8/p2pP3/8/8/PPPPKPPP/RNBQ1BNR w kq d6 0 4",
		"board": [
			["r",  "n",  "b",  "q",  "k",  "b",  "n",  "r"],
			[null, "p",  "p",  null, "p",  "p",  "p",  "p"],
			[null, null, null, null, null, null, null, null],
			["p",  null, null, "p",  "P",  null, null, null],
			[null, null, null, null, null, null, null, null],
			[null, null, null, null, null, null, null, null],
			["P",  "P",  "P",  "P",  "K",  "P",  "P",  "P"],
			["R",  "N",  "B",  "Q",  null, "B",  "N",  "R"]],
		"in_check": false, "en_passant_target": [2, 3], "draw_offered_by": 102,
		"castling": {"white_king": false, "white_queen": false, "black_king": true, "black_queen": true},
		"move": "d7d5", "san": "d5", "move_count": 6, "move_history": ["e2e4", "a7a6", "e1e2", "a6a5", "e4e5", "d7d5"]
	}`, string(got))
	require.Contains(t, view.Text, "White to move. Black offers a draw")
	require.Contains(t, view.LegalMoves, "e5d6")
	require.Empty(t, s.View(1).LegalMoves)
	require.Contains(t, played(t, "e4 f6 Qh5").View(1).Text, "Black to move, in check.")
}

func TestEndings(t *testing.T) {
	require.Equal(t, games.Won(1, "checkmate"), played(t, "f3 e5 g4 Qh4").result)

	s := diagram(`
		k.......
		........
		..K.....
		........
		........
		........
		........
		.Q...... w - -`)
	boardtest.Play(t, s, "Qb6")
	require.Equal(t, games.Drawn("stalemate"), s.result)
}

func TestInsufficientMaterial(t *testing.T) {
	for rank, want := range map[string]bool{
		"8": true, "N7": true, "b7": true, "B1b5": true, "B1B1b3": true,
		"Bb6": false, "BB6": false, "NN6": false, "Nn6": false, "Nb6": false, "P7": false, "r7": false, "Q7": false,
	} {
		p := fromFEN("7k/8/8/8/8/" + rank + "/8/7K w - -")
		require.Equal(t, want, p.insufficient(), rank)
	}
}

func TestTimeRunsOutAgainstASideThatCannotMate(t *testing.T) {
	for board, draws := range map[string]bool{
		"4k3/8/8/8/8/8/8/Q3K3":    true,  // a bare king
		"4k3/p7/8/8/8/8/8/Q3K3":   false, // a pawn can queen
		"1n2k3/8/8/8/8/8/8/Q3K3":  true,
		"1n2k3/8/8/8/8/8/8/R3K3":  false, // the rook can wall its own king in
		"1n2k1n1/8/8/8/8/8/8/4K3": false,
		"2b1k3/8/8/8/8/8/8/R3K3":  true,
		"2b1k3/8/8/8/8/8/P7/4K3":  false,
		"2b1k3/8/8/8/8/8/8/R3KB2": true, // bishops on one color
		"2b1k3/8/8/8/8/8/8/2B1K3": false,
	} {
		result := newState(players, fromFEN(board+" w - -")).OutOfTime(0)
		require.Equal(t, draws, result != nil, board)
	}
}

func TestRepetition(t *testing.T) {
	const shuffle = "Nf3 Nf6 Ng1 Ng8 "
	for name, moves := range map[string]string{
		"the opening position counts":          shuffle + shuffle,
		"a double step that nothing can take":  "e4 e5 " + shuffle + shuffle,
		"a legal en passant makes it another":  "e4 a6 e5 d5 " + shuffle + shuffle + "Nf3",
		"lost castling rights make it another": "e4 e5 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7",
	} {
		t.Run(name, func(t *testing.T) {
			require.Equal(t, games.Drawn("threefold_repetition"), played(t, moves).result)
		})
	}
	t.Run("an en passant that a pin forbids", func(t *testing.T) {
		s := diagram(`
			....k...
			..p.....
			........
			KP.....r
			........
			........
			........
			.......N b - -`)
		boardtest.Play(t, s, "c5")
		boardtest.RequireRefusal(t, boardtest.Try(s, "bxc6"), games.CodeIllegal, "no pawn")
		boardtest.Play(t, s, "Nf2 Kd8 Nh1 Ke8 Nf2 Kd8 Nh1 Ke8")
		require.Equal(t, games.Drawn("threefold_repetition"), s.result)
	})
}

func TestLimits(t *testing.T) {
	const board = `
		k.......
		........
		.K......
		........
		........
		........
		......P.
		.......R w - -`
	for move, want := range map[string]*games.Result{
		"Rh2": games.Drawn("fifty_moves"), "Rh8": games.Won(0, "checkmate"), "g3": nil,
	} {
		s := diagram(board)
		s.earlier = make([]position, 98)
		boardtest.Play(t, s, "Rh3")
		require.Nil(t, s.result)

		s = diagram(board)
		s.earlier = make([]position, 99)
		boardtest.Play(t, s, move)
		require.Equal(t, want, s.result, move)
	}

	s := diagram(board)
	s.uciLog = make([]string, Game.MaxActions-2)
	boardtest.Play(t, s, "g3 Kb8")
	require.Equal(t, games.Drawn("move_limit"), s.result)
}

func TestDrawOffers(t *testing.T) {
	s := played(t, "")
	send := func(action string) error { return s.Apply(s.ToAct()[0], json.RawMessage(action)) }
	const accept = `{"accept_draw":true}`

	boardtest.RequireRefusal(t, send(`{"offer_draw":true}`), games.CodeUnreadable, "offered with a move")
	boardtest.RequireRefusal(t, send(`{"move":"e5","offer_draw":true}`), games.CodeIllegal, "e5")
	boardtest.RequireRefusal(t, send(accept), games.CodeIllegal, "no draw is on offer")

	require.NoError(t, send(`{"move":"e4","offer_draw":true}`))
	boardtest.RequireRefusal(t, send(`{"move":"e5","accept_draw":true}`), games.CodeUnreadable, "not both")
	require.NoError(t, send(`{"move":"e5","accept_draw":false}`))
	boardtest.RequireRefusal(t, send(accept), games.CodeIllegal, "no draw is on offer")

	require.NoError(t, send(`{"move":"Nf3","offer_draw":true}`))
	require.NoError(t, send(accept))
	require.Equal(t, games.Drawn("agreement"), s.result)
}

func TestPGN(t *testing.T) {
	s := played(t, "f3 e5 g4 Qh4")
	info := games.RecordInfo{
		Names:   []string{"a\"]\n[Result \"1-0", `b\`},
		Started: time.Date(2027, 3, 4, 0, 0, 0, 0, time.UTC),
		Result:  s.result,
	}
	require.Equal(t, `[Event "Arcade match"]
[Site "?"]
[Date "2027.03.04"]
[Round "-"]
[White "a\"] [Result \"1-0"]
[Black "b\\"]
[Result "0-1"]
[Termination "normal"]

1. f3 e5 2. g4 Qh4# 0-1
`, s.Record(info).Text)

	info.Result = games.Won(1, games.ReasonTimeout)
	require.Contains(t, played(t, "").Record(info).Text, "[Termination \"time forfeit\"]\n\n0-1\n")
	info.Result = nil
	require.Contains(t, played(t, "e4").Record(info).Text, "\n\n1. e4 *\n")
}
