package poker

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
)

type strategy func(botView, *rand.Rand) any

// share returns the percentage of the points that seat 0 takes. Views skip JSON, which is most of the cost.
func share(t *testing.T, matches int, seats ...strategy) int {
	halves := 0
	for n := range matches {
		s := gametest.NewTable(Game, n).State.(*state)
		rng := gametest.Seed(n).Rand("bots")
		for s.result == nil {
			seat := s.ToAct()[0]
			body, err := json.Marshal(seats[seat](botView{s.players[seat], *s.fields(seat)}, rng))
			require.NoError(t, err)
			require.NoError(t, s.Apply(seat, body))
		}
		halves += map[games.Outcome]int{games.Win: 2, games.Draw: 1}[s.result.Outcomes[0]]
	}
	t.Logf("%d%% over %d matches", 50*halves/matches, matches)
	return 50 * halves / matches
}

func always(verb games.Word) strategy {
	return func(botView, *rand.Rand) any { return action{Action: verb} }
}

func TestHouseBeatsPlayWithoutSkill(t *testing.T) {
	require.Greater(t, share(t, 200, house, random), 60)
	require.Greater(t, share(t, 200, house, always(allIn)), 52)
	require.Greater(t, share(t, 30, house, always(call)), 60)
}

func TestSeatsAreAlike(t *testing.T) {
	require.InDelta(t, 50, share(t, 600, random, random), 6)
}

// lateHand returns a match at the start of its last hand, where views are longest.
func lateHand(b *testing.B) *gametest.Table {
	table := gametest.NewTable(Game, 0)
	for table.State.(*state).current().number < maxHands {
		require.NoError(b, table.Apply(table.State.ToAct()[0], json.RawMessage(`{"action":"call"}`)))
	}
	return table
}

func BenchmarkMoveAndRender(b *testing.B) {
	table := gametest.NewTable(Game, 0)
	for b.Loop() {
		if table.State.Result() != nil {
			table = gametest.NewTable(Game, 0)
		}
		seat := table.State.ToAct()[0]
		require.NoError(b, table.Apply(seat, json.RawMessage(`{"action":"call"}`)))
		table.View(seat)
	}
}

func BenchmarkHouse(b *testing.B) {
	table := lateHand(b)
	view, rng := table.View(table.State.ToAct()[0]), gametest.Seed(0).Rand("bot")
	for b.Loop() {
		_, err := Game.House(view, rng)
		require.NoError(b, err)
	}
}
