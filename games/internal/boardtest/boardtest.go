// Package boardtest holds what the tests of the games have in common.
package boardtest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
)

// Try sends a move for the seat whose turn it is.
func Try(state games.State, move string) error {
	action, _ := json.Marshal(games.Move{Move: games.Word(move)}) // a string always marshals
	return state.Apply(state.ToAct()[0], action)
}

// Play makes moves that are separated by spaces. The game must not end before the last.
func Play(t *testing.T, state games.State, moves string) {
	t.Helper()
	for move := range strings.FieldsSeq(moves) {
		require.Nil(t, state.Result(), "the game ended before %s", move)
		require.NoError(t, Try(state, move))
	}
}

// RequireRefusal checks an error's code and a part of its message.
func RequireRefusal(t *testing.T, err error, code, message string) {
	t.Helper()
	var refusal *games.Refusal
	require.ErrorAs(t, err, &refusal, "wanted %q", message)
	require.Contains(t, refusal.Message, message)
	require.Equal(t, code, refusal.Code, refusal.Message)
}

// HouseAgainst plays seeded matches, the house bot taking each seat in turn, and counts its outcomes.
func HouseAgainst(t *testing.T, game *games.Game, rival games.Bot, matches int) map[games.Outcome]int {
	t.Helper()
	outcomes := map[games.Outcome]int{}
	for n := range matches {
		bots := []games.Bot{rival, rival}
		bots[n%2] = game.House
		result, err := gametest.NewTable(game, n).Finish(bots, nil)
		require.NoError(t, err)
		outcomes[result.Outcomes[n%2]]++
	}
	return outcomes
}

// Benchmark times a move with its player's view, and the house bot, over games of the bot against itself.
func Benchmark(b *testing.B, game *games.Game) {
	var logs [][]gametest.Step
	var views []json.RawMessage
	for n := range 4 {
		table, rng := gametest.NewTable(game, n), gametest.Seed(n).Rand("benchmark")
		for table.State.Result() == nil {
			views = append(views, table.View(table.State.ToAct()[0]))
			require.NoError(b, table.Step([]games.Bot{game.House, game.House}, nil, rng))
		}
		logs = append(logs, table.Log)
	}
	b.Run("MoveAndRender", func(b *testing.B) {
		var table *gametest.Table
		var rest []gametest.Step
		for n := 0; b.Loop(); rest = rest[1:] {
			if len(rest) == 0 {
				table, rest, n = gametest.NewTable(game, n), logs[n], (n+1)%len(logs)
			}
			if err := table.State.Apply(rest[0].Seat, rest[0].Action); err != nil {
				b.Fatal(err)
			}
			table.View(rest[0].Seat)
		}
	})
	b.Run("House", func(b *testing.B) {
		rng := gametest.Seed(0).Rand("benchmark")
		for b.Loop() {
			if _, err := game.House(views[rng.IntN(len(views))], rng); err != nil {
				b.Fatal(err)
			}
		}
	})
}
