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
	// Matches is the number of seeded matches of random play at each table. The default is 10. With more than
	// two seats, every other one has seats dropped at random.
	Matches int
	// Tables holds the "options" of joins, as JSON, to play beside the default ones.
	Tables []string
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
	for _, options := range append([]string{""}, opts.Tables...) {
		var raw json.RawMessage
		if options != "" {
			raw = json.RawMessage(options)
		}
		t.Run("house"+options, func(t *testing.T) { checkTable(t, game, raw, opts.Judge) })
		for n := range cmp.Or(opts.Matches, 10) {
			t.Run(fmt.Sprintf("seed %d%s", n, options), func(t *testing.T) { checkMatch(t, game, raw, n, opts) })
		}
	}
}

// checkTable checks that a table can be set, and that the house can play every seat of it.
func checkTable(t require.TestingT, game *games.Game, options json.RawMessage, judge Judge) {
	chosen, err := game.TableFor(options)
	require.NoError(t, err)
	require.Positive(t, chosen.Seats)
	table := NewTableFor(game, 0, options)
	if chosen.Seats > 2 {
		require.Implements(t, (*games.Dropper)(nil), table.State)
		table = open(game, allHouse(table.Setup))
	}
	_, err = table.Finish([]games.Bot{game.House}, judge)
	require.NoError(t, err)
}

func checkFacts(t require.TestingT, game *games.Game) {
	require.Regexp(t, `^[a-z][a-z0-9_]*$`, game.Name)
	require.NotEmpty(t, game.Title)
	require.NotEmpty(t, game.Summary)
	require.NotEmpty(t, game.Rules)
	require.Positive(t, game.Version)
	require.Positive(t, game.Seats)
	require.True(t, json.Valid(game.ActionSchema), "ActionSchema is not JSON")
}

// checkMatch plays once to learn the match's length, then walks its log with the checks.
func checkMatch(t require.TestingT, game *games.Game, options json.RawMessage, n int, opts Options) {
	played, random := NewTableFor(game, n, options), []games.Bot{game.Random}
	seats := len(played.Setup.Players)
	result, err := played.Finish(random, opts.Judge)
	require.NoError(t, err)
	if seats > 2 && n%2 == 1 {
		dropEvery := len(played.Log)/seats + 2
		played = NewTableFor(game, n, options)
		result, err = played.finish(random, opts.Judge, dropEvery)
		require.NoError(t, err)
	}
	require.Len(t, result.Outcomes, seats)
	require.NotEmpty(t, result.Reason)

	schema := compileSchema(t, game)
	rng := Seed(n).Rand("gametest probes")
	table := NewTableFor(game, n, options)
	for i, step := range played.Log {
		require.Nil(t, table.State.Result(), "the replay ends early")
		if i == 0 || played.Log[i-1].Action == nil || rng.IntN(len(played.Log)) < probesPerMatch {
			probe{t, table, schema, rng}.all(opts)
		}
		require.NoError(t, table.redo(step))
		if step.Action == nil {
			require.NotContains(t, table.playing(), step.Seat, "a dropped seat plays on")
			require.Equal(t, games.Loss, result.Outcomes[step.Seat], "a dropped seat does not lose")
		}
		if opts.Conserved != nil {
			require.NoError(t, opts.Conserved(table.State), "after action %d", i)
		}
	}
	require.Empty(t, table.State.ToAct(), "somebody must act after the end")
	require.Equal(t, result, table.State.Result(), "seed and log give another result")
	require.Equal(t, allViews(played), allViews(table), "seed and log give another state")
	probe{t, table, schema, rng}.views()
}

func allViews(table *Table) []string {
	views := []string{string(table.View(games.Revealed))}
	for _, seat := range table.audience() {
		views = append(views, string(table.View(seat)))
	}
	return views
}
