package gateway

import (
	"context"
	"net/netip"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/gateway/limit"
	"github.com/agentarcade/arcade/gateway/problem"
)

// Access says who may call the gateway, and how often.
type Access struct {
	// OperatorToken opens the operator's routes and /metrics. While it is empty they are closed.
	OperatorToken string
	// PublicMetrics serves /metrics to anyone.
	PublicMetrics bool
	// TrustedProxies are the addresses or CIDR ranges whose X-Forwarded-For is believed.
	TrustedProxies []string
	Rates          Rates
}

// Rates are requests a minute, on each gateway. A whole minute's worth may come at once. Zero is no limit.
type Rates struct {
	// Requests counts, by client address, whatever is not a request to a play URL with a good token.
	Requests int
	// Play counts the requests to one play URL.
	Play int
	// Joins counts, by client address, joins and other purchases, the unpaid first try included.
	Joins int
	// Registrations counts new agents by client address.
	Registrations int
}

// DefaultAccess suits a public gateway.
func DefaultAccess() Access {
	return Access{Rates: Rates{Requests: 3000, Play: 3000, Joins: 600, Registrations: 20}}
}

// requestsPerStream is how much of its rate of requests it takes for an address to keep one more stream open.
const requestsPerStream = 10

type limits struct {
	requests, joins, registrations *limit.Rate[netip.Addr]
	play                           *limit.Rate[int64]
	streams                        limit.Streams[netip.Addr]
}

func newLimits(r Rates) *limits {
	return &limits{
		requests:      limit.PerMinute[netip.Addr](r.Requests, "requests from one address"),
		joins:         limit.PerMinute[netip.Addr](r.Joins, "joins and purchases from one address"),
		registrations: limit.PerMinute[netip.Addr](r.Registrations, "new agents from one address"),
		play:          limit.PerMinute[int64](r.Play, "requests to one play URL"),
		streams:       limit.Streams[netip.Addr]{What: "streams", Max: (r.Requests + requestsPerStream - 1) / requestsPerStream},
	}
}

// limitRequests leaves out the probes of a load balancer and the site's own files. [Gateway.seat] counts play URLs.
func (g *Gateway) limitRequests(c *gin.Context) {
	if route := c.FullPath(); route == "/health" || route == "/ready" || strings.HasPrefix(route, "/assets/") || strings.HasPrefix(route, playPrefix) {
		return
	}
	if err := g.limits.requests.Take(limit.Address(c)); err != nil {
		problem.Abort(c, g.cfg.Log, err)
	}
}

// admitNewAgent refuses to add an agent while registration is closed or the caller adds too many.
func (g *Gateway) admitNewAgent(ctx context.Context) error {
	if err := g.cfg.Desk.Registration(); err != nil {
		return err
	}
	return g.limits.registrations.Take(limit.Address(ginOf(ctx)))
}
