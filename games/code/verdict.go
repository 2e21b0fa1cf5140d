package code

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/code/problems"
)

// A Dossier is the referee's view. It names the tests by their seed, which keeps it small and cheap.
type Dossier struct {
	ChallengeKey string `json:"challenge_key"`
	// ProblemSeed is in hex, and tells nothing about other rounds.
	ProblemSeed string        `json:"problem_seed"`
	Submissions [2]Submission `json:"submissions"`
}

// Problem returns the problem that the submissions answer.
func (d Dossier) Problem() (problems.Problem, error) {
	family := problems.Find(d.ChallengeKey)
	seed, err := hex.DecodeString(d.ProblemSeed)
	if family == nil || err != nil || len(seed) != len(games.Seed{}) {
		return problems.Problem{}, fmt.Errorf("the dossier for %q names no problem", d.ChallengeKey)
	}
	return family.New(games.Seed(seed)), nil
}

// The outcome of one test, as a letter of [Report.Tests].
const (
	Passed      = "P"
	WrongAnswer = "W"
	Errored     = "E"
	OutOfTime   = "T"
)

// A Verdict is the referee's action.
type Verdict struct {
	// Reports has one entry per seat.
	Reports [2]Report `json:"reports"`
}

// A Report is how one solution fared.
type Report struct {
	// Tests has a letter per hidden test.
	Tests string `json:"tests"`
	// Error is the first thing that went wrong, other than a wrong answer. The solution can choose this text
	// and put its inputs in it. That is harmless: it arrives after the round, and no test is used again.
	Error string `json:"error,omitempty"`
}

func (r Report) passed() int { return strings.Count(r.Tests, Passed) }

func readVerdict(action json.RawMessage) (*Verdict, error) {
	verdict, err := games.Decode[Verdict](action, `{"reports": [{"tests": "PPW..."}, {"tests": "PPT..."}]}`)
	if err != nil {
		return nil, err
	}
	for _, report := range verdict.Reports {
		if len(report.Tests) != problems.TestCount || strings.Trim(report.Tests, Passed+WrongAnswer+Errored+OutOfTime) != "" {
			return nil, games.Illegal("a verdict needs two reports, each of %d letters from PWET", problems.TestCount)
		}
	}
	return &verdict, nil
}
