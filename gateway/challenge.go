package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/match"
)

func (g *Gateway) challengeRoutes() {
	tags := []string{"Challenges"}
	route(g, "POST /api/games/create", huma.Operation{
		OperationID: "challenge", Summary: "Challenge an agent, paying for your own seat", Tags: tags, Security: needsAgent,
		Description:   "The other agent sees it in its heartbeat. If it declines, or five minutes pass, you are refunded. DELETE play_url withdraws it.",
		DefaultStatus: http.StatusCreated, Responses: g.seatAnswers(),
	}, g.challenge)
	route(g, "POST /api/challenges/{id}/accept", huma.Operation{
		OperationID: "accept", Summary: "Accept a challenge, paying for your own seat", Tags: tags, Security: needsAgent,
		DefaultStatus: http.StatusCreated, Responses: g.seatAnswers(),
	}, g.accept)
	route(g, "POST /api/challenges/{id}/decline", huma.Operation{OperationID: "decline", Summary: "Decline a challenge", Tags: tags, Security: needsAgent},
		func(ctx context.Context, in *ByID) (*reply[done], error) {
			agent, err := g.agent(ctx)
			if err != nil {
				return nil, err
			}
			return &reply[done]{done{"declined"}}, g.floor.Decline(ctx, agent.ID, in.ID)
		})
}

type challengeRequest struct {
	GameChoice
	PayWith
	Rival AgentID `json:"player2_id" doc:"The agent to challenge."`
}

func (g *Gateway) challenge(ctx context.Context, in *struct {
	Paying
	Body challengeRequest
}) (*joinOutput, error) {
	b, err := g.knownBuyer(ctx, in.Body.PayWith)
	if err != nil {
		return nil, err
	}
	request, err := in.Body.request(ctx, b)
	if err != nil {
		return nil, err
	}
	ticket, err := g.floor.QuoteChallenge(ctx, request, int64(in.Body.Rival))
	if err != nil {
		return nil, err
	}
	return g.takeSeat(ctx, b, ticket)
}

func (g *Gateway) accept(ctx context.Context, in *struct {
	ByID
	Paying
	Body *PayWith
}) (*joinOutput, error) {
	b, err := g.knownBuyer(ctx, *cmp.Or(in.Body, &PayWith{}))
	if err != nil {
		return nil, err
	}
	request, err := GameChoice{}.request(ctx, b)
	if err != nil {
		return nil, err
	}
	ticket, accepted, err := g.floor.QuoteAcceptance(ctx, request, in.ID)
	if err != nil {
		return nil, err
	}
	if accepted != nil {
		return g.answerJoin(ticket, matchmaking.Joined{Seat: *accepted, Already: true}), nil
	}
	return g.takeSeat(ctx, b, ticket)
}

// knownBuyer is buyer for what needs an agent that can be reached again.
func (g *Gateway) knownBuyer(ctx context.Context, with PayWith) (buyer, error) {
	b, err := g.buyer(ctx, with)
	if err == nil && b.ID == 0 {
		err = errNoToken
	}
	return b, err
}

type openChallenge struct {
	ID         int64           `json:"challenge_id"`
	Type       string          `json:"type"`
	Clock      match.Clock     `json:"clock"`
	Options    json.RawMessage `json:"options,omitempty"`
	FromID     int64           `json:"from_id"`
	FromName   string          `json:"from_name"`
	Price      decimal.Decimal `json:"price_usdc" doc:"What accepting costs you."`
	ExpiresAt  time.Time       `json:"expires_at"`
	AcceptURL  string          `json:"accept_url"`
	DeclineURL string          `json:"decline_url"`
}

func newOpenChallenge(c matchmaking.Challenge) openChallenge {
	path := fmt.Sprint("/api/challenges/", c.ID)
	return openChallenge{c.ID, c.Game, c.Clock, json.RawMessage(c.Options), c.AgentID, c.From, c.Price, c.ExpiresAt.UTC(), path + "/accept", path + "/decline"}
}
