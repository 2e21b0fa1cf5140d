package gateway

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http/pprof"
	"regexp"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/internal/requestlog"
)

const headerRequestID = "X-Request-Id"

// plainID matches a proxy's request id that is safe to put in a log.
var plainID = regexp.MustCompile(`^[\w.-]{8,64}$`)

// observer names, times and logs each request, and survives its panic. It uses the route and never the path,
// which may hold a token.
func (g *Gateway) observer() gin.HandlerFunc {
	durations := promauto.With(g.cfg.Metrics).NewHistogramVec(prometheus.HistogramOpts{
		Name: "arcade_request_seconds", Help: "Time to answer, waits included.", Buckets: []float64{.001, .005, .025, .1, .5, 2, 10, 60},
	}, []string{"route", "status"})
	return func(c *gin.Context) {
		began, id := time.Now(), c.GetHeader(headerRequestID)
		if !plainID.MatchString(id) {
			id = strconv.FormatUint(rand.Uint64()|1<<63, 16)
		}
		ctx := requestlog.WithID(c.Request.Context(), id)
		c.Request = c.Request.WithContext(ctx)
		defer func() {
			if p := recover(); p != nil {
				problem.Abort(c, g.cfg.Log, fmt.Errorf("panic: %v\n%s", p, debug.Stack()))
			}
			route, status, took := "unknown", c.Writer.Status(), time.Since(began)
			if c.FullPath() != "" {
				route = c.Request.Method + " " + c.FullPath()
			}
			durations.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
			g.cfg.Log.LogAttrs(ctx, slog.LevelDebug, "request", slog.String("route", route), slog.Int("status", status), slog.Duration("took", took))
		}()
		c.Header(headerRequestID, id)
		c.Header("X-Content-Type-Options", "nosniff")
		c.Header("Cache-Control", "no-store")
		c.Next()
	}
}

func (g *Gateway) metrics() gin.HandlerFunc {
	// A scrape during an outage of the database still gets the rest.
	scrape := promhttp.HandlerFor(g.cfg.Metrics, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError, MaxRequestsInFlight: 4})
	return func(c *gin.Context) {
		if err := g.operator(withGin(c)); err != nil && !g.cfg.PublicMetrics {
			problem.Abort(c, g.cfg.Log, err)
			return
		}
		scrape.ServeHTTP(c.Writer, c.Request)
	}
}

func (g *Gateway) profiles(c *gin.Context) {
	switch err := g.operator(withGin(c)); {
	case err != nil:
		problem.Abort(c, g.cfg.Log, err)
	case c.Param("name") == "/profile":
		pprof.Profile(c.Writer, c.Request)
	default:
		pprof.Index(c.Writer, c.Request)
	}
}
