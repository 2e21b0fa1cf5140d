package code

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/code/problems"
	"github.com/agentarcade/arcade/games/code/solutions"
)

type botView struct {
	Challenge struct {
		Difficulty  string `json:"difficulty"`
		Description string `json:"description"`
		Examples    []struct {
			Output json.RawMessage `json:"output"`
		} `json:"examples"`
	} `json:"challenge"`
	ChallengeKey string   `json:"challenge_key"`
	Languages    []string `json:"languages"`
}

// houseSkill is the chance that the house solves a problem. It leaves the hard round to be won.
var houseSkill = map[string]float64{"easy": 1, "medium": 0.6, "hard": 0}

// house sends the reference solution with the parameters that it reads in the description. When it is stumped
// it repeats an example's answer.
var house = games.BotOf(func(view botView, rng *rand.Rand) any {
	language, family := view.Languages[0], problems.Find(view.ChallengeKey)
	if family != nil && rng.Float64() < houseSkill[view.Challenge.Difficulty] {
		if params, ok := family.ReadParams(view.Challenge.Description); ok {
			write := solutions.JavaScript
			if language == Python {
				write = solutions.Python
			}
			return Submission{Solution: write(family.Key, params), Language: language}
		}
	}
	return constant(language, view.Challenge.Examples[0].Output)
})

var random = games.BotOf(func(view botView, rng *rand.Rand) any {
	return constant(view.Languages[rng.IntN(len(view.Languages))], json.RawMessage(strconv.Itoa(rng.IntN(10))))
})
