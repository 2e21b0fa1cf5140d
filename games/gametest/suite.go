// Package gametest is the suite that every game passes, and a table for playing games in memory.
package gametest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
)

// Options tell the suite what it cannot learn from the interface.
type Options struct {
	// Matches is the number of seeded matches of random play. The default is 10.
	Matches int
	// Judge is needed by a game with a referee.
	Judge Judge
	// Conserved returns an error if something that the rules conserve, such as chips, has changed.
	Conserved func(games.State) error
	// Scramble changes whatever is hidden from viewer (a seat or Spectator) at this moment: the other
	// seat's secrets, and what is still to be drawn. The viewer's view must stay as it was. The state is
	// thrown away afterwards. Every game with hidden information sets it.
	Scramble func(state games.State, viewer games.Seat, rng *rand.Rand)
}

// probesPerMatch is roughly how many positions of a match get the checks that need a replay.
const probesPerMatch = 8

// Run checks a game's facts, seeded random play, its house bot's legality and its golden playthrough.
func Run(t *testing.T, game *games.Game, opts Options) {
	t.Helper()
	t.Run("facts", func(t *testing.T) { checkFacts(t, game) })
	t.Run("golden", func(t *testing.T) { checkGolden(t, game, opts.Judge) })
	t.Run("house", func(t *testing.T) {
		_, err := NewTable(game, 0).Finish([]games.Bot{game.House, game.House}, opts.Judge)
		require.NoError(t, err)
	})
	for n := range cmp.Or(opts.Matches, 10) {
		t.Run(fmt.Sprintf("seed %d", n), func(t *testing.T) { checkMatch(t, game, n, opts) })
	}
}

func checkFacts(t *testing.T, game *games.Game) {
	require.Regexp(t, `^[a-z][a-z0-9_]*$`, game.Name)
	require.NotEmpty(t, game.Title)
	require.NotEmpty(t, game.Summary)
	require.NotEmpty(t, game.Rules)
	require.Positive(t, game.Version)
	require.Contains(t, []int{1, 2}, game.Seats)
	require.True(t, json.Valid(game.ActionSchema), "ActionSchema is not JSON")
}

// checkMatch plays once to learn the match's length, then walks its log with the checks.
func checkMatch(t *testing.T, game *games.Game, n int, opts Options) {
	played := NewTable(game, n)
	result, err := played.Finish([]games.Bot{game.Random, game.Random}, opts.Judge)
	require.NoError(t, err)
	require.Len(t, result.Outcomes, game.Seats)
	require.NotEmpty(t, result.Reason)

	schema := compileSchema(t, game)
	rng := Seed(n).Rand("gametest probes")
	table := NewTable(game, n)
	for i, step := range played.Log {
		require.Nil(t, table.State.Result(), "the replay ends early")
		if i == 0 || rng.IntN(len(played.Log)) < probesPerMatch {
			probe{t, table, schema, rng}.all(opts)
		}
		require.NoError(t, table.Apply(step.Seat, step.Action))
		if opts.Conserved != nil {
			require.NoError(t, opts.Conserved(table.State), "after action %d", i)
		}
	}
	require.Empty(t, table.State.ToAct(), "somebody must act after the end")
	require.Equal(t, result, table.State.Result(), "seed and log give another result")
	require.Equal(t, allViews(played), allViews(table), "seed and log give another state")
	probe{t, table, schema, rng}.views()
}

// audience lists every seat and the spectator.
func audience(game *games.Game) []games.Seat {
	return []games.Seat{games.Spectator, 0, 1}[:game.Seats+1]
}

func allViews(table *Table) []string {
	views := []string{string(table.View(games.Revealed))}
	for _, seat := range audience(table.Game) {
		views = append(views, string(table.View(seat)))
	}
	return views
}
