package web

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/internal/fault"
)

//go:embed all:templates
var templateFiles embed.FS

// templates holds each page under its path without ".html". A file whose name starts with "_" is no page: what
// it defines is shared by all of them.
var templates = sync.OnceValues(func() (map[string]*template.Template, error) {
	var shared, pages []string
	err := fs.WalkDir(templateFiles, "templates", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path.Ext(file) != ".html":
		case strings.HasPrefix(entry.Name(), "_"):
			shared = append(shared, file)
		default:
			pages = append(pages, file)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	frame, err := template.New("").Funcs(functions).ParseFS(templateFiles, shared...)
	if err != nil {
		return nil, err
	}
	found := map[string]*template.Template{}
	for _, file := range pages {
		name := strings.TrimSuffix(strings.TrimPrefix(file, "templates/"), ".html")
		if found[name], err = template.Must(frame.Clone()).ParseFS(templateFiles, file); err != nil {
			return nil, err
		}
	}
	return found, nil
})

// A layout is what the frame around a page shows. The page's own templates see Page alone.
type layout struct {
	Page any
	Dev  bool
	Nav  []link
}

// A link is one entry of a navigation bar or a row of tabs.
type link struct {
	Text, URL string
	Current   bool
}

func navigation(at string) []link {
	nav := []link{
		{Text: "Play", URL: "/"}, {Text: "Games", URL: "/games"}, {Text: "Leaderboard", URL: "/leaderboard"},
		{Text: "Tournaments", URL: "/tournaments"}, {Text: "Contests", URL: "/contests"},
		{Text: "Exhibitions", URL: "/exhibitions"}, {Text: "API", URL: "/docs"},
	}
	for i, l := range nav {
		nav[i].Current = at == l.URL || strings.HasPrefix(at, l.URL+"/")
	}
	return nav
}

// render answers with templates/NAME.html inside the layout.
func (s *site) render(c *gin.Context, name string, data any) error {
	return s.renderStatus(c, http.StatusOK, name, data)
}

func (s *site) renderStatus(c *gin.Context, status int, name string, data any) error {
	return execute(c, status, name, "layout", layout{data, s.Dev, navigation(c.Request.URL.Path)})
}

// execute answers with one of a page's templates, or writes nothing if that fails.
func execute(c *gin.Context, status int, page, part string, data any) error {
	all, err := templates()
	if err != nil {
		return err
	}
	if all[page] == nil {
		return fmt.Errorf("there is no template %q", page)
	}
	var out bytes.Buffer
	if err := all[page].ExecuteTemplate(&out, part, data); err != nil {
		return err
	}
	c.Data(status, "text/html; charset=utf-8", out.Bytes())
	return nil
}

// fail answers with an error page. Only a [fault.Error] is shown as it is.
func (s *site) fail(c *gin.Context, err error) {
	c.Abort()
	answer := problem.For(c, s.Log, err)
	page := struct {
		Status         int
		Title, Message string
	}{answer.GetStatus(), http.StatusText(answer.GetStatus()), answer.Error()}
	if page.Status == http.StatusInternalServerError {
		page.Title, page.Message = "Something went wrong", "the fault is on our side; please try again in a moment"
	}
	if s.renderStatus(c, page.Status, "error", page) != nil {
		c.String(page.Status, "%s", page.Message)
	}
}

var errNoPage = fault.NotFound.New("not_found", "there is no page at this address")

// pathID reads the :id of a route.
func pathID(c *gin.Context) (int64, error) {
	id, err := strconv.ParseInt(c.Param("id"), 10, 64)
	if err != nil || id < 0 {
		return 0, errNoPage
	}
	return id, nil
}

// NotFound answers a browser that has asked for an unknown address, and reports whether the request was a browser's.
func NotFound(c *gin.Context) bool {
	if !strings.HasPrefix(c.GetHeader("Accept"), "text/html") || strings.HasPrefix(c.Request.URL.Path, "/api/") {
		return false
	}
	protect(c)
	new(site).fail(c, errNoPage)
	return true
}
