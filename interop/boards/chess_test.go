//go:build interop

package boards

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/chess"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/interop/tools"
)

const chessGames = 150

type chessPosition struct {
	FEN        string   `json:"fen"`
	SAN        string   `json:"san"`
	InCheck    bool     `json:"in_check"`
	LegalMoves []string `json:"legal_moves"`
	Ending     string   `json:"ending"`
}

// The games reach the oracle as PGN, so agreement on every position also shows that the export reads back.
func TestChessAgreesWithPythonChess(t *testing.T) {
	var pgn strings.Builder
	played := make([][]chessPosition, chessGames)
	for n := range played {
		var state games.State
		played[n], state = playChess(t, n)
		pgn.WriteString(record(state, "Zoë [v2]", "b") + "\n")
	}
	oracle := tools.Python(t, "chess_oracle.py")
	oracle.Stdin, oracle.Stderr = strings.NewReader(pgn.String()), os.Stderr
	oracle.Env = append(os.Environ(), "PYTHONUTF8=1")
	out, err := oracle.Output()
	require.NoError(t, err)

	accounts, endings, total := json.NewDecoder(bytes.NewReader(out)), map[string]int{}, 0
	for n, positions := range played {
		var account struct {
			White, Result  string
			RecordedResult string `json:"recorded_result"`
			Positions      []chessPosition
		}
		require.NoError(t, accounts.Decode(&account))
		require.Equal(t, "Zoë [v2]", account.White)
		require.Len(t, account.Positions, len(positions))
		last := len(positions) - 1
		endings[positions[last].Ending]++
		if positions[last].Ending == "move_limit" { // not a rule of chess
			require.Empty(t, account.Positions[last].Ending)
			positions = positions[:last]
		}
		for ply, position := range positions {
			require.Equal(t, account.Positions[ply], position, "game %d, ply %d", n, ply)
		}
		total += len(positions)
		if account.Result == "*" { // python-chess waits for a draw to be claimed
			account.Result = "1/2-1/2"
		}
		require.Equal(t, account.Result, account.RecordedResult, "game %d", n)
	}
	t.Logf("%d positions; endings: %v", total, endings)
	for _, ending := range []string{"checkmate", "stalemate", "insufficient_material", "fifty_moves", "threefold_repetition"} {
		require.Contains(t, endings, ending, "the games must cover every ending")
	}
}

// playChess plays a random game, and each of its moves on a twin in SAN, which must lead to the same position.
func playChess(t *testing.T, n int) ([]chessPosition, games.State) {
	table, twin := gametest.NewTable(chess.Game, n), gametest.NewTable(chess.Game, n)
	rng := gametest.Seed(n).Rand("oracle")
	var positions []chessPosition
	var undo [2]string
	for seat := games.Seat(0); ; seat = seat.Other() {
		var position chessPosition
		require.NoError(t, json.Unmarshal(table.View(seat), &position))
		slices.Sort(position.LegalMoves)
		if position.SAN != "" {
			play(t, twin, position.SAN)
			require.Equal(t, table.State.View(seat).Text, twin.State.View(seat).Text)
		}
		if result := table.State.Result(); result != nil {
			position.Ending = result.Reason
			return append(positions, position), table.State
		}
		positions = append(positions, position)
		move := position.LegalMoves[rng.IntN(len(position.LegalMoves))]
		// Random play hardly ever repeats a position, so in some games the players like to take moves back.
		if n%4 == 0 && slices.Contains(position.LegalMoves, undo[seat]) && rng.IntN(2) == 0 {
			move = undo[seat]
		}
		play(t, table, move)
		undo[seat] = move[2:4] + move[:2]
	}
}
