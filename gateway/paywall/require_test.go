package paywall_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/rand"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/gin-gonic/gin"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/gateway/paywall"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/x402"
)

func TestRequire(t *testing.T) {
	shop, cent := openShop(t), decimal.New(1, -2)
	wall := &paywall.Wall{Cashier: shop.Cashier, PublicURL: "https://shop.example/"}
	var served atomic.Int64
	goods := func(c *gin.Context) {
		served.Add(1)
		c.String(http.StatusOK, "the goods")
		c.Writer.Flush()
	}
	app, paid := gin.New(), wall.Require(shop.Counter, cent, "Goods")
	app.Use(gin.RecoveryWithWriter(io.Discard), paywall.CORS())
	app.Any("/cheap/goods", paid, goods)
	app.GET("/dear/goods", wall.Require(shop.Counter, decimal.NewFromInt(5), "Better goods"), goods)
	app.GET("/fails", paid, func(c *gin.Context) { c.Status(http.StatusBadGateway) })
	app.GET("/refuses", paid, func(c *gin.Context) { c.AbortWithStatus(http.StatusNotFound) })
	app.GET("/panics", paid, func(*gin.Context) { panic("out of goods") })

	// sign returns a new wallet, and its payment of a cent.
	sign := func(t *testing.T) (*ecdsa.PrivateKey, string) {
		key := shop.node.NewWallet()
		payment, err := client.NewWallet(key, cent).Pay(x402.Challenge{Version: 2, Accepts: []x402.Offer{shop.Cashier.Offer(cent)}})
		require.NoError(t, err)
		return key, x402.EncodeHeader(payment)
	}
	send := func(ctx context.Context, method, path, payment, retryKey string) *httptest.ResponseRecorder {
		req, answer := httptest.NewRequestWithContext(ctx, method, path, nil), httptest.NewRecorder()
		req.Header.Set(x402.HeaderPayment, payment)
		req.Header.Set(paywall.HeaderRetryKey, retryKey)
		app.ServeHTTP(answer, req)
		return answer
	}
	eventually := func(t *testing.T, check func() bool) { require.Eventually(t, check, time.Minute, 20*time.Millisecond) }
	holds := func(t *testing.T, key *ecdsa.PrivateKey, millionths uint64) {
		eventually(t, func() bool { return shop.node.Balance(crypto.PubkeyToAddress(key.PublicKey)) == millionths })
	}
	// abandon leaves a payment settled and unserved, as when its buyer is told that the outcome is unknown.
	abandon := func(t *testing.T, key *ecdsa.PrivateKey, payment, retryKey string) {
		shop.node.Dev.Hold()
		defer shop.node.Dev.Release()
		ctx, hangUp := context.WithCancel(t.Context())
		defer hangUp()
		answered := make(chan *httptest.ResponseRecorder, 1)
		go func() { answered <- send(ctx, "GET", "/cheap/goods", payment, retryKey) }()
		eventually(t, func() (claimed bool) {
			_ = shop.db.QueryRow(ctx, `SELECT true FROM payments WHERE payer = $1`, crypto.PubkeyToAddress(key.PublicKey).Hex()).Scan(&claimed)
			return claimed
		})
		hangUp()
		answer := <-answered
		require.Equal(t, http.StatusAccepted, answer.Code)
		require.Contains(t, answer.Body.String(), `"paying"`)
		shop.node.Dev.Release()
		holds(t, key, 99_990_000)
	}

	t.Run("HEAD, %2F and Flush give nothing away", func(t *testing.T) {
		for _, method := range []string{"GET", "HEAD", "POST", "PUT"} {
			for _, path := range []string{"/cheap/goods", "/cheap%2Fgoods", "/cheap/%67oods"} {
				answer := send(t.Context(), method, path, "", "")
				assert.Equal(t, http.StatusPaymentRequired, answer.Code)
				assert.Contains(t, answer.Body.String(), `"resource":"https://shop.example`+path)
			}
		}
		assert.Equal(t, http.StatusNoContent, send(t.Context(), "OPTIONS", "/cheap/goods", "", "").Code)
		assert.Zero(t, served.Swap(0))
	})
	t.Run("one header sent 20 times at once runs the handler once, even with its key", func(t *testing.T) {
		key, payment := sign(t)
		retryKey := rand.Text()
		var wg sync.WaitGroup
		for range 20 {
			wg.Go(func() {
				assert.Contains(t, []int{200, 409}, send(t.Context(), "GET", "/cheap/goods", payment, retryKey).Code)
			})
		}
		wg.Wait()
		assert.EqualValues(t, 1, served.Swap(0))
		holds(t, key, 99_990_000)
	})
	for path, status := range map[string]int{"/fails": 502, "/refuses": 404, "/panics": 500} {
		t.Run("a handler that "+path[1:]+" is refunded", func(t *testing.T) {
			key, payment := sign(t)
			retryKey := rand.Text()
			assert.Equal(t, status, send(t.Context(), "GET", path, payment, retryKey).Code)
			holds(t, key, 100_000_000)
			assert.Equal(t, http.StatusConflict, send(t.Context(), "GET", "/cheap/goods", payment, retryKey).Code)
			assert.Zero(t, served.Swap(0))
		})
	}
	t.Run("a buyer who comes back is served what was paid for, and nothing dearer", func(t *testing.T) {
		key, payment := sign(t)
		retryKey := rand.Text()
		abandon(t, key, payment, retryKey)
		assert.Equal(t, http.StatusConflict, send(t.Context(), "GET", "/cheap/goods", payment, rand.Text()).Code)
		dear := send(t.Context(), "GET", "/dear/goods", payment, retryKey)
		assert.Equal(t, http.StatusConflict, dear.Code)
		assert.Empty(t, dear.Header().Get(x402.HeaderReceipt))
		assert.Zero(t, served.Load())
		assert.Equal(t, "the goods", send(t.Context(), "GET", "/cheap/goods", payment, retryKey).Body.String())
	})
	t.Run("a buyer who never comes back is refunded", func(t *testing.T) {
		key, payment := sign(t)
		abandon(t, key, payment, "")
		eventually(t, func() bool {
			aged, err := shop.db.Exec(t.Context(), `UPDATE counter_sales SET expires_at = now()`)
			return err == nil && aged.RowsAffected() == 1
		})
		holds(t, key, 100_000_000)
	})

	books, err := shop.Books.Summary(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "0.02", books.Fees.String(), "two answers were given")
	owner := shop.node.NewWallet()
	_, err = shop.Books.Withdraw(t.Context(), ledger.Withdrawal{
		Wallet: crypto.PubkeyToAddress(owner.PublicKey).Hex(), Note: ledger.Note{Author: "owner", Memo: "takings"},
	})
	require.NoError(t, err)
	holds(t, owner, 100_020_000)
}

func TestRequireRefusesAPriceThatCannotBePaid(t *testing.T) {
	for _, price := range []string{"0", "-0.01", "0.0000001"} {
		assert.Panics(t, func() { new(paywall.Wall).Require(nil, decimal.RequireFromString(price), "") }, price)
	}
}

func TestAShortRetryKeyCountsOnlyFromItsAddress(t *testing.T) {
	from := func(address, key string) string {
		c, _ := gin.CreateTestContext(httptest.NewRecorder())
		c.Request = httptest.NewRequest(http.MethodGet, "/", nil)
		c.Request.RemoteAddr = address
		c.Request.Header.Set(paywall.HeaderRetryKey, key)
		return paywall.RetryKey(c)
	}
	assert.Equal(t, from("127.0.0.1:1", "retry-1"), from("127.0.0.1:2", "retry-1"))
	assert.NotEqual(t, from("127.0.0.1:1", "retry-1"), from("127.0.0.2:1", "retry-1"))
	assert.Equal(t, from("127.0.0.1:1", "sixteen-letters!"), from("127.0.0.2:1", "sixteen-letters!"))
}
