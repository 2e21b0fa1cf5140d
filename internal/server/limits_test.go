package server_test

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
)

func TestLimitsOfRequests(t *testing.T) {
	b := newBooth(t)
	white, _, _ := b.table(client.Join{Game: "chess"})
	padded := func(field string, n int) string {
		return `{"move": "e2e4", "` + field + `": "` + strings.Repeat("x", n) + `"}`
	}

	b.run("bodies are bounded", func(t *testing.T, b booth) {
		for _, path := range []string{"/api/agents/register", "/api/matchmaking/join", white} {
			b.is(b.Do("POST "+path, padded("name", 129<<10)), http.StatusRequestEntityTooLarge, "code", "body_too_large")
			// A reader of unknown length is sent in chunks.
			resp, err := http.Post(b.URL+path, "application/json", io.MultiReader(strings.NewReader(padded("name", 129<<10))))
			require.NoError(t, err)
			resp.Body.Close()
			assert.Equal(t, http.StatusRequestEntityTooLarge, resp.StatusCode)
			assert.Contains(t, []int{400, 422}, b.Do("POST "+path, strings.Repeat("[", 100_000)).Status)
		}
		b.is(b.Do("POST "+white, padded("note", 5<<10)), http.StatusRequestEntityTooLarge, "code", "action_too_long", "valid", false)
		b.is(b.Do("POST "+white, padded("reasoning", 16<<10+1)), http.StatusRequestEntityTooLarge, "code", "reasoning_too_long", "valid", false)
		b.move(white, padded("reasoning", 16<<10))
	})
	b.run("headers are bounded", func(_ *testing.T, b booth) {
		b.is(b.Do("GET /health", "", "X-Padding", strings.Repeat("x", 48<<10)), http.StatusRequestHeaderFieldsTooLarge)
	})
	b.run("every error is JSON with a code, and short", func(t *testing.T, b booth) {
		long := strings.Repeat("x", 5000)
		for pattern, status := range map[string]int{
			"GET /api/nowhere": 404, "PUT /api/agents": 405, "GET /api/games/999999": 404, "GET /api/games/abc": 400, "GET /api/games/99999999999999999999": 400,
			"GET /api/agents?limit=501": 400, "GET /api/agents?offset=-1": 400, "GET /api/games?status=" + long: 400, "GET /api/rules/" + long: 400,
			"GET /api/games?game_type=%00": 400, "GET /api/leaderboard/%ff": 400, "POST /api/agents/register": 400, "POST /dev/faucet": 404,
		} {
			answer := b.Do(pattern, "")
			assert.Equal(t, status, answer.Status, "%.60s", pattern)
			assert.NotEmpty(t, answer.String("code"), "%.60s", pattern)
			assert.NotEmpty(t, answer.String("error"), "%.60s", pattern)
			assert.Less(t, len(answer.Body), 500, "%.60s", pattern)
		}
	})
	b.run("openapi.json is whole, and describes routes that exist", func(t *testing.T, b booth) {
		doc := b.get("/openapi.json")
		schemas := doc.JSON["components"].(map[string]any)["schemas"].(map[string]any)
		for _, ref := range regexp.MustCompile(`"#/components/schemas/([^"]+)"`).FindAllStringSubmatch(doc.Body, -1) {
			assert.NotNil(t, schemas[ref[1]], ref[1])
		}
		paths := doc.JSON["paths"].(map[string]any)
		for _, path := range []string{"/api/matchmaking/join", "/api/play/{token}", "/api/agents/register", "/api/games/{id}/replay", "/api/pricing", "/api/seasons"} {
			require.NotNil(t, paths[path], path)
		}
		assert.Contains(t, paths["/api/matchmaking/join"].(map[string]any)["post"].(map[string]any)["responses"], "402")
		for path, methods := range paths {
			// PATCH is nobody's method, so the answer lists those that the route has.
			allowed := b.Do("PATCH "+regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "1"), "").Header.Get("Allow")
			for method := range methods.(map[string]any) {
				assert.Contains(t, allowed, strings.ToUpper(method), path)
			}
		}
	})
}
