package referee

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/code"
	"github.com/agentarcade/arcade/games/code/problems"
	"github.com/agentarcade/arcade/games/code/solutions"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/internal/sandbox"
	"github.com/agentarcade/arcade/internal/sandbox/sandboxtest"
)

// mistakes turns each Python reference solution into a plausible wrong one, by replacing one piece of text.
var mistakes = map[string]struct{ what, right, wrong string }{
	"multiples_sum":     {"counts the overlap twice", ` - both * (1 + p["exactly"])`, ``},
	"run_length":        {"is off by one", `n >= p["k"]`, `n > p["k"]`},
	"sliding_cipher":    {"numbers all characters", `p["b"] * i`, `p["b"] * at`},
	"ring_window":       {"does not wrap", `range(n - 1)`, `range(n - k)`},
	"remainder_pairs":   {"drops the sign", `seen[v % p["m"]]`, `seen[abs(v) % p["m"]]`},
	"digit_sort":        {"ignores ties", `sorted(by_value,`, `sorted(x["nums"],`},
	"collapse":          {"deletes the safe letter", ` or c == "abcd"[p["safe"]]`, ``},
	"common_words":      {"ignores ties", `sorted(words,`, `sorted(counts,`},
	"robot_walk":        {"forgets the first cell", `seen = {(0, 0)}`, `seen = set()`},
	"steady_stretches":  {"counts steps, not numbers", `len(list(run)) + 1`, `len(list(run))`},
	"long_stretch":      {"never extends a stretch", `max(window, ending + nums[i])`, `window`},
	"spaced_picks":      {"is off by one", `best[-p["gap"]]`, `best[1 - p["gap"]]`},
	"meeting_rooms":     {"forgets the cleaning", `end + p["gap"]`, `end`},
	"odd_coins":         {"is greedy", `for c in fits)`, `for c in fits[-1:])`},
	"leaping_paths":     {"forgets the leap", `for a, b in moves)`, `for a, b in moves[:2])`},
	"few_letters":       {"counts the free letter", ` - (free in inside)`, ``},
	"narrow_stretches":  {"is off by one", `lows[0] > p["d"]`, `lows[0] >= p["d"]`},
	"islands":           {"joins the wrong neighbours", `if p["corners"]`, `if not p["corners"]`},
	"split_load":        {"pads every box", `low - p["pad"]`, `low`},
	"odd_arithmetic":    {"uses the usual precedence", `rank["+-"[p["tight"]]]`, `rank["*"]`},
	"big_inversions":    {"counts equality", `bisect_right`, `bisect_left`},
	"steep_subsequence": {"takes any rise", `v - p["d"]`, `v - 1`},
	"paid_jobs":         {"forgets the rest", `end + p["rest"]`, `end`},
	"coupon_routes":     {"visits a town once", `most_left[town] = left`, `most_left[town] = 9`},
	"priced_edits":      {"forgets the swap", `if i and j and`, `if False and`},
	"vital_links":       {"takes every tree edge", `leaving[v] == 1 << via and `, ``},
	"tree_distances":    {"counts edges, not length", `(d - length)`, `(d - 1)`},
	"far_term":          {"is off by one", `return state[1][0]`, `return state[0][0]`},
	"lucky_numbers":     {"counts zero", `up_to(x["n"], 0) - 1`, `up_to(x["n"], 0)`},
	"every_stretch":     {"forgets the last stretches", `[*nums, 10**9]`, `nums`},
}

// drawn returns the problems of the first n matches, by family.
func drawn(t *testing.T, n int) map[string][]problems.Problem {
	blank, err := json.Marshal(code.Verdict{Reports: [2]code.Report{{Tests: all(code.Errored)}, {Tests: all(code.Errored)}}})
	require.NoError(t, err)
	byFamily := map[string][]problems.Problem{}
	for seed := range n {
		for state := gametest.NewTable(code.Game, seed).State; state.Result() == nil; {
			require.NoError(t, state.Apply(0, []byte(`{"solution": ""}`)))
			require.NoError(t, state.Apply(1, []byte(`{"solution": ""}`)))
			problem, err := state.View(games.Referee).Fields.(code.Dossier).Problem()
			require.NoError(t, err)
			byFamily[problem.Key] = append(byFamily[problem.Key], problem)
			require.NoError(t, state.Apply(games.Referee, blank))
		}
	}
	return byFamily
}

// runBatch grades one source on the small tests of many problems of a family, in one process. The source is a
// solution whose parameters are replaced by those that travel with each input.
func runBatch(t *testing.T, language sandbox.Language, source string, batch []problems.Problem, suites []suite) []code.Report {
	job := sandbox.Job{Language: language, Source: strings.Replace(source, "(x, null)", `(x["x"], x["p"])`, 1)}
	for i, problem := range batch {
		params, err := json.Marshal(problem.Params)
		require.NoError(t, err)
		for _, input := range suites[i].inputs {
			job.Inputs = append(job.Inputs, fmt.Appendf(nil, `{"p":%s,"x":%s}`, params, input))
		}
	}
	results, err := roomy.Run(t.Context(), job)
	require.NoError(t, err)
	var reports []code.Report
	for chunk := range slices.Chunk(results, problems.SmallTests) {
		reports = append(reports, suites[len(reports)].grade(chunk))
	}
	return reports
}

// roomy is for batches, and for JavaScript under the race detector, which slows that worker tenfold.
var roomy = sandbox.New(sandbox.Config{Workers: 2, Limits: sandbox.Limits{CPUSeconds: 60, MemoryBytes: 2 << 30}})

func TestOverAThousandSeedsTheReferencePassesAndAMistakeFails(t *testing.T) {
	sandboxtest.Need(t, sandbox.Python)
	t.Parallel()
	byFamily := drawn(t, 1000)
	require.Len(t, byFamily, len(slices.Concat(problems.Levels[:]...)))
	for key, batch := range byFamily {
		t.Run(key, func(t *testing.T) {
			t.Parallel()
			suites := make([]suite, len(batch))
			for i, problem := range batch {
				var err error
				suites[i], err = newSuite(problem, problems.SmallTests)
				require.NoError(t, err)
			}
			forJavaScript := batch
			if raceDetector {
				forJavaScript = batch[:3]
			}
			right := solutions.Python(key, nil)
			for i, report := range slices.Concat(
				runBatch(t, sandbox.Python, right, batch, suites),
				runBatch(t, sandbox.JavaScript, solutions.JavaScript(key, nil), forJavaScript, suites),
			) {
				require.Equal(t, code.Report{Tests: all(code.Passed)[:problems.SmallTests]}, report, "report %d", i)
			}

			mistake := mistakes[key]
			require.Equal(t, 1, strings.Count(right, mistake.right))
			for i, report := range runBatch(t, sandbox.Python, strings.Replace(right, mistake.right, mistake.wrong, 1), batch, suites) {
				require.Empty(t, report.Error)
				require.Contains(t, report.Tests, code.WrongAnswer, "a solution that %s passes with %v", mistake.what, batch[i].Params)
			}
		})
	}
}

func TestReferenceSolutionsPassTheLargeTestsInTime(t *testing.T) {
	sandboxtest.Need(t, sandbox.Python)
	t.Parallel()
	standard := sandbox.New(sandbox.Config{Workers: 2})
	for i, family := range slices.Concat(problems.Levels[:]...) {
		t.Run(family.Key, func(t *testing.T) {
			t.Parallel()
			problem := family.New(gametest.Seed(i))
			tests, err := newSuite(problem, problems.TestCount)
			require.NoError(t, err)
			for _, answer := range tests.answers {
				var n float64
				if json.Unmarshal(answer, &n) == nil {
					require.Less(t, max(n, -n), float64(1<<53))
				}
			}
			for _, submission := range references(problem) {
				pool, count := standard, problems.TestCount
				if submission.Language == code.JavaScript && raceDetector {
					pool, count = roomy, problems.SmallTests+1
				}
				results, err := pool.Run(t.Context(), sandbox.Job{
					Language: sandbox.Language(submission.Language), Source: submission.Solution, Inputs: tests.inputs[:count],
				})
				require.NoError(t, err)
				require.Equal(t, code.Report{Tests: all(code.Passed)[:count]}, tests.grade(results), submission.Language)
			}
		})
	}
}

func references(problem problems.Problem) [2]code.Submission {
	return [2]code.Submission{
		{Solution: solutions.Python(problem.Key, problem.Params), Language: code.Python},
		{Solution: solutions.JavaScript(problem.Key, problem.Params), Language: code.JavaScript},
	}
}

// BenchmarkReference is the time that each reference solution takes of its 5 s, start-up included.
func BenchmarkReference(b *testing.B) {
	referee := open(b, sandbox.Config{})
	for _, family := range slices.Concat(problems.Levels[:]...) {
		problem := family.New(gametest.Seed(1000))
		tests, err := newSuite(problem, problems.TestCount)
		require.NoError(b, err)
		for _, submission := range references(problem) {
			b.Run(submission.Language+"/"+family.Key, func(b *testing.B) {
				for b.Loop() {
					results, err := referee.run(b.Context(), submission, tests.inputs)
					require.NoError(b, err)
					require.Equal(b, all(code.Passed), tests.grade(results).Tests)
				}
			})
		}
	}
}
