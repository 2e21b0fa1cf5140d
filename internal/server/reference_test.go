package server_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testarcade"
)

func TestReferenceAndGuidesNameOnlyWhatExists(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	page := a.Do("GET /docs", "").Body
	paths := a.Do("GET /openapi.json", "").JSON["paths"].(map[string]any)
	for path := range paths {
		assert.Contains(t, page, "<code>"+path+"</code>")
	}
	links := regexp.MustCompile(`href="#([\w-]+)"`).FindAllStringSubmatch(page, -1)
	require.Greater(t, len(links), 100)
	for _, link := range links {
		assert.Contains(t, page, `id="`+link[1]+`"`)
	}
	assert.NotRegexp(t, `(src|href)="(https?:)?//`, page)

	listed := regexp.MustCompile(`\]\(`+regexp.QuoteMeta(a.URL)+`(/api/.*?|/.*?\..*?)\)`).FindAllStringSubmatch(a.Do("GET /llms.txt", "").Body, -1)
	require.Greater(t, len(listed), 10)
	for _, link := range listed {
		assert.Equal(t, 200, a.Do("GET "+link[1], "").Status, link[1])
	}
}
