// Package web is the site where people watch, vote and run the arcade.
//
// A page is a Go file with its handler, and a file under templates/ that defines "title", "main" and, if it has
// styles or scripts of its own, "head". Templates and assets are found by themselves.
package web

import (
	"log/slog"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/internal/exhibition"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/contest"
	"github.com/agentarcade/arcade/matchmaking/tournament"
	"github.com/agentarcade/arcade/payments"
)

// Config is what the site needs.
type Config struct {
	Log       *slog.Logger
	PublicURL string
	// Secret signs cookies.
	Secret        []byte
	OperatorToken string
	// Dev says that the money is play money.
	Dev bool
	// Voter returns the name in a visitor's voting cookie, or "".
	Voter func(*gin.Context) string

	Floor       *matchmaking.Service
	Tournaments *tournament.Service
	Contests    *contest.Service
	Exhibitions *exhibition.Service
	Payments    *payments.Service
	Books       *ledger.Books
	Desk        *operator.Desk
}

// policy lets a page load the site's own files and nothing else, and run no script or style that is written in it.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; connect-src 'self'; " +
	"frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// maxForm is the most bytes that a form may send.
const maxForm = 64 << 10

type site struct {
	Config
	// pages holds the routes that people open. Each gets the policy, and takes forms from this site alone.
	pages   *gin.RouterGroup
	origins *http.CrossOriginProtection
}

// Mount adds the site's pages.
func Mount(engine *gin.Engine, cfg Config) {
	s := &site{Config: cfg, origins: http.NewCrossOriginProtection()}
	s.pages = engine.Group("/", s.guard)
	engine.GET("/assets/:version/*path", serveAsset)
	engine.GET("/favicon.ico", func(c *gin.Context) { c.Redirect(http.StatusFound, assetURL("icon.svg")) })

	s.generalPages()
	s.gamePages()
	s.operatorPages()
	s.exhibitionPages()
}

// A handler answers with [site.render] or a redirect. Its error becomes an error page.
type handler func(*gin.Context) error

func (s *site) get(path string, h handler)  { s.pages.GET(path, s.handle(h)) }
func (s *site) post(path string, h handler) { s.pages.POST(path, s.handle(h)) }

func (s *site) handle(h handler) gin.HandlerFunc {
	return func(c *gin.Context) {
		if err := h(c); err != nil {
			s.fail(c, err)
		}
	}
}

func (s *site) guard(c *gin.Context) {
	protect(c)
	if s.origins.Check(c.Request) != nil {
		s.fail(c, fault.Forbidden.New("cross_origin", "this form was sent from another site, so nothing was done"))
		return
	}
	if c.Request.Method != http.MethodPost {
		return
	}
	c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, maxForm)
	if c.Request.ParseForm() != nil {
		s.fail(c, fault.Invalid.New("bad_form", "this form is damaged or larger than %d KiB, so nothing was done", maxForm>>10))
	}
}

// protect sets the headers of a page. The API is open to every origin; pages, which know of cookies, are not.
func protect(c *gin.Context) {
	h := c.Writer.Header()
	h.Del("Access-Control-Allow-Origin")
	h.Del("Access-Control-Expose-Headers")
	h.Set("Content-Security-Policy", policy)
	h.Set("Referrer-Policy", "same-origin")
}
