package tournament

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// runOff plays a tournament of agents 1 to n to its end, with result deciding each game.
func runOff(t *testing.T, format Format, n int, result func(first, second int64) Game) (Draw, [][]int64) {
	var seeds []int64
	for i := range n {
		seeds = append(seeds, int64(i+1))
	}
	var games []Game
	var seated [][]int64
	for {
		d := play(format, seeds, games)
		if d.Ranking != nil {
			require.ElementsMatch(t, seeds, slices.Concat(d.Ranking...))
			return d, seated
		}
		before := len(games)
		for slot, p := range d.Rounds[len(d.Rounds)-1] {
			if agents := p.next(); agents != nil {
				g := result(agents[0], agents[1])
				g.Round, g.Slot, g.Over = len(d.Rounds)-1, slot, true
				games, seated = append(games, g), append(seated, agents)
			}
		}
		require.Greater(t, len(games), before, "a tournament that is not over has a game to play")
	}
}

func favourite(a, b int64) Game { return Game{Winner: min(a, b)} }

func TestEveryoneMeetsOnceAndGoesFirstHalfTheTime(t *testing.T) {
	for n := 2; n <= maxEntrants[RoundRobin]; n++ {
		d, seated := runOff(t, RoundRobin, n, favourite)
		met, first := map[[2]int64]bool{}, map[int64]int{}
		for _, agents := range seated {
			met[[2]int64{slices.Min(agents), slices.Max(agents)}] = true
			first[agents[0]]++
		}
		require.Len(t, seated, n*(n-1)/2)
		require.Len(t, met, len(seated))
		for i, tied := range d.Ranking {
			assert.Equal(t, []int64{int64(i + 1)}, tied)
			assert.InDelta(t, float64(n-1)/2, first[tied[0]], 0.5, "%d entrants", n)
		}
	}
}

func TestKnockoutGivesByesToTheStrongest(t *testing.T) {
	d, seated := runOff(t, Knockout, 6, favourite)
	assert.Equal(t, [][]int64{{1}, {2}, {4, 3}, {5, 6}}, d.Ranking)
	assert.Equal(t, [][]int64{{4, 5}, {3, 6}, {1, 4}, {2, 3}, {1, 2}}, seated)
}

func TestDrawnKnockoutSwapsSeatsAndThenGoesByLot(t *testing.T) {
	d, seated := runOff(t, Knockout, 2, func(_, _ int64) Game { return Game{Lot: 1} })
	assert.Equal(t, [][]int64{{1, 2}, {2, 1}, {1, 2}, {2, 1}}, seated)
	assert.Equal(t, ByLot, d.Rounds[0][0].Decided)
	assert.Equal(t, [][]int64{{2}, {1}}, d.Ranking)
}

func TestTieBreaks(t *testing.T) {
	beats := func(wins ...[2]int64) func(a, b int64) Game {
		return func(a, b int64) Game {
			for _, w := range wins {
				if w == [2]int64{a, b} || w == [2]int64{b, a} {
					return Game{Winner: w[0]}
				}
			}
			return Game{}
		}
	}
	d, _ := runOff(t, RoundRobin, 3, beats([2]int64{1, 2}, [2]int64{2, 3}, [2]int64{3, 1}))
	assert.Equal(t, [][]int64{{1, 2, 3}}, d.Ranking, "a perfect circle is shared")
	d, _ = runOff(t, RoundRobin, 4, beats([2]int64{2, 1}, [2]int64{1, 3}, [2]int64{1, 4}, [2]int64{2, 4}, [2]int64{3, 2}, [2]int64{4, 3}))
	assert.Equal(t, [][]int64{{2}, {1}, {4}, {3}}, d.Ranking, "head to head")
	d, _ = runOff(t, RoundRobin, 4, beats([2]int64{1, 2}, [2]int64{2, 4}))
	assert.Equal(t, []Standing{{1, 2, 0, 2.75, 1}, {2, 1.5, 0.5, 1.75, 1}, {3, 1.5, 0.5, 2.25, 0}, {4, 1, 0, 1.75, 0}},
		[]Standing{d.Standings[0], d.Standings[2], d.Standings[1], d.Standings[3]}, "Sonneborn-Berger puts 3 above 2")
}

func TestAnAbsentAgentIsWaitedForTwice(t *testing.T) {
	d, seated := runOff(t, RoundRobin, 6, func(a, b int64) Game {
		if a == 1 || b == 1 {
			return Game{Winner: max(a, b), NoShow: 1}
		}
		return favourite(a, b)
	})
	assert.Len(t, seated, 15-3)
	assert.Equal(t, [][]int64{{2}, {3}, {4}, {5}, {6}, {1}}, d.Ranking)
}

func TestAnyResultsEndWithEveryoneRanked(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		format, n := []Format{RoundRobin, Knockout}[i%2], 2+rng.IntN(14)
		d, _ := runOff(t, format, n, func(a, b int64) Game {
			return []Game{{Winner: a}, {Winner: b}, {}, {Lot: 1}, {Winner: a, NoShow: b}, {Winner: b, NoShow: a}}[rng.IntN(6)]
		})
		assert.NotEmpty(t, d.Ranking[0])
	}
}
