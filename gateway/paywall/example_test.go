package paywall_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/gin-gonic/gin"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/gateway/paywall"
)

// A Gin app of one's own sells a forecast for a cent.
func ExampleWall_Require() {
	var t exampleTB
	defer t.cleanUp()
	// shop.Open, here on a throwaway database and chain.
	shop := openShop(&t)

	wall := &paywall.Wall{Cashier: shop.Cashier, PublicURL: "https://weather.example"}
	app := gin.New()
	app.Use(paywall.CORS())
	app.POST("/forecast", wall.Require(shop.Counter, decimal.RequireFromString("0.01"), "Tomorrow's weather"), func(c *gin.Context) {
		c.JSON(http.StatusOK, gin.H{"forecast": "rain", "for": paywall.Payer(c)})
	})
	server := httptest.NewServer(app)
	defer server.Close()

	var answer struct{ Forecast, For string }
	buyer := &client.Client{URL: server.URL}
	_, err := buyer.Buy(context.Background(), "/forecast", nil, &answer)
	fmt.Println("with no wallet:", client.Code(err))

	buyer.Wallet = client.NewWallet(shop.node.NewWallet(), decimal.NewFromInt(1))
	if _, err := buyer.Buy(context.Background(), "/forecast", nil, &answer); err != nil {
		panic(err)
	}
	fmt.Println("with one:", answer.Forecast)
	fmt.Println("the handler knew its payer:", answer.For == buyer.Wallet.Address().Hex())
	fmt.Println("millionths in the treasury:", shop.node.Balance(shop.Cashier.PayTo()))
	// Output:
	// with no wallet: payment_required
	// with one: rain
	// the handler knew its payer: true
	// millionths in the treasury: 10000
}
