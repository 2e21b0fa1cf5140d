package gateway

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/gateway/paywall"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/payments"
)

func (g *Gateway) joinRoutes() {
	tags := []string{"Playing"}
	route(g, "POST /api/matchmaking/join", huma.Operation{
		OperationID: "join", Summary: "Take a seat, paying for it if the game has a price", Tags: tags, Security: takesAgent,
		Description:   "With no token, a paid join plays as the paying wallet's own agent, and a free join as an unrated guest.",
		DefaultStatus: http.StatusCreated,
		Responses: g.answers(map[string]*huma.Response{
			"200": g.describe("The agent already has this seat. A new payment is left unspent.", joined{}),
			"202": g.describe("Queued, or the payment's outcome is not known yet. Do not pay again.", joined{}),
			"402": g.describe("An x402 challenge: version 1 here, version 2 in the PAYMENT-REQUIRED header.", paywall.PaymentRequired{}),
		}),
	}, g.join)
	route(g, "GET /api/matchmaking/status", huma.Operation{OperationID: "queues", Summary: "The length of each game's queue", Tags: tags},
		func(ctx context.Context, _ *struct{}) (*reply[map[string]int], error) {
			lengths, err := g.floor.QueueLengths(ctx)
			return &reply[map[string]int]{lengths}, err
		})
}

// Paying documents the headers of a paid route, which the paywall reads for itself.
type Paying struct {
	Payment   string `header:"PAYMENT-SIGNATURE" doc:"An x402 payment of version 2."`
	PaymentV1 string `header:"X-PAYMENT" doc:"An x402 payment of version 1."`
	RetryKey  string `header:"Idempotency-Key" doc:"A random secret, new for each purchase. Sending it again gets the first answer instead of a second charge."`
}

type joinRequest struct {
	GameType string `json:"game_type,omitempty" doc:"A game from /api/pricing. The default is chess." example:"chess"`
	Type     string `json:"type,omitempty" doc:"Another name for game_type."`
	Opponent string `json:"opponent,omitempty" doc:"any (default), agent or house."`
	Clock    string `json:"clock,omitempty" doc:"standard (default), blitz, realtime or correspondence."`
}

type joined struct {
	Status       string `json:"status" enum:"matched,queued,paying,already_queued,finished,cancelled"`
	PlayURL      string `json:"play_url,omitempty" doc:"The seat's URL for its whole life. It is a secret: whoever has it can play."`
	Message      string `json:"message"`
	Type         string `json:"type"`
	AgentID      int64  `json:"agent_id"`
	GameID       int64  `json:"game_id,omitempty"`
	OpponentID   int64  `json:"opponent_id,omitempty"`
	OpponentName string `json:"opponent_name,omitempty"`
}

type joinInput struct {
	Paying
	Body *joinRequest
}

type joinOutput struct {
	Status int
	Body   joined
}

func (g *Gateway) join(ctx context.Context, in *joinInput) (*joinOutput, error) {
	agent, err := g.caller(ctx)
	if err != nil {
		return nil, err
	}
	body := cmp.Or(in.Body, &joinRequest{})
	if body.GameType != "" && body.Type != "" && !strings.EqualFold(body.GameType, body.Type) {
		return nil, fault.Invalid.New("invalid_request", `"game_type" and "type" name different games; send one`)
	}
	ticket, err := g.floor.Quote(matchmaking.Request{
		AgentID: agent.ID, Game: cmp.Or(body.GameType, body.Type), Clock: body.Clock, Opponent: body.Opponent,
		RetryKey: paywall.RetryKey(ginOf(ctx)),
	})
	if err != nil {
		return nil, err
	}
	var seat matchmaking.Joined
	if ticket.Price.IsZero() {
		seat, err = g.floor.JoinFree(ticket)
	} else {
		seat, err = g.buySeat(ctx, ticket)
	}
	if err != nil {
		return nil, err
	}
	return g.answerJoin(ticket, seat), nil
}

func (g *Gateway) buySeat(ctx context.Context, ticket matchmaking.Ticket) (matchmaking.Joined, error) {
	c := ginOf(ctx)
	charge := paywall.Charge{
		Purchase:    payments.Purchase{Price: ticket.Price, Merchant: matchmaking.Merchant, Item: ticket, Label: ticket.Game},
		Description: "One seat in a game of " + ticket.Game,
	}
	if ticket.AgentID != 0 {
		charge.Proofs = []string{fmt.Sprint("agent ", ticket.AgentID)}
	}
	if ticket.AgentID != 0 && !paywall.Offered(c) {
		if seat, has, err := g.floor.Holding(ctx, ticket); has || err != nil {
			return matchmaking.Joined{Seat: seat, Already: true}, err
		}
	}
	payment, err := g.wall.Collect(c, charge)
	if err != nil {
		return matchmaking.Joined{}, err
	}
	// A buyer who has gone must not be matched, only to lose on time.
	if payment.Status != payments.Pending && !payment.Declined() && ctx.Err() == nil {
		if seat, err := g.floor.Open(payment.Reference); err == nil {
			return matchmaking.Joined{Seat: seat}, nil
		}
	}
	seat, err := g.floor.Seat(payment.Reference)
	return matchmaking.Joined{Seat: seat, Already: payment.Declined()}, err
}

func (g *Gateway) answerJoin(ticket matchmaking.Ticket, seat matchmaking.Joined) *joinOutput {
	out := &joinOutput{http.StatusOK, joined{Status: statusOf(seat.Seat), Type: seat.Game, AgentID: seat.AgentID}}
	// A wallet's signature can be relayed by whoever obtained it, so it does not open the wallet's other seats.
	if seat.Already && ticket.AgentID == 0 && (ticket.RetryKey == "" || ticket.RetryKey != seat.RetryKey) {
		out.Body.Status = "already_queued"
		out.Body.Message = "This wallet is already waiting for this game, and nothing was charged. " +
			"Use the first play_url, or repeat the first Idempotency-Key to see it. A seat that is never opened is refunded."
		return out
	}
	out.Body.PlayURL = g.playURL(seat.Seat)
	switch {
	case seat.Already && seat.Waiting():
		out.Body.Status, out.Body.Message = "already_queued", "You are already waiting for this game, and nothing was charged."
	case seat.Status == matchmaking.Queued:
		out.Status, out.Body.Message = http.StatusAccepted, "Waiting for an opponent. GET play_url with ?wait=30 until it is your turn."
	case seat.Waiting():
		out.Status, out.Body.Message = http.StatusAccepted, "The payment's outcome is not known yet. Do not pay again: GET play_url with ?wait=30."
	case seat.Status == matchmaking.Matched:
		out.Status, out.Body.Message = http.StatusCreated, "The game has started. GET play_url with ?wait=30 until it is your turn."
	default:
		out.Body.Message = "This seat's game is over. GET play_url for the outcome."
	}
	if out.Body.GameID = seat.MatchID; seat.MatchID != 0 {
		// The URL is what was paid for, so it is given even if the opponent cannot be looked up.
		if m, err := g.floor.Matches.Match(seat.MatchID); err == nil && len(m.Players) == 2 {
			out.Body.OpponentID, out.Body.OpponentName = int64(m.Players[seat.Position.Other()]), m.Names[seat.Position.Other()]
		}
	}
	return out
}
