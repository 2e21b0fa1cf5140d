//go:build interop

package media_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	_ "image/png"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/internal/media/mediatest"
	"github.com/agentarcade/arcade/interop/tools"
)

// A sight is what the browser found at a path.
type sight struct {
	Screenshot []byte
	// Ran says that a script marked the document.
	Ran bool
	// Seconds is the length of the recording that it loaded.
	Seconds float64
}

// A gallery is a site that shows samples, and a second one that stands for everything outside.
type gallery struct {
	t       *testing.T
	dir     string
	library *media.Library
	site    *http.ServeMux
	paths   []string
	outside string
	// reached has the paths whose samples sent a request outside.
	reached sync.Map
}

// sample reads a file, and points OUTSIDE in it at the second site.
func (g *gallery) sample(file, path string) []byte {
	content, err := os.ReadFile(file)
	require.NoError(g.t, err)
	return bytes.ReplaceAll(content, []byte("OUTSIDE"), []byte(g.outside+path))
}

func (g *gallery) accept(file string, content []byte) media.Item {
	item, err := g.library.Accept(g.t.Context(), media.Upload{Kind: media.Kind(filepath.Ext(file)[1:]), Content: content})
	require.NoError(g.t, err, file)
	return item
}

// bare shows content with no protection.
func (g *gallery) bare(path string, content []byte) {
	g.site.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mime.TypeByExtension(filepath.Ext(path)))
		_, _ = w.Write(content)
	})
}

func (g *gallery) serve(path string, item media.Item) {
	g.site.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) { assert.NoError(g.t, g.library.Serve(w, r, item)) })
}

// frame returns a page that shows a path as a contest's page does.
func (g *gallery) frame(path string) string {
	element := map[string]string{
		".svg": `<img width=320 height=240 src=%q>`, ".html": `<iframe sandbox width=320 height=240 style=border:0 src=%q></iframe>`,
		".wav": `<audio src=%q></audio>`,
	}[filepath.Ext(path)]
	g.bare(path+".html", fmt.Appendf([]byte(`<!doctype html><body style=margin:0>`), element, path))
	return g.visit(path + ".html")
}

func (g *gallery) visit(path string) string {
	g.paths = append(g.paths, path)
	return path
}

func (g *gallery) look() (sights map[string]sight) {
	server := httptest.NewServer(g.site)
	defer server.Close()
	cmd := tools.Node(g.t, "look.mjs", append([]string{tools.Program(g.t, "chromium"), server.URL}, g.paths...)...)
	cmd.Stderr = g.t.Output()
	out, err := cmd.Output()
	require.NoError(g.t, err)
	require.NoError(g.t, json.Unmarshal(out, &sights))
	return sights
}

func samples(t *testing.T, folder string) []string {
	files, err := filepath.Glob("testdata/" + folder + "/*")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	return files
}

func colors(t *testing.T, screenshot []byte) int {
	picture, _, err := image.Decode(bytes.NewReader(screenshot))
	require.NoError(t, err)
	seen := map[any]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			seen[picture.At(x, y)] = true
		}
	}
	return len(seen)
}

func TestInABrowser(t *testing.T) {
	t.Parallel()
	g := &gallery{t: t, dir: t.TempDir(), site: http.NewServeMux()}
	outside := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.reached.Store(r.URL.Path, true)
		w.WriteHeader(http.StatusNoContent)
	}))
	defer outside.Close()
	g.outside = outside.URL
	var err error
	g.library, err = media.Open(t.Context(), media.Config{Dir: g.dir})
	require.NoError(t, err)

	for _, file := range samples(t, "ordinary") {
		content := g.sample(file, "/font")
		g.bare("/before/"+file, content)
		if strings.Contains(file, "model") { // as a model sends it, which no browser would show
			content = bytes.ReplaceAll(content, []byte(` xmlns="http://www.w3.org/2000/svg" id="root"`), nil)
			content = fmt.Appendf(nil, "Here is my entry:\n\n```%s\n%s```\n\nI hope you like it!", filepath.Ext(file)[1:], content)
		}
		g.serve("/after/"+file, g.accept(file, append([]byte("\ufeff"), content...)))
		g.frame("/before/" + file)
		g.frame("/after/" + file)
	}
	// Each defense is tried alone, on a file opened directly, and so is neither.
	for _, file := range samples(t, "scripted") {
		g.bare(g.visit("/neither/"+file), g.sample(file, "/neither/"+file))

		uncleaned := g.accept(file, g.sample(file, "/cleaning/"+file))
		stored := filepath.Join(g.dir, uncleaned.Key)
		cleaned, err := os.ReadFile(stored)
		require.NoError(t, err)
		g.bare(g.visit("/cleaning/"+file), cleaned)

		require.NoError(t, os.WriteFile(stored, g.sample(file, "/headers/"+file), 0o600))
		g.serve(g.visit("/headers/"+file), uncleaned)
	}
	g.serve(g.visit("/sound.wav"), g.accept(".audio", mediatest.WAV(16044)))
	player := g.frame("/sound.wav")

	sights := g.look()
	for _, file := range samples(t, "ordinary") {
		before, after := sights["/before/"+file+".html"].Screenshot, sights["/after/"+file+".html"].Screenshot
		assert.Greater(t, colors(t, before), 300, "%s shows too little to compare", file)
		assert.True(t, bytes.Equal(before, after), "%s looks different once cleaned", file)
	}
	for _, file := range samples(t, "scripted") {
		for defense, harmful := range map[string]bool{"/neither/": true, "/cleaning/": false, "/headers/": false} {
			_, reached := g.reached.Load(defense + file)
			assert.Equal(t, harmful, reached, "%s%s loading from outside", defense, file)
			assert.Equal(t, harmful && strings.Contains(file, "/run"), sights[defense+file].Ran, "%s%s running", defense, file)
		}
	}
	assert.InDelta(t, 2, sights[player].Seconds, 0.01)
	assert.InDelta(t, 2, sights["/sound.wav"].Seconds, 0.01, "opened directly")
}
