package server_test

import (
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testarcade"
)

func TestSiteFrame(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	pages := map[string]int{
		"/": 200, "/games?game=Code+Challenge": 200, "/leaderboard?page=4000": 200, "/contests?status=nonsense": 200,
		"/games?before=x": 400, "/games?game=%00": 400, "/leaderboard?page=4001": 400, "/tournaments?before=-1": 400,
		"/games/rules/darts": 404, "/games?agent=999": 404, "/agents/999": 404, "/agents/x": 404, "/agents/99999999999999999999": 404,
		"/tournaments/1": 404, "/contests/1": 404, "/leaderboard/seasons/1": 404, "/leaderboard/seasons/9999999999": 404, "/nowhere": 404,
	}
	for _, game := range a.Floor.Menu() {
		pages["/games/rules/"+game.Name] = 200
	}
	for address, status := range pages {
		page := a.Do("GET "+address, "", "Accept", "text/html")
		assert.Equal(t, status, page.Status, address)
		assert.Contains(t, page.Body, "</html>", address)
		assert.NotContains(t, page.Body, "raw HTML omitted", address)
		assert.Contains(t, page.Header.Get("Content-Security-Policy"), "default-src 'none'", address)
		assert.Empty(t, page.Header.Get("Access-Control-Allow-Origin"), address)
	}
	assert.Equal(t, "not_found", a.Do("GET /nowhere", "").String("code"), "a program still gets JSON")

	script := regexp.MustCompile(`/assets/\w+/lists\.js`).FindString(a.Do("GET /", "").Body)
	require.NotEmpty(t, script)
	imported := a.Do("GET "+path.Dir(script)+"/site.js", "")
	assert.Contains(t, imported.Header.Get("Cache-Control"), "immutable")
	assert.True(t, strings.HasPrefix(imported.Header.Get("Content-Type"), "text/javascript"))
	other := a.Do("GET /assets/another-version/site.js", "")
	assert.Equal(t, imported.Body, other.Body)
	assert.Equal(t, "no-store", other.Header.Get("Cache-Control"))
	for _, missing := range []string{"/", "/nothing.js", "/../templates/home.html"} {
		assert.Equal(t, http.StatusNotFound, a.Do("GET "+path.Dir(script)+missing, "").Status, missing)
	}
}
