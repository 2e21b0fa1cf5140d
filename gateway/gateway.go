// Package gateway is the arcade's HTTP interface. It turns requests into calls on matchmaking and payments,
// and holds no state of its own.
package gateway

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/gateway/paywall"
	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/gateway/token"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking"
)

// Config is what a Gateway needs.
type Config struct {
	Log *slog.Logger
	// PublicURL is the scheme and host at which agents reach the gateway.
	PublicURL string
	// Secret signs tokens.
	Secret []byte
	Access
	Floor   *matchmaking.Service
	Cashier paywall.Cashier
	// Ping returns an error while the database cannot be reached.
	Ping func(context.Context) error
	// Faucet is set under `arcade dev` alone.
	Faucet *Faucet
}

// A Gateway is an [http.Handler].
type Gateway struct {
	http.Handler
	cfg    Config
	floor  *matchmaking.Service
	api    huma.API
	tokens *token.Signer
	wall   *paywall.Wall
	// draining ends when the gateway begins to shut down.
	draining context.Context
	drain    context.CancelFunc
}

func init() { gin.SetMode(gin.ReleaseMode) }

// New returns a gateway with all its routes.
func New(cfg Config) (*Gateway, error) {
	g := &Gateway{cfg: cfg, floor: cfg.Floor, tokens: token.NewSigner(cfg.Secret)}
	g.wall = &paywall.Wall{Cashier: cfg.Cashier, PublicURL: cfg.PublicURL, Log: cfg.Log}
	g.draining, g.drain = context.WithCancel(context.Background())

	engine := gin.New()
	engine.HandleMethodNotAllowed = true
	if err := engine.SetTrustedProxies(cfg.TrustedProxies); err != nil {
		return nil, err
	}
	engine.Use(g.observe, paywall.CORS())
	engine.NoRoute(func(c *gin.Context) {
		problem.Abort(c, cfg.Log, fault.NotFound.New("not_found", "there is no such route; /openapi.json lists them"))
	})
	engine.NoMethod(func(c *gin.Context) {
		problem.Abort(c, cfg.Log, &problem.Problem{
			Status: http.StatusMethodNotAllowed, Code: "method_not_allowed", Message: "this route takes " + c.Writer.Header().Get("Allow"),
		})
	})
	g.Handler, g.api = engine, newAPI(engine, cfg.PublicURL)

	g.healthRoutes()
	g.agentRoutes()
	g.joinRoutes()
	g.playRoutes()
	g.gameRoutes()
	g.menuRoutes()
	g.leaderboardRoutes()
	if cfg.Faucet != nil {
		g.faucetRoutes()
	}
	return g, nil
}

// Drain answers every held request now, and fails the readiness check from here on.
func (g *Gateway) Drain() { g.drain() }

// observe logs a request and survives its panic. It logs the route and never the path, which may hold a token.
func (g *Gateway) observe(c *gin.Context) {
	began := time.Now()
	defer func() {
		if p := recover(); p != nil {
			problem.Abort(c, g.cfg.Log, fmt.Errorf("panic: %v\n%s", p, debug.Stack()))
		}
		g.cfg.Log.DebugContext(c.Request.Context(), "request",
			"method", c.Request.Method, "route", c.FullPath(), "status", c.Writer.Status(), "took", time.Since(began))
	}()
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("Cache-Control", "no-store")
	c.Next()
}
