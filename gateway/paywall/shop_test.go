package paywall_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/big"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/gin-gonic/gin"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/counter"
	"github.com/agentarcade/arcade/payments/relay"
	"github.com/agentarcade/arcade/payments/sale"
	"github.com/agentarcade/arcade/payments/x402"
)

func TestMain(m *testing.M) {
	gin.SetMode(gin.ReleaseMode)
	testdb.Main(m)
}

// A shop is all that a paywall needs behind it, with no arcade.
type shop struct {
	cashier *payments.Service
	till    *counter.Counter
	db      *pgxpool.Pool
	node    *testchain.Chain
}

func openShop(tb testing.TB) shop {
	db, node, log := testdb.New(tb), testchain.New(tb), slog.New(slog.DiscardHandler)
	ctx, stop := context.WithCancel(context.Background())
	var background sync.WaitGroup
	tb.Cleanup(func() { stop(); background.Wait() })

	treasury, _ := crypto.GenerateKey()
	gas, policy := relay.DefaultPolicy(), payments.DefaultPolicy()
	gas.MaxGasPrice, gas.PollEvery = big.NewInt(100*params.GWei), 10*time.Millisecond
	policy.Finality, policy.PayoutInterval, policy.FollowEvery, policy.Patience = chain.Latest, 50*time.Millisecond, 50*time.Millisecond, time.Minute

	rpc, err := chain.Dial(node.URL)
	require.NoError(tb, err)
	relayer, err := relay.New(ctx, relay.Config{DB: db, Log: log, Chain: rpc, Network: x402.BaseSepolia, Key: node.NewWallet(), Policy: gas})
	require.NoError(tb, err)
	hub, till := notify.NewHub(db, log), counter.New(db, time.Minute)
	cashier, err := payments.New(ctx, payments.Config{
		DB: db, Hub: hub, Log: log, Chain: rpc, Network: x402.BaseSepolia, Treasury: treasury, Settler: relayer,
		Merchants: map[string]sale.Merchant{counter.Name: till}, Policy: policy,
	})
	require.NoError(tb, err)
	background.Go(func() { hub.Run(ctx) })
	background.Go(func() { cashier.Run(ctx) })
	background.Go(func() { till.Run(ctx, log) })
	return shop{cashier, till, db, node}
}

// exampleTB lets an example, which has no testing.T, use the test database and chain.
type exampleTB struct {
	testing.TB
	cleanups []func()
}

func (*exampleTB) Helper()                           {}
func (*exampleTB) Name() string                      { return "example" }
func (*exampleTB) Context() context.Context          { return context.Background() }
func (*exampleTB) Errorf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
func (e *exampleTB) Cleanup(f func())                { e.cleanups = append(e.cleanups, f) }

func (e *exampleTB) cleanUp() {
	for _, f := range slices.Backward(e.cleanups) {
		f()
	}
}
