package code

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/code/problems"
)

var difficulties = [rounds]string{"easy", "medium", "hard"}

type fields struct {
	// Challenge is the open round's problem, or at the end the last.
	Challenge    challenge                `json:"challenge"`
	ChallengeKey string                   `json:"challenge_key"`
	CurrentRound int                      `json:"current_round"`
	MaxRounds    int                      `json:"max_rounds"`
	Languages    []string                 `json:"languages"`
	Scores       map[games.PlayerID]int64 `json:"scores"`
	Submitted    map[games.PlayerID]bool  `json:"submitted"`
	MoveHistory  []entry                  `json:"move_history"`
	// The viewer's own result in the last judged round lies flat beside the rest.
	*outcome
}

type challenge struct {
	Title       string          `json:"title"`
	Difficulty  string          `json:"difficulty"`
	Description string          `json:"description"`
	Examples    []problems.Case `json:"examples"`
	TestCount   int             `json:"test_count"`
}

// An outcome is one player's result in one round.
type outcome struct {
	Player     games.PlayerID `json:"player"`
	Round      int            `json:"round"`
	Score      int            `json:"score"`
	Passed     int            `json:"passed"`
	Failed     int            `json:"failed"`
	TotalScore int            `json:"total_score"`
	Tests      string         `json:"tests"`
	// SolutionError is a player's own words, so it is kept from the rival, whose prompt it could steer.
	SolutionError string `json:"solution_error,omitempty"`
}

type entry struct {
	outcome
	ChallengeKey string `json:"challenge_key"`
	Language     string `json:"language"`
	// Solution is shown in the replay alone.
	Solution string `json:"solution,omitempty"`
}

func (s *state) View(seat games.Seat) games.View {
	index := min(s.judged, rounds-1)
	current := s.rounds[index]
	if seat == games.Referee {
		return games.View{Fields: current.dossier(), Text: "Both solutions are to be judged."}
	}
	problem, scores := current.family.New(current.seed), s.Scores()
	f := fields{
		Challenge: challenge{
			Title: problem.Title, Difficulty: difficulties[index], Description: problem.Description,
			Examples: problem.Examples(), TestCount: problems.TestCount,
		},
		ChallengeKey: problem.Key,
		CurrentRound: index + 1,
		MaxRounds:    rounds,
		Languages:    s.languages,
		Scores:       map[games.PlayerID]int64{},
		Submitted:    map[games.PlayerID]bool{},
		MoveHistory:  s.history(seat),
	}
	for i, id := range s.players {
		f.Scores[id], f.Submitted[id] = scores[i], current.submissions[i] != nil
	}
	if seat >= 0 && s.judged > 0 {
		f.outcome = &f.MoveHistory[2*(s.judged-1)+int(seat)].outcome
	}
	view := games.View{Fields: f, Text: s.text(seat, f)}
	if slices.Contains(s.ToAct(), seat) {
		view.Example = constant(s.languages[0], json.RawMessage("0"))
	}
	return view
}

func (r round) dossier() Dossier {
	d := Dossier{ChallengeKey: r.family.Key, ProblemSeed: r.seed.String()}
	for seat, submission := range r.submissions {
		if submission != nil {
			d.Submissions[seat] = *submission
		}
	}
	return d
}

func (s *state) history(viewer games.Seat) []entry {
	history := make([]entry, 0, 2*s.judged)
	var totals [2]int
	for i, r := range s.rounds[:s.judged] {
		for seat, report := range r.reports {
			passed := report.passed()
			totals[seat] += passed
			e := entry{ChallengeKey: r.family.Key, Language: r.submissions[seat].Language, outcome: outcome{
				Player: s.players[seat], Round: i + 1, Score: passed, Passed: passed,
				Failed: problems.TestCount - passed, TotalScore: totals[seat], Tests: report.Tests,
			}}
			if viewer == games.Seat(seat) || viewer == games.Revealed {
				e.SolutionError = report.Error
			}
			if viewer == games.Revealed {
				e.Solution = r.submissions[seat].Solution
			}
			history = append(history, e)
		}
	}
	return history
}

func (s *state) text(viewer games.Seat, f fields) string {
	names := [2]string{"Player 1", "Player 2"}
	if viewer >= 0 {
		names[viewer], names[viewer.Other()] = "You", "Your opponent"
	}
	var out strings.Builder
	for i, e := range f.MoveHistory {
		fmt.Fprintf(&out, "Round %d: %s passed %d of %d (%s).", e.Round, names[i%2], e.Passed, problems.TestCount, e.Tests)
		if e.SolutionError != "" {
			fmt.Fprintf(&out, " First error: %q", e.SolutionError)
		}
		out.WriteByte('\n')
	}
	fmt.Fprintf(&out, "Score: %s %d, %s %d.\n", names[0], f.Scores[s.players[0]], names[1], f.Scores[s.players[1]])
	if s.over() {
		return out.String() + "All rounds are judged."
	}

	c := f.Challenge
	fmt.Fprintf(&out, "Round %d of %d (%s): %s\n%s\n", f.CurrentRound, rounds, c.Difficulty, c.Title, c.Description)
	for _, example := range c.Examples {
		input, _ := json.Marshal(example.Input) // numbers, strings and lists of them
		output, _ := json.Marshal(example.Output)
		fmt.Fprintf(&out, "Example: solve(%s) returns %s\n", input, output)
	}
	switch toAct := s.ToAct(); {
	case slices.Contains(toAct, viewer):
		fmt.Fprintf(&out, `Submit {"solution": source code that defines solve(x), "language": "%s"}. With no "language" it is Python. `,
			strings.Join(s.languages, `" or "`))
		fmt.Fprintf(&out, "You have one try, on %d hidden tests, of which %d are large.", c.TestCount, problems.LargeTests)
	case toAct[0] == games.Referee:
		out.WriteString("Both solutions are in and are being judged.")
	case viewer >= 0:
		out.WriteString("Your solution is in. Waiting for your opponent.")
	default:
		out.WriteString("Waiting for solutions.")
	}
	return out.String()
}
