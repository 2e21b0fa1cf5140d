package sandbox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/sandbox"
	"github.com/agentarcade/arcade/internal/sandbox/sandboxtest"
)

const (
	py = sandbox.Python
	js = sandbox.JavaScript
)

func TestMain(m *testing.M) {
	sandbox.RunWorkerIfAsked()
	os.Exit(m.Run())
}

// Each pool has one worker, so each job also shows that the one before gave its worker back.
var (
	pool = sandbox.New(sandbox.Config{Workers: 1, Limits: sandbox.Limits{CPUSeconds: 30, OutputBytes: 1 << 16}})
	// brief is for solutions that must run out of time.
	brief = sandbox.New(sandbox.Config{Workers: 1, Limits: sandbox.Limits{CPUSeconds: 1}})
)

var doubling = map[sandbox.Language]string{py: "def solve(x): return 2 * x", js: "function solve(x) { return 2 * x }"}

func job(language sandbox.Language, source string, inputs ...any) sandbox.Job {
	j := sandbox.Job{Language: language, Source: source}
	for _, input := range inputs {
		raw, _ := json.Marshal(input)
		j.Inputs = append(j.Inputs, raw)
	}
	return j
}

func run(t testing.TB, language sandbox.Language, source string, inputs ...any) []sandbox.Result {
	t.Helper()
	sandboxtest.Need(t, language)
	results, err := pool.Run(t.Context(), job(language, source, inputs...))
	require.NoError(t, err)
	require.Len(t, results, len(inputs))
	return results
}

func requireValue(t testing.TB, want string, result sandbox.Result) {
	t.Helper()
	require.Equal(t, sandbox.Result{Status: sandbox.Returned, Value: []byte(want)}, result, "got %s", result.Value)
}

func TestSelfTest(t *testing.T) {
	require.NoError(t, pool.SelfTest(t.Context(), js))
	sandboxtest.Need(t, py)
	require.NoError(t, pool.SelfTest(t.Context(), py))
}

func TestHonestSolutions(t *testing.T) {
	for _, c := range []struct {
		name         string
		language     sandbox.Language
		source, want string
	}{
		{"printing", py, "import sys\nprint('=1')\ndef solve(x):\n print('é' * 99999); print(1, file=sys.stderr); return x", "21"},
		{"main guard", py, "def solve(x): return (x, 'é')\nif __name__ == '__main__': input()", `[21,"\u00e9"]`},
		{"Windows lines", py, "def solve(x):\r\n\treturn x\r\n", "21"},
		{"standard library", py, `
import array, copy, dataclasses, datetime, decimal, enum, fractions, hashlib, operator, random, statistics, string, typing
@dataclasses.dataclass
class Box:
    n: "int"
def solve(x): return Box(int(decimal.Decimal(x)) + random.randrange(1)).n`, "21"},
		{"deep recursion", py, `
import functools
@functools.lru_cache(None)
def depth(n): return n and 1 + depth(n - 1)
def solve(x): return depth(1000) + plain(20000)
def plain(n): return n and 1 + plain(n - 1)`, "21000"},
		{"printing", js, "console.log('=1'); function solve(x) { console.error(x); print(x); return x }", "21"},
		{"const", js, "const solve = x => [BigInt(x), new Int32Array(2)]; module.exports = {solve}", "[21,[0,0]]"},
		{"export alone", js, "module.exports = x => x", "21"},
		{"no value", js, "function solve() {}", "null"},
		{"deep recursion", js, "const depth = n => n && 1 + depth(n - 1), solve = x => depth(20000)", "20000"},
	} {
		t.Run(fmt.Sprint(c.language, " ", c.name), func(t *testing.T) {
			requireValue(t, c.want, run(t, c.language, c.source, 21)[0])
		})
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for _, c := range []struct {
		language     sandbox.Language
		source, want string
	}{
		{py, "", "no function named solve"},
		{py, "def solve(x) return", "SyntaxError"},
		{py, "\x00", "null bytes"},
		{py, "def solve(x):\n return x[0]", "line 2: TypeError"},
		{py, "def solve(x): return {x}", "not JSON serializable"},
		{py, "def solve(x): raise Exception('a\\0\\n\\ud800' * 9999)", "Exception: a  ?a"},
		{py, "import os\nos._exit(0)", "ended without an answer"},
		{js, "", "no function named solve"},
		{js, "function solve(x) {", "SyntaxError"},
		{js, "function solve(x) { throw new Error('a\\0\\n'.repeat(9999)) }", "Error: a  a"},
		{js, "function solve(x) { return solve(x) }", "too deep"},
	} {
		result := run(t, c.language, c.source, 1)[0]
		require.Equal(t, sandbox.Failed, result.Status, c.source)
		require.Contains(t, result.Message, c.want)
		require.LessOrEqual(t, len([]rune(result.Message)), 200)
	}
}

func TestAnExceptionCostsOneInput(t *testing.T) {
	for language, source := range map[sandbox.Language]string{
		py: "def solve(x): return 6 // x",
		js: "const solve = x => 6n / BigInt(x)",
	} {
		results := run(t, language, source, 2, 0, 3)
		requireValue(t, "3", results[0])
		require.Equal(t, sandbox.Failed, results[1].Status)
		requireValue(t, "2", results[2])
	}
}

func TestCancellationIsAnErrorAndFreesTheWorker(t *testing.T) {
	for language, source := range map[sandbox.Language]string{py: "while True: pass", js: "for (;;);"} {
		sandboxtest.Need(t, language)
		ctx, cancel := context.WithTimeout(t.Context(), 400*time.Millisecond)
		results, err := pool.Run(ctx, job(language, source, 1))
		cancel()
		require.Equal(t, context.DeadlineExceeded, err)
		require.Nil(t, results)

		results, err = pool.Run(t.Context(), job(language, doubling[language], 21))
		require.NoError(t, err)
		requireValue(t, "42", results[0])
	}
}

func TestWithoutBubblewrapOnlyJavaScriptRuns(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	bare := sandbox.New(sandbox.Config{})
	_, err := bare.Run(t.Context(), job(py, doubling[py], 1))
	require.ErrorContains(t, err, "install bubblewrap")
	require.NoError(t, bare.SelfTest(t.Context(), js))
}
