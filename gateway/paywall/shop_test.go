package paywall_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/gin-gonic/gin"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/shop"
	"github.com/agentarcade/arcade/payments/x402"
)

func TestMain(m *testing.M) {
	gin.SetMode(gin.ReleaseMode)
	testdb.Main(m)
}

// A testShop stands on a throwaway database and chain.
type testShop struct {
	*shop.Shop
	db   *pgxpool.Pool
	node *testchain.Chain
}

func openShop(tb testing.TB) testShop {
	db, node := testdb.New(tb), testchain.New(tb)
	treasury, _ := crypto.GenerateKey()
	opened, err := shop.Open(tb.Context(), shop.Config{
		DatabaseURL: db.Config().ConnString(), Network: x402.BaseSepolia, RPCURLs: []string{node.URL},
		Treasury: treasury, Relayer: node.NewWallet(), Log: slog.New(slog.DiscardHandler),
		Tune: func(p *shop.Policy) {
			p.Relay.MaxGasPrice, p.Relay.PollEvery = big.NewInt(100*params.GWei), 10*time.Millisecond
			p.Payments.Finality, p.Payments.PayoutInterval, p.Payments.FollowEvery = chain.Latest, 50*time.Millisecond, 50*time.Millisecond
			p.Payments.Patience, p.RefundAfter = time.Minute, time.Minute
		},
	})
	require.NoError(tb, err)
	tb.Cleanup(opened.Close)
	return testShop{opened, db, node}
}

func TestAShopSaysWhatItLacks(t *testing.T) {
	key, _ := crypto.GenerateKey()
	cfg := shop.Config{DatabaseURL: "postgres://127.0.0.1:1", Network: x402.BaseSepolia, RPCURLs: []string{"http://127.0.0.1:1"}, Treasury: key}
	_, err := shop.Open(t.Context(), cfg)
	require.ErrorContains(t, err, "a shop needs")
	cfg.Relayer = key
	_, err = shop.Open(t.Context(), cfg)
	require.ErrorContains(t, err, "a key each")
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
