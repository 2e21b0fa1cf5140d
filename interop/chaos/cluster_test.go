//go:build interop

package chaos

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/postgres"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testport"
)

// A cluster is three gateways behind a round-robin proxy, and their PostgreSQL.
type cluster struct {
	url        string
	deployment *testbinary.Deployment
	gateways   []*gateway
	faults     *tally

	dataDir  string
	database *postgres.Server
	// databaseHost changes with each start.
	databaseHost atomic.Value
}

type gateway struct {
	*testbinary.Process
	address, rpcURL string
	rpc             *rpcProxy
}

func newCluster(t *testing.T, n *network, faults *tally) *cluster {
	c := &cluster{faults: faults, dataDir: t.TempDir()}
	databaseURL := c.startDatabase(t)
	t.Cleanup(func() { assert.NoError(t, c.database.Close()) })
	databaseURL.Host = c.forwardToDatabase(t)

	var turn atomic.Uint64
	front := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "http", Host: c.gateways[turn.Add(1)%3].address})
		},
		Transport: &http.Transport{MaxIdleConnsPerHost: 256}, ErrorLog: log.New(io.Discard, "", 0),
	})
	t.Cleanup(front.Close)
	c.url = front.URL
	c.deployment = testbinary.NewDeployment(t, c.url, databaseURL.String(), n.URL)
	n.FundGas(c.deployment.Relayer)

	for i := range 3 {
		rpc := &rpcProxy{t: t, network: n, rng: stream(1 + i), node: http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16}}}
		proxy := httptest.NewServer(rpc)
		t.Cleanup(proxy.Close)
		c.gateways = append(c.gateways, &gateway{address: testport.Address(t), rpcURL: proxy.URL, rpc: rpc})
		c.start(t, c.gateways[i])
	}
	return c
}

func (c *cluster) start(t *testing.T, g *gateway) {
	g.rpc.starting.Store(true)
	defer g.rpc.starting.Store(false)
	g.Process = c.deployment.Serve(t, g.address, g.rpcURL)
}

// killGateway kills the gateway that broadcast last, or another, and starts it again.
func (c *cluster) killGateway(t *testing.T, leader bool) {
	c.checkAlive(t)
	pick, kind := slices.MinFunc[[]*gateway], followerKilled
	if leader {
		pick, kind = slices.MaxFunc[[]*gateway], leaderKilled
	}
	g := pick(c.gateways, func(a, b *gateway) int { return cmp.Compare(a.rpc.lastSend.Load(), b.rpc.lastSend.Load()) })
	g.Kill()
	c.faults.add(kind)
	c.start(t, g)
}

// checkAlive fails if a gateway has ended by itself, which the proxy and the clients' retries would hide.
func (c *cluster) checkAlive(t *testing.T) {
	for _, g := range c.gateways {
		require.False(t, g.Ended(), "the gateway at %s ended by itself", g.address)
	}
}

func (c *cluster) startDatabase(t *testing.T) *url.URL {
	database, err := postgres.Start(t.Context(), c.dataDir)
	require.NoError(t, err)
	at, err := url.Parse(database.URL())
	require.NoError(t, err)
	c.database = database
	c.databaseHost.Store(at.Host)
	return at
}

// restartDatabase stops PostgreSQL cleanly, or with no checkpoint, so that it has to recover from its log.
func (c *cluster) restartDatabase(t *testing.T, crash bool) {
	before := c.recoveries(t)
	if crash {
		file, err := os.ReadFile(filepath.Join(c.dataDir, "cluster", "postmaster.pid"))
		require.NoError(t, err)
		var pid int
		_, err = fmt.Sscan(string(file), &pid)
		require.NoError(t, err)
		require.Greater(t, pid, 1)
		require.NoError(t, syscall.Kill(pid, syscall.SIGQUIT))
	}
	require.NoError(t, c.database.Close())
	c.databaseHost.Store("")
	c.startDatabase(t)
	if c.recoveries(t) > before {
		c.faults.add(databaseCrashed)
	} else {
		c.faults.add(databaseStopped)
	}
}

func (c *cluster) recoveries(t *testing.T) int {
	said, err := os.ReadFile(filepath.Join(c.dataDir, "server.log"))
	require.NoError(t, err)
	return strings.Count(string(said), "automatic recovery in progress")
}

// forwardToDatabase returns an address that stays the same across restarts.
func (c *cluster) forwardToDatabase(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	pipe := func(to, from net.Conn) {
		defer to.Close()
		_, _ = io.Copy(to, from)
	}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", c.databaseHost.Load().(string))
			if err != nil {
				_ = near.Close()
				continue
			}
			go pipe(near, far)
			go pipe(far, near)
		}
	}()
	return listener.Addr().String()
}
