package puzzle_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/reasoning/puzzle"
	"github.com/agentarcade/arcade/games/reasoning/solver"
)

func TestEveryPuzzleHasOneAnswerThatCannotBeLearntByHeart(t *testing.T) {
	const seeds = 1000
	for level := 1; level <= puzzle.Levels; level++ {
		t.Run(fmt.Sprint("level ", level), func(t *testing.T) {
			prompts, answers := map[string]bool{}, map[string]int{}
			var p puzzle.Puzzle
			for n := range seeds {
				p = puzzle.New(level, gametest.Seed(n).Rand(fmt.Sprint("puzzle ", level)))
				require.Equal(t, []string{p.Answer}, solver.Answers(p.Prompt), "seed %d: %s", n, p.Prompt)
				prompts[p.Prompt] = true
				answers[p.Answer]++
			}
			require.Greater(t, len(prompts), seeds*95/100)
			limit := seeds / 50
			if p.Kind == puzzle.Syllogism {
				limit = seeds / len(p.Choices) * 13 / 10
			}
			for answer, count := range answers {
				require.Less(t, count, limit, "%s is too good a guess", answer)
			}
		})
	}
}

func BenchmarkNew(b *testing.B) {
	for level := 1; level <= puzzle.Levels; level++ {
		b.Run(fmt.Sprint("level ", level), func(b *testing.B) {
			rng := gametest.Seed(0).Rand("bench")
			for b.Loop() {
				puzzle.New(level, rng)
			}
		})
	}
}
