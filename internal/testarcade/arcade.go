// Package testarcade runs whole gateways in a test, on a real database and a real EVM.
package testarcade

import (
	"context"
	"crypto/ecdsa"
	"crypto/rand"
	"log/slog"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/internal/testport"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/ledger/reconcile"
	"github.com/agentarcade/arcade/payments/chain"
)

// An Option changes a gateway's Config before it starts.
type Option func(*server.Config)

// An Arcade is one running gateway. Its methods fail the test.
type Arcade struct {
	*server.Server
	URL    string
	Config server.Config
	// Node is the chain, with its test controls.
	Node *testchain.Chain
	// Stop shuts the gateway down, and may be called twice.
	Stop func()

	tb testing.TB
}

// New starts a gateway on a database and an in-memory chain of its own.
func New(tb testing.TB, options ...Option) *Arcade { return On(tb, testchain.New(tb), options...) }

// On starts a gateway on a database of its own and the given chain.
func On(tb testing.TB, node *testchain.Chain, options ...Option) *Arcade {
	cfg := dev.Defaults(slog.New(slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})))
	// Tests run side by side on one server, which has only so many connections.
	cfg.DatabaseURL, cfg.RPCURLs = testdb.URL(tb)+"&pool_max_conns=8", []string{node.URL}
	cfg.Secret, cfg.Access.OperatorToken = []byte(rand.Text()+rand.Text()), rand.Text()+rand.Text()
	cfg.Treasury, cfg.Relayer = dev.NewKey(), dev.NewKey()
	cfg.Payments.FollowEvery, cfg.Payments.PayoutInterval, cfg.Relay.PollEvery = 50*time.Millisecond, 50*time.Millisecond, 10*time.Millisecond
	cfg.Media.Dir = tb.TempDir()
	node.FundGas(Address(cfg.Relayer))
	return (&Arcade{Config: cfg, Node: node, tb: tb}).Another(options...)
}

// Another starts one more gateway on the same database and chain, as a second replica or after a Stop.
func (a *Arcade) Another(options ...Option) *Arcade {
	a.tb.Helper()
	listener, err := net.Listen("tcp", testport.Address(a.tb))
	require.NoError(a.tb, err)
	b := &Arcade{URL: "http://" + listener.Addr().String(), Config: a.Config, Node: a.Node, tb: a.tb}
	b.Config.PublicURL = b.URL
	for _, option := range options {
		option(&b.Config)
	}
	ctx, cancel := context.WithCancel(context.Background())
	b.Server, err = server.New(ctx, b.Config)
	if err != nil {
		cancel()
		require.NoError(a.tb, err)
	}
	done := make(chan error)
	go func() { done <- b.Serve(ctx, listener) }()
	b.Stop = sync.OnceFunc(func() {
		closeIdleConnections()
		cancel()
		require.NoError(a.tb, <-done)
	})
	a.tb.Cleanup(b.Stop)
	return b
}

// Address returns a key's address.
func Address(key *ecdsa.PrivateKey) common.Address { return crypto.PubkeyToAddress(key.PublicKey) }

// Guest returns a client with no token and no wallet.
func (a *Arcade) Guest() *client.Client { return &client.Client{URL: a.URL, HTTP: httpClient} }

// Agent returns a client that has registered under a name.
func (a *Arcade) Agent(name string) *client.Client {
	a.tb.Helper()
	c := a.Guest()
	_, err := c.Register(a.tb.Context(), name, "")
	require.NoError(a.tb, err)
	return c
}

// Payer returns a client with no token and a wallet of 100 USDC.
func (a *Arcade) Payer() *client.Client { return a.WithWallet(a.Guest(), a.Node.NewWallet()) }

// WithWallet gives a client a wallet, and returns the client.
func (a *Arcade) WithWallet(c *client.Client, key *ecdsa.PrivateKey) *client.Client {
	c.Wallet = client.NewWallet(key, decimal.NewFromInt(100))
	return c
}

// Join takes a seat.
func (a *Arcade) Join(c *client.Client, join client.Join) *client.Seat {
	a.tb.Helper()
	seat, err := c.Join(a.tb.Context(), join)
	require.NoError(a.tb, err)
	return seat
}

// Look returns a seat's state now.
func (a *Arcade) Look(seat *client.Seat) client.State {
	a.tb.Helper()
	state, err := seat.Look(a.tb.Context(), 0)
	require.NoError(a.tb, err)
	return state
}

// Match seats two clients against each other, and returns their seats in the game's order.
func (a *Arcade) Match(one, other *client.Client, join client.Join) (first, second *client.Seat) {
	a.tb.Helper()
	first, second = a.Join(one, join), a.Join(other, join)
	state := a.Look(first)
	require.Equal(a.tb, "matched", state.Status)
	if state.Players[0].ID != state.YourPlayerID {
		return second, first
	}
	return first, second
}

// Eventually waits until check is true. The limit is only there to end a test that has failed.
func (a *Arcade) Eventually(what string, check func() bool) {
	a.tb.Helper()
	for limit := time.Now().Add(time.Minute); !check(); time.Sleep(20 * time.Millisecond) {
		require.True(a.tb, time.Now().Before(limit), "still waiting for: %s", what)
	}
}

// AwaitUSDC waits until a wallet holds exactly this much on chain.
func (a *Arcade) AwaitUSDC(wallet common.Address, usdc string) {
	a.tb.Helper()
	want := uint64(ledger.Millionths(decimal.RequireFromString(usdc)))
	a.Eventually(wallet.Hex()+" to hold "+usdc, func() bool { return a.Node.Balance(wallet) == want })
}

// Books returns the balance sheet once the books have reached the chain's head as it is now.
func (a *Arcade) Books() ledger.Summary {
	a.tb.Helper()
	ctx := a.tb.Context()
	head, err := a.Chain.Block(ctx, chain.Latest)
	require.NoError(a.tb, err)
	a.Eventually("the books to reach the head", func() bool {
		d, err := ledger.ReadDeployment(ctx, a.DB)
		require.NoError(a.tb, err)
		return d.Booked.Number >= head.Number
	})
	books, err := ledger.Summarize(ctx, a.DB)
	require.NoError(a.tb, err)
	return books
}

// Reconcile requires that books and chain agree, and returns the report.
func (a *Arcade) Reconcile() reconcile.Report {
	a.tb.Helper()
	a.Books()
	report, err := reconcile.Run(a.tb.Context(), a.DB, a.Chain, reconcile.Options{Full: true})
	require.NoError(a.tb, err)
	require.Empty(a.tb, report.Differences)
	return report
}
