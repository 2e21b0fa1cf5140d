package reasoning

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/agentarcade/arcade/games/reasoning/puzzle"
	"github.com/agentarcade/arcade/games/reasoning/solver"
)

type botView struct {
	Puzzle puzzleView `json:"current_puzzle"`
}

// sureLevels are the levels that the house always solves. It guesses at one in three of the others, because a
// rival who is never wrong could not be beaten.
const sureLevels = 3

func house(view botView, rng *rand.Rand) any {
	if view.Puzzle.Level <= sureLevels || rng.IntN(3) > 0 {
		if answers := solver.Answers(view.Puzzle.Prompt); len(answers) > 0 {
			return action{answerText(answers[0])}
		}
	}
	return random(view, rng)
}

func random(view botView, rng *rand.Rand) any {
	choices := view.Puzzle.Choices
	rng.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	switch view.Puzzle.Type {
	case puzzle.Syllogism:
		return action{answerText(choices[0])}
	case puzzle.Constraint:
		return action{answerText(strings.Join(choices, puzzle.Separator))}
	}
	return action{answerText(strconv.Itoa(rng.IntN(1000)))}
}
