package code

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/code/problems"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

// byLength stands in for the sandbox, which the referee's own tests use.
func byLength(raw json.RawMessage) (json.RawMessage, error) {
	var dossier Dossier
	if err := json.Unmarshal(raw, &dossier); err != nil {
		return nil, err
	}
	var verdict Verdict
	for seat, submission := range dossier.Submissions {
		verdict.Reports[seat] = passing(min(len(submission.Solution)/20, problems.TestCount))
	}
	return json.Marshal(verdict)
}

func passing(n int) Report {
	return Report{Tests: strings.Repeat(Passed, n) + strings.Repeat(WrongAnswer, problems.TestCount-n)}
}

func TestSuite(t *testing.T) {
	gametest.Run(t, Game, gametest.Options{Matches: 3, Judge: byLength, Scramble: scramble})
}

func scramble(st games.State, viewer games.Seat, rng *rand.Rand) {
	s := st.(*state)
	for i := range s.rounds {
		r := &s.rounds[i]
		if i > s.judged {
			*r = drawRound(gametest.Seed(rng.Int()), i)
		}
		for seat, submission := range r.submissions {
			if submission != nil && games.Seat(seat) != viewer {
				submission.Solution, r.reports[seat].Error = "other code", "other error"
			}
		}
	}
}

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }

func marshal(t *testing.T, v any) json.RawMessage {
	raw, err := json.Marshal(v)
	require.NoError(t, err)
	return raw
}

func TestSubmissionsAsTheyAreTyped(t *testing.T) {
	for action, want := range map[string]Submission{
		`{"solution": "a"}`:                               {"a", Python},
		`{"solution": "", "language": null}`:              {"", Python},
		`{"solution": "\ufeffa", "language": " Python3"}`: {"a", Python},
		`{"solution": "a", "language": "JS"}`:             {"a", JavaScript},
		"{\"solution\": \"```python\\r\\na\\n```\\n\"}":   {"a\n", Python},
		"{\"solution\": \"```js\\na = `b`\\n```\"}":       {"a = `b`\n", JavaScript},
		"{\"solution\": \"# ```\\na\\n# ```\"}":           {"# ```\na\n# ```", Python},
	} {
		got, err := readSubmission(json.RawMessage(action), []string{Python, JavaScript})
		require.NoError(t, err, action)
		require.Equal(t, want, *got, action)
	}
}

func TestRefusals(t *testing.T) {
	st, err := Game.New(games.Setup{Players: []games.PlayerID{1, 2}, Options: []byte(`{"languages": ["javascript"]}`)})
	require.NoError(t, err)
	longest := strings.Repeat("é", MaxSolutionBytes/2)
	for _, c := range []struct{ action, code, message string }{
		{`{"code": "a"}`, games.CodeUnreadable, `no "solution"`},
		{`{"solution": 3}`, games.CodeUnreadable, `"solution" cannot be a JSON number`},
		{`{"solution": "a", "language": "rust"}`, games.CodeUnreadable, `set "language" to javascript`},
		{`{"solution": "a"}`, games.CodeIllegal, "cannot run python; write the solution in javascript"},
		{`{"solution": "a` + longest + `", "language": "js"}`, games.CodeIllegal, "20001 bytes"},
	} {
		boardtest.RequireRefusal(t, st.Apply(0, json.RawMessage(c.action)), c.code, c.message)
	}
	require.NoError(t, st.Apply(0, marshal(t, Submission{longest, JavaScript})))
	require.NoError(t, st.Apply(1, marshal(t, st.View(1).Example)))

	require.Error(t, st.Apply(games.Referee, marshal(t, Verdict{[2]Report{passing(1)}})))
	require.Error(t, st.Apply(games.Referee, marshal(t, Verdict{[2]Report{passing(1), {Tests: "PPPPPPPXPPPPPPP"}}})))
	require.Equal(t, []games.Seat{games.Referee}, st.ToAct())
}

func TestUnusableOptions(t *testing.T) {
	for _, options := range []string{`{"languages": []}`, `{"languages": ["python", "rust"]}`, `[]`} {
		_, err := Game.New(games.Setup{Players: []games.PlayerID{1, 2}, Options: []byte(options)})
		require.Error(t, err, options)
	}
}

func playRound(t *testing.T, table *gametest.Table, reports ...Report) {
	require.NoError(t, table.Apply(1, marshal(t, Submission{"second's code", Python})))
	require.NoError(t, table.Apply(0, marshal(t, Submission{"first's code", Python})))
	require.NoError(t, table.Apply(games.Referee, marshal(t, Verdict{[2]Report(reports)})))
}

func TestFeedbackAndResult(t *testing.T) {
	table := gametest.NewTable(Game, 1)
	playRound(t, table, passing(5), passing(15))
	playRound(t, table, Report{Tests: "PPPPPPPPPPPPETT", Error: "KeyError: 3"}, passing(1))

	var view map[string]any
	require.NoError(t, json.Unmarshal(table.View(0), &view))
	require.Subset(t, view, map[string]any{
		"player": 101.0, "round": 2.0, "score": 12.0, "passed": 12.0, "failed": 3.0, "total_score": 17.0,
		"solution_error": "KeyError: 3", "current_round": 3.0, "max_rounds": 3.0,
		"scores": map[string]any{"101": 17.0, "102": 16.0},
	})
	require.Contains(t, view["text"], "KeyError: 3")
	require.Contains(t, string(table.View(games.Revealed)), "second's code")

	for passed, want := range []*games.Result{
		games.Won(0, "higher_score"), games.Drawn("equal_scores"), games.Won(1, "higher_score"),
	} {
		twin := table.Twin()
		playRound(t, twin, passing(0), passing(passed))
		require.Equal(t, want, twin.State.Result())
	}
}

func TestNoViewHoldsAProblemsSeed(t *testing.T) {
	table := gametest.NewTable(Game, 2)
	secret := table.State.View(games.Referee).Fields.(Dossier).ProblemSeed
	require.NotEqual(t, table.Setup.Seed.String(), secret)
	for _, seat := range []games.Seat{0, 1, games.Spectator} {
		require.NotContains(t, string(table.View(seat)), secret)
	}
}

func BenchmarkRebuildAndView(b *testing.B) {
	table := gametest.NewTable(Game, 0)
	_, err := table.Finish([]games.Bot{Game.House, Game.House}, byLength)
	require.NoError(b, err)
	for b.Loop() {
		table.Twin().View(0)
	}
}
