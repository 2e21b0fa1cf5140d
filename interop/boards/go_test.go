//go:build interop

package boards

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/gogame"
	"github.com/agentarcade/arcade/interop/tools"
)

const (
	randomGoGames = 40
	scoredGoGames = 15
)

var goColors = [...]string{"black", "white"}

// gnuGo speaks the Go Text Protocol to a running GNU Go.
type gnuGo struct {
	t   *testing.T
	in  io.Writer
	out *bufio.Reader
}

func startGnuGo(t *testing.T) *gnuGo {
	cmd := exec.CommandContext(t.Context(), tools.Program(t, "gnugo"), "--mode", "gtp", "--boardsize", "9", "--komi", "6.5",
		"--chinese-rules", "--positional-superko", "--capture-all-dead", "--level", "0", "--seed", "1")
	in, err := cmd.StdinPipe()
	require.NoError(t, err)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // killed by the context
	return &gnuGo{t, in, bufio.NewReader(out)}
}

// ask returns the words of an answer.
func (g *gnuGo) ask(command ...string) []string {
	_, err := fmt.Fprintln(g.in, strings.Join(command, " "))
	require.NoError(g.t, err)
	var answer string
	for !strings.HasSuffix(answer, "\n\n") {
		line, err := g.out.ReadString('\n')
		require.NoError(g.t, err)
		answer += line
	}
	require.True(g.t, strings.HasPrefix(answer, "="), "%v: %s", command, answer)
	return strings.Fields(answer[1:])
}

type goView struct {
	Board      [9][9]int
	Captures   map[games.PlayerID]int
	Scores     map[games.PlayerID]float64
	LegalMoves []string `json:"legal_moves"`
}

// agree compares the stones and captures, and returns the view of the side to move.
func (g *gnuGo) agree(table *gametest.Table) goView {
	var view goView
	require.NoError(g.t, json.Unmarshal(table.View(games.Seat(len(table.Log)%2)), &view))
	var board [9][9]int
	for seat, color := range goColors {
		for _, point := range g.ask("list_stones", color) {
			board[point[1]-'1'][strings.IndexByte("ABCDEFGHJ", point[0])] = seat + 1
		}
		require.Equal(g.t, g.ask("captures", color)[0], strconv.Itoa(view.Captures[table.Setup.Players[seat]]))
	}
	require.Equal(g.t, board, view.Board)
	return view
}

// Passing only when nothing else is legal fills the board, which brings big captures and repeated boards.
func TestGoMovesAgreeWithGnuGo(t *testing.T) {
	oracle, total := startGnuGo(t), 0
	for n := range randomGoGames {
		table, rng := gametest.NewTable(gogame.Game, n), gametest.Seed(n).Rand("oracle")
		oracle.ask("clear_board")
		for view := oracle.agree(table); table.State.Result() == nil; view = oracle.agree(table) {
			color := goColors[len(table.Log)%2]
			points := oracle.ask("all_legal", color)
			require.Equal(t, slices.Sorted(slices.Values(append(points, "pass"))), slices.Sorted(slices.Values(view.LegalMoves)),
				"game %d:\n%s", n, table.State.View(games.Spectator).Text)
			move := "pass"
			if len(points) > 0 {
				move = points[rng.IntN(len(points))]
			}
			oracle.ask("play", color, move)
			play(t, table, move)
			total++
		}
	}
	t.Logf("%d positions", total)
}

// GNU Go removes the stones that it judges dead before it counts, so it plays these games itself, from random
// openings, and captures them all. It then counts the board that it reads from our SGF.
func TestGoScoreAndSGFAgreeWithGnuGo(t *testing.T) {
	oracle := startGnuGo(t)
	for n := range scoredGoGames {
		table, rng := gametest.NewTable(gogame.Game, n), gametest.Seed(n).Rand("oracle")
		oracle.ask("clear_board")
		for table.State.Result() == nil {
			color := goColors[len(table.Log)%2]
			if len(table.Log) >= 40 {
				play(t, table, oracle.ask("genmove", color)[0])
				continue
			}
			points := oracle.ask("all_legal", color)
			move := points[rng.IntN(len(points))]
			oracle.ask("play", color, move)
			play(t, table, move)
		}

		path := filepath.Join(t.TempDir(), "game.sgf")
		require.NoError(t, os.WriteFile(path, []byte(record(table.State, `x];B[ee]C[`, `y\`)), 0o600))
		oracle.ask("clear_board")
		oracle.ask("loadsgf", path)
		view := oracle.agree(table)
		winner, _ := table.State.Result().Winner()
		margin := math.Abs(view.Scores[table.Setup.Players[0]] - view.Scores[table.Setup.Players[1]])
		require.Equal(t, oracle.ask("final_score")[0], fmt.Sprintf("%c+%.1f", "BW"[winner], margin),
			table.State.View(games.Spectator).Text)
	}
}
