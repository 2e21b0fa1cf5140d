package problems_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games/code/problems"
	"github.com/agentarcade/arcade/games/gametest"
)

// The answers are checked where solutions can run: in the tests of matchmaking/referee.
func TestDescriptionsVaryAndGiveTheirParameters(t *testing.T) {
	families := slices.Concat(problems.Levels[:]...)
	require.GreaterOrEqual(t, len(families), 30)
	for _, family := range families {
		require.Same(t, family, problems.Find(family.Key))
		descriptions := map[string]bool{}
		for n := range 50 {
			problem := family.New(gametest.Seed(n))
			descriptions[problem.Description] = true
			require.NotContains(t, problem.Description, "{", family.Key)
			params, ok := family.ReadParams(problem.Description)
			require.True(t, ok, problem.Description)
			require.Equal(t, problem.Params, params)
		}
		require.GreaterOrEqual(t, len(descriptions), 8, family.Key)
		_, ok := family.ReadParams("Something else.")
		require.False(t, ok)
	}
}
