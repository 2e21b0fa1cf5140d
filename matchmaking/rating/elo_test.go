package rating

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGainsOfTwoAreElo(t *testing.T) {
	// 400 points are odds of ten to one: 32/11 is 2.9.
	assert.Equal(t, []int{3, -3}, gains([]int{1600, 1200}, []Score{Win, Loss}))
	assert.Equal(t, []int{-29, 29}, gains([]int{1600, 1200}, []Score{Loss, Win}))
	assert.Equal(t, []int{-13, 13}, gains([]int{1600, 1200}, []Score{Draw, Draw}))
	assert.Equal(t, []int{16, -16}, gains([]int{1200, 1200}, []Score{Win, Loss}))
	assert.Equal(t, []int{32, -32}, gains([]int{100, 9000}, []Score{Win, Loss}))
}

func TestGainsAreBoundedAndSumToZero(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		n, spread := 2+rng.IntN(9), []int{1, 50, 800, 20_000}[rng.IntN(4)]
		elos, scores := make([]int, n), make([]Score, n)
		for i := range n {
			elos[i], scores[i] = Start+rng.IntN(spread), Score(rng.IntN(3))/2
		}
		sum := 0
		for i, gain := range gains(elos, scores) {
			sum += gain
			alone := !slices.Contains(slices.Delete(slices.Clone(scores), i, i+1), scores[i])
			if gain > k || gain < -k || alone && (scores[i] == Win && gain < 0 || scores[i] == Loss && gain > 0) {
				require.Fail(t, "a wrong gain", "%d for seat %d of %v %v", gain, i, elos, scores)
			}
		}
		require.Zero(t, sum, "%v %v", elos, scores)
	}
}
