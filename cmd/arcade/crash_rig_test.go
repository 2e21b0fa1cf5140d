package main_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/internal/testport"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/x402"
)

// A crashRig is `arcade serve` on a database and a chain that outlive it, with a proxy before the chain.
type crashRig struct {
	owner      *testing.T
	chain      *testchain.Chain
	db         *pgxpool.Pool
	deployment *testbinary.Deployment
	address    string
	gateway    *testbinary.Process
	games      int

	proxyURL    string
	swallowed   atomic.Value
	blindOnSend atomic.Bool
	sends       atomic.Int64
}

func newCrashRig(t *testing.T) *crashRig {
	r := &crashRig{owner: t, chain: testchain.New(t), db: testdb.New(t), address: testport.Address(t)}
	node, err := url.Parse(r.chain.URL)
	require.NoError(t, err)
	forward := &httputil.ReverseProxy{
		Rewrite:      func(p *httputil.ProxyRequest) { p.SetURL(node) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		var call struct{ Method string }
		if json.Unmarshal(body, &call) == nil && call.Method == r.swallowed.Load() {
			<-req.Context().Done()
			return
		}
		sending := call.Method == "eth_sendRawTransaction"
		if sending && r.blindOnSend.Swap(false) {
			r.swallow("eth_getLogs")
		}
		req.Body = io.NopCloser(bytes.NewReader(body))
		if forward.ServeHTTP(w, req); sending {
			r.sends.Add(1)
		}
	}))
	t.Cleanup(proxy.Close)
	r.proxyURL = proxy.URL
	r.deployment = testbinary.NewDeployment(t, "http://"+r.address, r.db.Config().ConnString(), r.chain.URL)
	r.chain.FundGas(r.deployment.Relayer)
	r.start()
	return r
}

// start starts the gateway unless it is running. The process belongs to the whole test, not to one case.
func (r *crashRig) start() {
	if r.gateway == nil {
		r.gateway = r.deployment.Serve(r.owner, r.address, r.proxyURL)
	}
}

func (r *crashRig) kill() {
	r.gateway.Kill()
	r.gateway = nil
}

// swallow keeps calls of one method from the node, and never answers them.
func (r *crashRig) swallow(method string) (release func()) {
	r.swallowed.Store(method)
	return func() { r.swallowed.Store("") }
}

func (r *crashRig) lock(t *testing.T, statement string) (release func()) {
	tx, err := r.db.Begin(t.Context())
	require.NoError(t, err)
	release = func() { _ = tx.Rollback(context.Background()) }
	t.Cleanup(release)
	_, err = tx.Exec(t.Context(), statement)
	require.NoError(t, err)
	return release
}

func (r *crashRig) ask(t *testing.T, query string, args ...any) (yes bool) {
	assert.NoError(t, r.db.QueryRow(t.Context(), query, args...).Scan(&yes))
	return yes
}

// killDuring kills the gateway when the authorization that a request causes has come to a point, starts it
// again, and waits for the request's answer.
func (r *crashRig) killDuring(t *testing.T, want crashPoint, stop func(*testing.T, *crashRig) func(), request func() error) {
	nonce, err := r.chain.Client.NonceAt(t.Context(), r.deployment.Relayer, nil)
	require.NoError(t, err)
	point := func() (p crashPoint) {
		mined, err := r.chain.Client.NonceAt(t.Context(), r.deployment.Relayer, nil)
		assert.NoError(t, err)
		pooled, err := r.chain.Client.PendingNonceAt(t.Context(), r.deployment.Relayer)
		assert.NoError(t, err)
		p.Mined, p.Broadcast = mined > nonce, max(mined, pooled) > nonce
		p.Pending = r.ask(t, `SELECT EXISTS (SELECT FROM payments WHERE status = 'pending')`)
		// Where nothing is to be stored, the table is locked against this test too.
		p.Stored = want.Stored && r.ask(t, `SELECT EXISTS (SELECT FROM relay_transactions WHERE nonce = $1)`, nonce)
		return p
	}
	release := stop(t, r)
	answered := make(chan error, 1)
	go func() { answered <- request() }()
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.Equal(c, want, point()) }, crashPatience, 10*time.Millisecond)
	r.kill()
	require.Equal(t, want, point(), "the gateway went on before it was killed")
	release()
	r.start()
	require.NoError(t, <-answered)
}

// crashMoves is a game of Go that Black wins.
var crashMoves = []string{"D4", "pass", "E5", "pass", "pass"}

// A crashGame is a paid game between two new wallets, whose clients retry while the gateway is away.
type crashGame struct {
	ctx     context.Context
	clients [2]*client.Client
	// seats are in the order of joining until the first move, and Black's and White's from then on.
	seats  [2]*client.Seat
	played int
}

func newCrashGame(t *testing.T, url string, fund func(*client.Client)) *crashGame {
	g := &crashGame{ctx: t.Context()}
	for i := range g.clients {
		key, err := crypto.GenerateKey()
		require.NoError(t, err)
		g.clients[i] = &client.Client{URL: url, Wallet: client.NewWallet(key, decimal.New(2, -2)), Patience: crashPatience}
		fund(g.clients[i])
	}
	return g
}

func (g *crashGame) join(i int) (err error) {
	g.seats[i], err = g.clients[i].Join(g.ctx, client.Join{Game: "go", Clock: "correspondence"})
	return err
}

func (g *crashGame) joinBoth(t *testing.T) {
	require.NoError(t, g.join(0))
	require.NoError(t, g.join(1))
}

func (g *crashGame) move() error {
	_, err := g.seats[g.played%2].Act(g.ctx, g.played/2+1, fmt.Appendf(nil, `{"move": %q}`, crashMoves[g.played]), 0)
	if err == nil {
		g.played++
	}
	return err
}

func (g *crashGame) playUpTo(t *testing.T, moves int) {
	if g.played == 0 {
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			for i, seat := range g.seats {
				state, err := seat.Look(g.ctx, 0)
				require.NoError(c, err)
				if state.YourTurn {
					g.seats[0], g.seats[i] = g.seats[i], g.seats[0]
					return
				}
			}
			c.Errorf("the game has not started")
		}, crashPatience, 10*time.Millisecond)
	}
	for g.played < moves {
		require.NoError(t, g.move())
	}
}

// checkMoves requires that the game holds every acknowledged move, once. It returns Black's state.
func (g *crashGame) checkMoves(t *testing.T) client.State {
	state, err := g.seats[0].Look(g.ctx, 0)
	require.NoError(t, err)
	var view struct {
		History []string `json:"move_history"`
	}
	require.NoError(t, json.Unmarshal(state.Raw, &view))
	require.Equal(t, crashMoves[:g.played], view.History)
	return state
}

// check requires that each wallet paid once, that the winner was paid once, and that the books agree.
func (g *crashGame) check(t *testing.T, rpcURL string, target ...string) {
	require.Equal(t, "win", g.checkMoves(t).Result)
	node, err := chain.Dial(rpcURL)
	require.NoError(t, err)
	balances := func(t require.TestingT) {
		for i, want := range []int64{100_016_000, 99_980_000} {
			got, err := chain.Wallet{Client: node, Token: x402.BaseSepolia.Token, Address: g.seats[i].Client.Wallet.Address()}.Balance(g.ctx, chain.Latest)
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
	}
	require.EventuallyWithT(t, func(c *assert.CollectT) { balances(c) }, crashPatience, 20*time.Millisecond)
	// Once nothing is owed, no further payout can follow.
	testbinary.AwaitPaidUp(t, crashPatience, target...)
	balances(t)
}
