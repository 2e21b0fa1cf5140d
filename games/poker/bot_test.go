package poker

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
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

// shoveThenSit is all in until folding every hand wins. It beats a bot that waits too long for good cards.
func shoveThenSit(v botView, _ *rand.Rand) any {
	if v.Chips[v.Me]-v.blindsToCome(true) > startingChips {
		return action{Action: fold}
	}
	return action{Action: allIn}
}

func TestHouseBeatsPlayWithoutSkill(t *testing.T) {
	require.Greater(t, share(t, 200, house, random), 60)
	require.Greater(t, share(t, 200, house, always(allIn)), 52)
	require.Greater(t, share(t, 200, house, shoveThenSit), 52)
	require.Greater(t, share(t, 30, house, always(call)), 60)
}

func TestSeatsAreAlike(t *testing.T) {
	require.InDelta(t, 50, share(t, 600, random, random), 6)
}

func BenchmarkPoker(b *testing.B) { boardtest.Benchmark(b, Game) }
