// Command peer is what the benchmark's paid joins are measured against: the official x402 SDK's Gin middleware
// on one route, and its facilitator on a second loopback port. It prints the route's address, and ends when its
// input closes. The facilitator's key is in PEER_KEY.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/gin-gonic/gin"
	x402 "github.com/x402-foundation/x402/go/v2"
	x402http "github.com/x402-foundation/x402/go/v2/http"
	x402gin "github.com/x402-foundation/x402/go/v2/http/gin"
	"github.com/x402-foundation/x402/go/v2/mechanisms/evm/exact/facilitator"
	"github.com/x402-foundation/x402/go/v2/mechanisms/evm/exact/server"
)

const (
	network = x402.Network("eip155:84532")
	route   = "/api/matchmaking/join"
	// patience is long enough that no payment fails for being slow.
	patience = 2 * time.Minute
)

// pooled keeps a connection for every caller. Go's default keeps two.
var pooled = &http.Client{Timeout: patience, Transport: &http.Transport{MaxIdleConnsPerHost: 4096}}

func main() {
	rpcURL := flag.String("rpc-url", "", "the node")
	payTo := flag.String("pay-to", "", "the wallet that is paid")
	poll := flag.Duration("poll", 0, "the pause between asking for receipts")
	flag.Parse()
	gin.SetMode(gin.ReleaseMode)

	s, err := newSigner(*rpcURL, os.Getenv("PEER_KEY"), *poll)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(serve(shop("http://"+serve(facilitate(s)), *payTo)))
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func serve(handler http.Handler) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	go func() { log.Fatal(http.Serve(listener, handler)) }()
	return listener.Addr().String()
}

// shop sells an answer that costs nothing to make: it keeps no seats and no books.
func shop(facilitatorURL, payTo string) http.Handler {
	engine := gin.New()
	engine.Use(x402gin.X402Payment(x402gin.Config{
		Routes: x402http.RoutesConfig{"POST " + route: {
			Accepts: x402http.PaymentOptions{{Scheme: "exact", Network: network, PayTo: payTo, Price: "$0.02", MaxTimeoutSeconds: 300}},
		}},
		Facilitator: x402http.NewHTTPFacilitatorClient(&x402http.FacilitatorConfig{URL: facilitatorURL, HTTPClient: pooled}),
		Schemes:     []x402gin.SchemeConfig{{Network: network, Server: server.NewExactEvmScheme()}},
		Timeout:     patience,
	}))
	engine.POST(route, func(c *gin.Context) { c.JSON(http.StatusCreated, gin.H{"status": "matched"}) })
	return engine
}

func facilitate(s *signer) http.Handler {
	f := x402.Newx402Facilitator()
	f.Register([]x402.Network{network}, facilitator.NewExactEvmScheme(s, &facilitator.ExactEvmSchemeConfig{EnableParallelVerifySimulation: true}))
	engine := gin.New()
	engine.GET("/supported", func(c *gin.Context) { c.JSON(http.StatusOK, f.GetSupported()) })
	engine.POST("/verify", handle(f.Verify))
	engine.POST("/settle", handle(f.Settle))
	return engine
}

func handle[T any](step func(ctx context.Context, payment, terms []byte) (T, error)) gin.HandlerFunc {
	return func(c *gin.Context) {
		var in struct{ PaymentPayload, PaymentRequirements json.RawMessage }
		if c.BindJSON(&in) != nil {
			return
		}
		out, err := step(c.Request.Context(), in.PaymentPayload, in.PaymentRequirements)
		if err != nil {
			log.Print(err)
			c.JSON(http.StatusInternalServerError, gin.H{"error": err.Error()})
			return
		}
		c.JSON(http.StatusOK, out)
	}
}
