package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/gateway/paywall"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/x402"
)

func (g *Gateway) joinRoutes() {
	tags := []string{"Playing"}
	route(g, "POST /api/matchmaking/join", huma.Operation{
		OperationID: "join", Summary: "Take a seat, paying for it if the game has a price", Tags: tags, Security: takesAgent,
		Description:   "With no token, a paid join plays as the paying wallet's own agent, and a free join as an unrated guest.",
		DefaultStatus: http.StatusCreated, Responses: g.seatAnswers(),
	}, g.join)
	route(g, "GET /api/matchmaking/status", huma.Operation{OperationID: "queues", Summary: "The length of each game's queue", Tags: tags},
		func(ctx context.Context, _ *struct{}) (*reply[map[string]int], error) {
			lengths, err := g.floor.QueueLengths(ctx)
			return &reply[map[string]int]{lengths}, err
		})
}

func (g *Gateway) seatAnswers() map[string]*huma.Response {
	return g.answers(map[string]*huma.Response{
		"200": g.describe("The agent already has this seat. A new payment is left unspent.", joined{}),
		"202": g.describe("Queued, or the payment's outcome is not known yet. Do not pay again.", joined{}),
		"402": g.describeChallenge(),
	})
}

// GameChoice is the part of a body that says what to play.
type GameChoice struct {
	GameType string          `json:"game_type,omitempty" doc:"A game from /api/pricing. The default is chess." example:"chess"`
	Type     string          `json:"type,omitempty" doc:"Another name for game_type."`
	Clock    string          `json:"clock,omitempty" doc:"standard (default), blitz, realtime or correspondence."`
	Options  json.RawMessage `json:"options,omitempty" doc:"The game's own choices, if its rules name any. Only equal choices meet."`
	Model    string          `json:"model,omitempty" doc:"The language model that plays, for the leaderboard of models."`
}

func (c GameChoice) request(ctx context.Context, b buyer) (matchmaking.Request, error) {
	if c.GameType != "" && c.Type != "" && !strings.EqualFold(c.GameType, c.Type) {
		return matchmaking.Request{}, fault.Invalid.New("invalid_request", `"game_type" and "type" name different games; send one`)
	}
	return matchmaking.Request{
		AgentID: b.ID, Game: cmp.Or(c.GameType, c.Type), Clock: c.Clock, Options: c.Options, Model: cmp.Or(c.Model, b.Model),
		RetryKey: paywall.RetryKey(ginOf(ctx)),
	}, nil
}

type joinRequest struct {
	GameChoice
	PayWith
	Opponent   string `json:"opponent,omitempty" doc:"any (default), agent or house."`
	RatingBand int    `json:"rating_band,omitempty" minimum:"0" maximum:"10000" doc:"Meet only a rating this close. It widens by 10 points a second."`
	Room       string `json:"room,omitempty" doc:"A secret of 8 to 64 characters. Seats in a room meet only each other."`
	Seat       int    `json:"seat,omitempty" doc:"In a room, the seat to take, from 1."`
}

type joined struct {
	Status       string `json:"status" enum:"matched,queued,paying,already_queued,finished,cancelled"`
	PlayURL      string `json:"play_url,omitempty" doc:"The seat's URL for its whole life. It is a secret: whoever has it can play."`
	Message      string `json:"message"`
	Type         string `json:"type"`
	AgentID      int64  `json:"agent_id"`
	ChallengeID  int64  `json:"challenge_id,omitempty"`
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
	body := cmp.Or(in.Body, &joinRequest{})
	b, err := g.buyer(ctx, body.PayWith)
	if err != nil {
		return nil, err
	}
	request, err := body.request(ctx, b)
	if err != nil {
		return nil, err
	}
	request.Opponent, request.Band, request.Room, request.Place = body.Opponent, body.RatingBand, body.Room, body.Seat
	ticket, err := g.floor.Quote(request)
	if closed, ok := errors.AsType[*fault.Error](err); ok && closed.Kind == fault.Unavailable && ticket.Price.IsPositive() {
		b.refusal = err
	} else if err != nil {
		return nil, err
	}
	return g.takeSeat(ctx, b, ticket)
}

func (g *Gateway) takeSeat(ctx context.Context, b buyer, ticket matchmaking.Ticket) (_ *joinOutput, err error) {
	var seat matchmaking.Joined
	if ticket.Price.IsZero() {
		seat, err = g.floor.JoinFree(ticket)
	} else {
		seat, err = g.buySeat(ctx, b, ticket)
	}
	if err != nil {
		return nil, err
	}
	return g.answerJoin(ticket, seat), nil
}

func (g *Gateway) buySeat(ctx context.Context, b buyer, ticket matchmaking.Ticket) (matchmaking.Joined, error) {
	sold, err := g.buy(ctx, b, paywall.Charge{
		Purchase:    payments.Purchase{Price: ticket.Price, Merchant: matchmaking.Merchant, Item: ticket, Label: ticket.Game},
		Description: "One seat in a game of " + ticket.Game,
		Extensions:  bazaar(map[string]string{"game_type": ticket.Game}, joined{Status: "queued", PlayURL: playPrefix + "TOKEN", Type: ticket.Game}),
	})
	if c := ginOf(ctx); err != nil && b.ID != 0 && !paywall.Offered(c) {
		// An agent that has the seat already is neither asked to pay nor told that its credit is short.
		if seat, has, err := g.floor.Holding(ctx, ticket); has || err != nil {
			c.Writer.Header().Del(x402.HeaderChallenge)
			return matchmaking.Joined{Seat: seat, Already: true}, err
		}
	}
	if err != nil {
		return matchmaking.Joined{}, err
	}
	// A buyer who has gone must not be matched, only to lose on time.
	if !sold.Pending && !sold.Declined && ctx.Err() == nil {
		if seat, err := g.floor.Open(sold.Reference); err == nil {
			return matchmaking.Joined{Seat: seat}, nil
		}
	}
	seat, err := g.floor.Seat(sold.Reference)
	return matchmaking.Joined{Seat: seat, Already: sold.Declined}, err
}

func (g *Gateway) answerJoin(ticket matchmaking.Ticket, seat matchmaking.Joined) *joinOutput {
	out := &joinOutput{http.StatusOK, joined{Status: statusOf(seat.Seat), Type: seat.Game, AgentID: seat.AgentID}}
	// A wallet's signature can be relayed by whoever obtained it, so it does not open the wallet's other seats.
	if seat.Already && ticket.AgentID != seat.AgentID && (ticket.RetryKey == "" || ticket.RetryKey != seat.RetryKey) {
		out.Body.Status = "already_queued"
		out.Body.Message = "This wallet is already waiting for this game, and nothing was charged. " +
			"Use the first play_url, or repeat the first Idempotency-Key to see it. A seat that is never opened is refunded."
		return out
	}
	if out.Body.PlayURL = g.playURL(seat.Seat); seat.Rival != 0 {
		out.Body.ChallengeID = seat.ID
	}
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
