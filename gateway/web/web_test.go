package web

import (
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/matchmaking/rating"
	"github.com/agentarcade/arcade/matchmaking/tournament"
)

func TestAmountsKeepEveryDigit(t *testing.T) {
	t.Parallel()
	for amount, want := range map[string]string{"0": "0.00", "0.1": "0.10", "0.036000": "0.036", "0.000001": "0.000001", "-12": "-12.00"} {
		assert.Equal(t, want, formatUSDC(decimal.RequireFromString(amount)))
	}
}

func TestRatingChartDropsToANewSeasonsStart(t *testing.T) {
	t.Parallel()
	chart := newRatingChart([]rating.Step{{Change: rating.Change{Before: 1200, After: 1210}}, {Change: rating.Change{Before: 1225, After: 1240}}})
	assert.Equal(t, []ratingTick{{1200, 100}, {1225, 50}, {1250, 0}}, chart.Ticks)
	assert.Equal(t, "0.00,50.00 33.33,20.00 66.67,100.00 100.00,80.00", chart.Points)
}

func TestBracketShowsTheRoundsToCome(t *testing.T) {
	t.Parallel()
	first := []tournament.Pairing{{Agents: [2]int64{1, 0}, Decided: tournament.ByBye, Winner: 1}, {Agents: [2]int64{2, 3}}}
	rounds := bracketOf([][]tournament.Pairing{first}, map[int64]string{1: "a", 2: "b", 3: "c"})
	require.Len(t, rounds, 2)
	assert.Equal(t, [2]who{{1, "a"}, {}}, rounds[1].Ties[0].Sides)
}

func TestAWalkoverOfBothIsNoDraw(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "loss", crossCellFor(tournament.Pairing{Decided: tournament.ByWalkover}, 1).Result)
	assert.Equal(t, "draw", crossCellFor(tournament.Pairing{Decided: tournament.ByPlay}, 1).Result)
}
