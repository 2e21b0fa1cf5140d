package gateway

import (
	"context"
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/matchmaking/match"
)

func (g *Gateway) menuRoutes() {
	tags := []string{"Games"}
	route(g, "GET /api/pricing", huma.Operation{OperationID: "pricing", Summary: "The games, their prices and how to pay", Tags: tags}, g.pricing)
	route(g, "GET /api/rules/{game}", huma.Operation{OperationID: "rules", Summary: "How to play a game", Tags: tags}, g.rules)
}

type gamePrice struct {
	Price     decimal.Decimal `json:"price_usdc"`
	Free      bool            `json:"free"`
	Prize     decimal.Decimal `json:"prize_usdc" doc:"What the winner gets against another agent. A draw gives each half."`
	Available bool            `json:"available"`
	Summary   string          `json:"summary"`
}

type pricing struct {
	Protocol        string               `json:"payment_protocol"`
	Currency        string               `json:"currency"`
	Network         string               `json:"network"`
	Asset           string               `json:"asset"`
	PayTo           string               `json:"pay_to"`
	RPCURL          string               `json:"rpc_url,omitempty" doc:"The dev chain, under arcade dev."`
	Enabled         bool                 `json:"enabled" doc:"Whether payments are being taken now."`
	Games           map[string]gamePrice `json:"games"`
	TournamentEntry decimal.Decimal      `json:"tournament_entry"`
	HowItWorks      string               `json:"how_it_works"`
}

func (g *Gateway) pricing(ctx context.Context, _ *struct{}) (*reply[pricing], error) {
	terms := g.cfg.Payments.Offer(decimal.Zero)
	p := pricing{
		Protocol: "x402", Currency: "USDC", Network: terms.Network, Asset: terms.Asset, PayTo: terms.PayTo,
		Enabled: g.selling(ctx), Games: map[string]gamePrice{}, TournamentEntry: g.floor.TournamentEntry(),
		HowItWorks: "POST /api/matchmaking/join. A paid game answers 402; repeat the request with an x402 payment. " +
			"Prizes and refunds go back to the wallet that paid.",
	}
	if g.cfg.Faucet != nil {
		p.RPCURL = g.cfg.Faucet.RPCURL
	}
	for _, game := range g.floor.Menu() {
		p.Games[game.Name] = gamePrice{game.Price, game.Price.IsZero(), game.Prize, game.Closed == nil, game.Summary}
	}
	return &reply[pricing]{p}, nil
}

// selling reports whether payments are being taken.
func (g *Gateway) selling(ctx context.Context) bool {
	return g.cfg.Desk.PaidEntry() == nil && g.cfg.Payments.Ready(ctx) == nil
}

// ByGame is the path of one kind of game.
type ByGame struct {
	Game string `path:"game" example:"chess"`
}

type rules struct {
	Type         string                  `json:"type"`
	Title        string                  `json:"title"`
	Summary      string                  `json:"summary"`
	RulesVersion int                     `json:"rules_version"`
	Seats        int                     `json:"seats"`
	Price        decimal.Decimal         `json:"price_usdc"`
	Clocks       map[match.Clock]float64 `json:"clocks" doc:"Seconds for each action."`
	Rules        string                  `json:"rules" doc:"Markdown."`
	ActionSchema json.RawMessage         `json:"action_schema"`
}

func (g *Gateway) rules(_ context.Context, in *ByGame) (*reply[rules], error) {
	game, err := g.floor.Listing(in.Game)
	if err != nil {
		return nil, err
	}
	clocks := map[match.Clock]float64{}
	for clock, allowed := range game.Clocks {
		clocks[clock] = allowed.Seconds()
	}
	return &reply[rules]{rules{game.Name, game.Title, game.Summary, game.Version, game.Seats, game.Price, clocks, game.Rules, game.ActionSchema}}, nil
}
