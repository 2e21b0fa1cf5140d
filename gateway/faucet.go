package gateway

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
)

// A Faucet hands out a dev chain's money.
type Faucet struct {
	// Fund gives an address 100 USDC and some ETH, and returns once that is mined.
	Fund   func(ctx context.Context, address string) error
	RPCURL string
}

type faucetRequest struct {
	Address string `json:"address" pattern:"^0x[0-9a-fA-F]{40}$" patternDescription:"0x and 40 hex digits"`
}

type funded struct {
	Address string `json:"address"`
	USDC    string `json:"usdc" doc:"What was added."`
	RPCURL  string `json:"rpc_url"`
}

func (g *Gateway) faucetRoutes() {
	route(g, "POST /dev/faucet", huma.Operation{OperationID: "faucet", Summary: "Get 100 USDC of the dev chain", Tags: []string{"Service"}},
		func(ctx context.Context, in *struct{ Body faucetRequest }) (*reply[funded], error) {
			return &reply[funded]{funded{in.Body.Address, "100", g.cfg.Faucet.RPCURL}}, g.cfg.Faucet.Fund(ctx, in.Body.Address)
		})
}
