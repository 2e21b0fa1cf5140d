package llm_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/internal/testmodel"
)

var hello = llm.Request{System: "Answer in JSON.", Messages: []string{"Hello"}, MaxTokens: 500}

func TestEachProviderGetsItsOwnDialectAndKey(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "from-the-process")
	t.Setenv("OPENAI_ORG_ID", "from-the-process")
	for _, c := range []struct{ provider, urlVar, suffix, keyVar, limit, format string }{
		{"openai", "OPENAI_BASE_URL", "/v1/", "OPENAI_API_KEY", "max_completion_tokens", "json_schema"},
		{"deepseek", "DEEPSEEK_BASE_URL", "/v1", "DEEPSEEK_API_KEY", "max_tokens", "json_object"},
		{"gemini", "GEMINI_BASE_URL", "/v1/chat/completions", "GOOGLE_API_KEY", "max_tokens", "json_schema"},
		{"anthropic", "ANTHROPIC_BASE_URL", "", "ANTHROPIC_API_KEY", "max_tokens", ""},
		{"openrouter", "OPENROUTER_BASE_URL", "/v1", "OPENROUTER_API_KEY", "max_tokens", "json_object"},
		{"ollama", "OLLAMA_HOST", "", "", "max_tokens", "json_schema"},
	} {
		server := testmodel.Script(t, testmodel.Say("{}"))
		address, bearer := strings.TrimSuffix(server.URL, "/v1")+c.suffix, "Bearer its-own"
		if c.provider == "ollama" {
			address, bearer = strings.TrimPrefix(address, "http://"), ""
		}
		env := map[string]string{"OPENAI_API_KEY": "openai's", c.urlVar: address}
		env[c.keyVar] = "\"its-own\"\r\n"
		model, err := llm.Open(strings.ToUpper(c.provider)+":a/b:7b", func(name string) string { return env[name] })
		require.NoError(t, err)
		request := hello
		request.Schema = json.RawMessage(`{"type":"object"}`)
		reply, err := model.Chat(t.Context(), request)
		require.NoError(t, err, c.provider)
		assert.Equal(t, llm.Usage{Input: 100, Output: 10}, reply.Usage)

		call := server.Calls()[0]
		assert.Equal(t, "/v1/chat/completions", call.Path, c.provider)
		assert.Equal(t, "a/b:7b", call.Model)
		assert.Equal(t, bearer, call.Header.Get("Authorization"), c.provider)
		assert.Empty(t, call.Header.Get("OpenAI-Organization"))
		assert.EqualValues(t, 500, gjson.Get(call.Body, c.limit).Int(), c.provider)
		assert.Equal(t, c.format, gjson.Get(call.Body, "response_format.type").Str, c.provider)
		assert.Equal(t, c.format == "json_schema", gjson.Get(call.Body, "response_format.json_schema.schema.type").Str == "object")
	}
}

func TestOpenSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	env := map[string]string{"OPENAI_API_KEY": "k", "GEMINI_BASE_URL": "127.0.0.1:1", "ANTHROPIC_API_KEY": "two words"}
	for name, want := range map[string]string{
		"gpt-4o": "PROVIDER:MODEL", "openai:": "PROVIDER:MODEL", "deepseek:chat": "set DEEPSEEK_API_KEY",
		"gemini:flash": "GEMINI_BASE_URL must be a URL", "anthropic:claude": "ANTHROPIC_API_KEY has a space",
	} {
		_, err := llm.Open(name, func(name string) string { return env[name] })
		assert.ErrorContains(t, err, want)
	}
}

func TestFailures(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		answer testmodel.Answer
		kind   error
		calls  int
		says   string
	}{
		"429":          {testmodel.Fail(429), llm.ErrOutage, 6, "429"},
		"529":          {testmodel.Fail(529), llm.ErrOutage, 6, "529"},
		"a proxy":      {testmodel.Answer{Status: 502, Body: "<html>"}, llm.ErrOutage, 6, "502"},
		"a long wait":  {testmodel.Answer{Status: 429, Header: http.Header{"Retry-After": {"600"}}}, llm.ErrOutage, 1, "429"},
		"error in 200": {testmodel.Answer{Body: `{"error":{"code":502,"message":"down"}}`}, llm.ErrOutage, 6, "502: down"},
		"null":         {testmodel.Answer{Body: `null`}, llm.ErrOutage, 6, "no completion"},
		"broken off":   {testmodel.Answer{Text: "{", Finish: "insufficient_system_resource"}, llm.ErrOutage, 6, "broke off"},
		"no credit":    {testmodel.Answer{Status: 429, Body: `{"error":{"code":"insufficient_quota","message":"pay"}}`}, llm.ErrRejected, 1, "pay"},
		"wrong key":    {testmodel.Answer{Status: 401, Text: "bad key " + testmodel.Key[:12]}, llm.ErrRejected, 1, "check OPENAI_API_KEY"},
		"key echoed":   {testmodel.Answer{Status: 403, Text: "no\x1b " + testmodel.Key}, llm.ErrRejected, 1, "no  [key]"},
		"in a list":    {testmodel.Answer{Status: 404, Body: `[{"error":{"code":404,"message":"no model"}}]`}, llm.ErrRejected, 1, "no model"},
		"redirect":     {testmodel.Answer{Status: 307, Header: http.Header{"Location": {"/elsewhere"}}}, llm.ErrRejected, 1, "307"},
	} {
		server := testmodel.Script(t, c.answer)
		_, err := server.Model("openai:m").Chat(t.Context(), hello)
		require.ErrorIs(t, err, c.kind, name)
		assert.ErrorContains(t, err, c.says, name)
		assert.NotContains(t, err.Error(), testmodel.Key[:12], name)
		assert.Len(t, server.Calls(), c.calls, name)
	}
}

func TestRetriesUntilAnswered(t *testing.T) {
	t.Parallel()
	server := testmodel.Script(t, testmodel.Answer{Status: 429, Header: http.Header{"Retry-After": {"0.2"}}}, testmodel.Fail(503),
		testmodel.Answer{Status: 400, Text: "'response_format' is not supported with this model"}, testmodel.Say("{}"))
	start := time.Now()
	reply, err := server.Model("openai:m").Chat(t.Context(), hello)
	require.NoError(t, err)
	assert.Equal(t, 3, reply.Retries)
	assert.GreaterOrEqual(t, time.Since(start), 200*time.Millisecond)
	assert.Contains(t, server.Calls()[2].Body, "response_format")
	assert.NotContains(t, server.Calls()[3].Body, "response_format")
}

func TestTimeoutIsAnOutageAndCancellationIsNot(t *testing.T) {
	t.Parallel()
	model := testmodel.Script(t, testmodel.Answer{Hang: true}).Model("openai:m")
	model.Timeout = 20 * time.Millisecond
	reply, err := model.Chat(t.Context(), hello)
	require.ErrorIs(t, err, llm.ErrOutage)
	assert.Equal(t, 5, reply.Retries)

	ctx, cancel := context.WithCancel(t.Context())
	model = testmodel.Start(t, func(testmodel.Call) testmodel.Answer { cancel(); return testmodel.Answer{Hang: true} }).Model("openai:m")
	model.Budget = llm.NewBudget(1000)
	_, err = model.Chat(ctx, hello)
	require.ErrorIs(t, err, context.Canceled)
	assert.NotErrorIs(t, err, llm.ErrOutage)
	_, err = model.Chat(t.Context(), hello)
	assert.ErrorIs(t, err, llm.ErrBudget, "an abandoned call may have been billed in full")
}

func TestBudgetIsSpentOnlyOnWhatIsUsed(t *testing.T) {
	t.Parallel()
	server := testmodel.Script(t, testmodel.Fail(500), testmodel.Say("{}"))
	model := server.Model("openai:m")
	model.Budget = llm.NewBudget(1000)
	var wg sync.WaitGroup
	for range 10 {
		wg.Go(func() {
			if _, err := model.Chat(t.Context(), hello); err != nil {
				assert.ErrorIs(t, err, llm.ErrBudget)
			}
		})
	}
	wg.Wait()
	// A call reserves 648 tokens and uses 110, so four fit, one after another. The failed attempt is free.
	assert.Len(t, server.Calls(), 1+4)
}

func TestObject(t *testing.T) {
	t.Parallel()
	for _, text := range []string{`{"move":4}`, " {\"move\":4}\n", "```json\n{\"move\":4}\n```", "```\r\n{\"move\":4}\r\n```\n", "```JSON{\"move\":4,\"r\":\"```\"}```"} {
		fields, err := llm.Reply{Text: text}.Object()
		require.NoError(t, err, text)
		assert.Equal(t, "4", string(fields["move"]))
	}
	for _, text := range []string{
		"", "4", "null", `[{"move":4}]`, `I play {"move":4}`, `{"move":4} or {"move":5}`, `{"move":4,"Move":5}`, `{move:4}`,
		"Here:\n```json\n{\"move\":4}\n```", "```\n{\"move\":4}\n```\n```\n{\"move\":5}\n```",
	} {
		_, err := llm.Reply{Text: text}.Object()
		assert.Error(t, err, text)
	}
	_, err := llm.Reply{Text: `{"move":`, Truncated: true}.Object()
	assert.ErrorContains(t, err, "cut off")
}
