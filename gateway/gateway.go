// Package gateway is the arcade's HTTP interface. It turns requests into calls on matchmaking and payments,
// and holds no state of its own.
package gateway

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
	"github.com/klauspost/compress/gzhttp"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/agentarcade/arcade/gateway/mcp"
	"github.com/agentarcade/arcade/gateway/paywall"
	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/gateway/token"
	"github.com/agentarcade/arcade/gateway/web"
	"github.com/agentarcade/arcade/internal/exhibition"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/contest"
	"github.com/agentarcade/arcade/matchmaking/event"
	"github.com/agentarcade/arcade/matchmaking/tournament"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/credit"
	"github.com/agentarcade/arcade/payments/siwx"
	"github.com/agentarcade/arcade/payments/siwx/door"
)

// Config is what a Gateway needs.
type Config struct {
	Log *slog.Logger
	// PublicURL is the scheme and host at which agents reach the gateway.
	PublicURL string
	// Secret signs tokens.
	Secret []byte
	Access
	Floor       *matchmaking.Service
	Payments    *payments.Service
	Books       *ledger.Books
	Credit      *credit.Service
	Events      *event.Service
	Tournaments *tournament.Service
	Contests    *contest.Service
	Media       *media.Library
	Exhibitions *exhibition.Service
	Door        *door.Door
	Desk        *operator.Desk
	Hub         *notify.Hub
	Metrics     *prometheus.Registry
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
	limits *limits
	lobby  *lobby
	// draining ends when the gateway begins to shut down.
	draining  context.Context
	drain     context.CancelFunc
	streaming sync.WaitGroup
}

func init() { gin.SetMode(gin.ReleaseMode) }

// New returns a gateway with all its routes.
func New(cfg Config) (*Gateway, error) {
	g := &Gateway{cfg: cfg, floor: cfg.Floor, tokens: token.NewSigner(cfg.Secret), limits: newLimits(cfg.Rates)}
	g.draining, g.drain = context.WithCancel(context.Background())
	g.lobby = &lobby{floor: cfg.Floor, hub: cfg.Hub, open: g.draining}

	engine := gin.New()
	engine.HandleMethodNotAllowed = true
	if err := engine.SetTrustedProxies(cfg.TrustedProxies); err != nil {
		return nil, err
	}
	// X-Real-IP would pass untouched through a proxy that knows nothing of it.
	engine.RemoteIPHeaders = []string{"X-Forwarded-For"}
	engine.Use(g.observer(), paywall.CORS(siwx.Header, headerRequestID, "Last-Event-ID", "Mcp-Protocol-Version", "Mcp-Session-Id", "Mcp-Method", "Mcp-Name"), g.limitRequests)
	engine.GET("/metrics", g.metrics())
	engine.GET("/debug/pprof/*name", g.profiles)
	engine.Any("/mcp", gin.WrapH(mcp.Handler(engine, cfg.PublicURL)))
	engine.NoRoute(func(c *gin.Context) {
		if web.NotFound(c) {
			return
		}
		problem.Abort(c, cfg.Log, fault.NotFound.New("not_found", "there is no such route; /openapi.json lists them"))
	})
	engine.NoMethod(func(c *gin.Context) {
		problem.Abort(c, cfg.Log, &problem.Problem{
			Status: http.StatusMethodNotAllowed, Code: "method_not_allowed", Message: "this route takes " + c.Writer.Header().Get("Allow"),
		})
	})
	g.Handler, g.api = compressReplays(engine), newAPI(engine, cfg.PublicURL)

	g.healthRoutes()
	g.guideRoutes()
	g.agentRoutes()
	g.joinRoutes()
	g.playRoutes()
	g.heartbeatRoutes()
	g.challengeRoutes()
	g.tournamentRoutes()
	g.contestRoutes()
	g.signInRoutes()
	g.walletRoutes()
	g.adminRoutes()
	g.moneyRoutes()
	g.lobbyRoutes()
	g.streamRoutes()
	g.gameRoutes()
	g.menuRoutes()
	g.leaderboardRoutes()
	if cfg.Faucet != nil {
		g.faucetRoutes()
	}
	site := web.Config{
		Log: cfg.Log, PublicURL: cfg.PublicURL, Secret: cfg.Secret, OperatorToken: cfg.OperatorToken, Dev: cfg.Faucet != nil,
		Floor: cfg.Floor, Tournaments: cfg.Tournaments, Contests: cfg.Contests, Exhibitions: cfg.Exhibitions,
		Payments: cfg.Payments, Books: cfg.Books, Desk: cfg.Desk,
		Voter: func(c *gin.Context) string { return g.person(withGin(c)) },
	}
	web.Mount(engine, site)
	engine.GET("/docs", web.Reference(site, g.api.OpenAPI()))
	return g, nil
}

// compressReplays spares the one answer that can run to megabytes, since each of its frames is a whole view.
func compressReplays(next http.Handler) http.Handler {
	compressed := gzhttp.GzipHandler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/replay") {
			compressed.ServeHTTP(w, r)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

// Drain answers every held request now, and fails the readiness check from here on.
func (g *Gateway) Drain() { g.drain() }
