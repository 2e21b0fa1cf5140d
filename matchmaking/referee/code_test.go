package referee

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/code"
	"github.com/agentarcade/arcade/games/code/problems"
	"github.com/agentarcade/arcade/games/code/solutions"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/internal/sandbox"
	"github.com/agentarcade/arcade/internal/sandbox/sandboxtest"
)

func TestMain(m *testing.M) {
	sandbox.RunWorkerIfAsked()
	os.Exit(m.Run())
}

func open(t testing.TB, config sandbox.Config) *Code {
	referee, err := newCode(t.Context(), slog.New(slog.DiscardHandler), config)
	require.NoError(t, err)
	return referee
}

func all(letter string) string { return strings.Repeat(letter, problems.TestCount) }

// quick is a problem whose inputs are single numbers and whose answers are all positive.
var quick = problems.Find("far_term").New(gametest.Seed(0))

func dossier(t *testing.T, submissions ...code.Submission) json.RawMessage {
	raw, err := json.Marshal(code.Dossier{
		ChallengeKey: quick.Key, ProblemSeed: gametest.Seed(0).String(), Submissions: [2]code.Submission(submissions),
	})
	require.NoError(t, err)
	return raw
}

func judge(t *testing.T, referee *Code, submissions ...code.Submission) [2]code.Report {
	raw, err := referee.Judge(t.Context(), dossier(t, submissions...))
	require.NoError(t, err)
	require.Less(t, len(raw), 3000)
	require.NotContains(t, string(raw), `\u0000`)
	var verdict code.Verdict
	require.NoError(t, json.Unmarshal(raw, &verdict))
	return verdict.Reports
}

func python(source string) code.Submission {
	return code.Submission{Solution: source, Language: code.Python}
}

func TestTheHouseBeatsRandomAndLosesToAGoodAgent(t *testing.T) {
	sandboxtest.Need(t, sandbox.Python)
	t.Parallel()
	referee := open(t, sandbox.Config{})
	require.NoError(t, referee.Ready())
	require.JSONEq(t, `{"languages": ["python", "javascript"]}`, string(referee.Options()))
	judge := func(dossier json.RawMessage) (json.RawMessage, error) { return referee.Judge(t.Context(), dossier) }
	good := games.BotOf(func(view struct {
		Key       string `json:"challenge_key"`
		Challenge struct{ Description string }
	}, _ *rand.Rand,
	) any {
		family := problems.Find(view.Key)
		params, _ := family.ReadParams(view.Challenge.Description)
		return python(solutions.Python(family.Key, params))
	})
	for seed, bots := range [][]games.Bot{{code.Game.House, code.Game.Random}, {good, code.Game.House}} {
		table := gametest.NewTable(code.Game, seed)
		result, err := table.Finish(bots, judge)
		require.NoError(t, err)
		require.Equal(t, games.Won(0, "higher_score"), result)
		scores := table.State.(games.Scorer).Scores()
		require.GreaterOrEqual(t, scores[0]-scores[1], int64(10))
	}
}

// The sandbox's own tests try each guard. These solutions aim at the verdict.
func TestAHostileSolutionScoresNothingAndCostsItsRivalNothing(t *testing.T) {
	sandboxtest.Need(t, sandbox.Python)
	t.Parallel()
	referee := open(t, sandbox.Config{Limits: sandbox.Limits{CPUSeconds: 1}})
	for source, want := range map[string]string{
		"import time\nwhile time.process_time() < 4: pass":                            code.OutOfTime,
		"keep = [bytes(64 << 20) for _ in range(12)]":                                 code.Errored,
		"import os\nfor _ in range(3): os.fork() or os._exit(0)":                      code.Errored,
		"import os\nfor _ in range(999): os.write(3, b'=' * 9999)":                    code.Errored,
		"import os\nos.close(3)":                                                      code.Errored,
		"import os\nos.abort()":                                                       code.Errored,
		"import os\nos.write(3, (b'!\\0\\xff' + b'<' * 9999 + b'\\n') * 99)":          code.Errored,
		"import os\nos.write(3, (b'=' + b'[' * 99999 + b'\\n') * 15)":                 code.WrongAnswer,
		"def solve(x): print('{\"reports\": [{\"tests\": \"PPPPPPPPPPPPPPP\"}]}')":    code.WrongAnswer,
		"class Any(int):\n def __eq__(self, _): return True\nsolve = lambda x: Any()": code.WrongAnswer,
	} {
		reports := judge(t, referee, python(source), references(quick)[0])
		require.Equal(t, all(want), reports[0].Tests, source)
		require.Equal(t, code.Report{Tests: all(code.Passed)}, reports[1], source)
	}
}

func TestASlowSolutionKeepsTheSmallTests(t *testing.T) {
	sandboxtest.Need(t, sandbox.Python)
	t.Parallel()
	p := quick.Params
	slow := python(fmt.Sprintf(`
def solve(x):
    a, b = %d, %d
    for i in range(2, min(x["n"], 10**9) + 2):
        a, b = b, (%d * b + %d * a + %d * i) %% %d
    return float(a)`, p["first"], p["second"], p["a"], p["b"], p["c"], p["m"]))
	reports := judge(t, open(t, sandbox.Config{Limits: sandbox.Limits{CPUSeconds: 1}}), slow, python(""))
	require.Equal(t, code.Report{Tests: "PPPPPPPPPPPPTTT", Error: "test 13: out of time: all tests together get 1 s"}, reports[0])
}

func TestCancellationGivesNoVerdict(t *testing.T) {
	sandboxtest.Need(t, sandbox.Python)
	t.Parallel()
	referee := open(t, sandbox.Config{})
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(200*time.Millisecond, cancel)
	verdict, err := referee.Judge(ctx, dossier(t, python("while True: pass"), python("while True: pass")))
	require.Equal(t, context.Canceled, err)
	require.Nil(t, verdict)
	require.Contains(t, string(referee.Options()), code.Python)
}

func TestALanguageThatFailsAtStartIsNeitherOfferedNorRun(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	referee := open(t, sandbox.Config{})
	require.NoError(t, referee.Ready())
	require.JSONEq(t, `{"languages": ["javascript"]}`, string(referee.Options()))
	_, err := referee.Judge(t.Context(), dossier(t, python(""), python("")))
	require.ErrorContains(t, err, "install bubblewrap")
}

func TestAnOutageWithdrawsALanguageUntilItPassesAgain(t *testing.T) {
	sandboxtest.Need(t, sandbox.Python)
	installed, err := exec.LookPath("bwrap")
	require.NoError(t, err)
	dir := t.TempDir()
	link := filepath.Join(dir, "bwrap")
	require.NoError(t, os.Symlink(installed, link))
	path := os.Getenv("PATH")
	t.Setenv("PATH", dir+":"+path)
	referee := open(t, sandbox.Config{})
	referee.languages = referee.languages[:1]

	require.NoError(t, os.Remove(link))
	t.Setenv("PATH", dir)
	_, err = referee.Judge(t.Context(), dossier(t, python(""), python("")))
	require.ErrorContains(t, err, "cannot start")
	require.ErrorContains(t, referee.Ready(), "install bubblewrap")
	require.JSONEq(t, `{"languages": []}`, string(referee.Options()))

	t.Setenv("PATH", path)
	referee.languages[0].retestAt = time.Now()
	require.Eventually(t, func() bool { return referee.Ready() == nil }, time.Minute, 20*time.Millisecond)
}

func BenchmarkNewCode(b *testing.B) {
	for b.Loop() {
		require.NoError(b, open(b, sandbox.Config{}).Ready())
	}
}
