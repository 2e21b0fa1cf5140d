package gateway

import (
	"context"
	"errors"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// playPrefix begins every play URL.
const playPrefix = "/api/play/"

func (g *Gateway) playRoutes() {
	tags := []string{"Playing"}
	state := func() map[string]*huma.Response {
		answer := g.describe("The seat's state. Once it is matched, the game's own fields stand beside these.", seatPart{}, waitingPart{})
		matched := g.describe("", MatchPart{}, games.Common{}).Content[jsonType].Schema
		answer.Content[jsonType].Schema.AnyOf = []*huma.Schema{matched, {Description: "Not matched."}}
		return g.answers(map[string]*huma.Response{"200": answer})
	}
	route(g, "GET /api/play/{token}", huma.Operation{
		OperationID: "look", Summary: "Read your seat, or wait for your turn", Tags: tags, Responses: state(),
	}, g.look)
	route(g, "POST /api/play/{token}", huma.Operation{
		OperationID: "act", Summary: "Act, and optionally wait for your next turn", Tags: tags, Responses: state(),
		Description:      `The body is the game's action or {"resign": true}, with optional "turn" and "reasoning". A refused action is 422, or 409 out of turn, and changes nothing.`,
		SkipValidateBody: true,
	}, g.act)
	g.api.OpenAPI().Paths["/api/play/{token}"].Post.RequestBody.Content[jsonType].Schema = &huma.Schema{Type: huma.TypeObject}
	route(g, "DELETE /api/play/{token}", huma.Operation{
		OperationID: "leave", Summary: "Leave the queue, with a full refund", Tags: tags, Responses: state(),
	}, g.leave)
}

// AtSeat is the path of a play URL.
type AtSeat struct {
	Token string `path:"token" doc:"The last part of play_url."`
}

func (g *Gateway) look(ctx context.Context, in *struct {
	AtSeat
	Wait
}) (*rawReply, error) {
	seat, err := g.seat(ctx, in.Token)
	if err != nil {
		return nil, err
	}
	ctx, wait, release := g.hold(ctx, in.Wait)
	defer release()
	state, err := g.floor.Look(ctx, seat, wait)
	if err != nil {
		return nil, err
	}
	return jsonReply(seatState(state, false))
}

type actInput struct {
	AtSeat
	Wait
	RawBody []byte `contentType:"application/json"`
}

func (g *Gateway) act(ctx context.Context, in *actInput) (*rawReply, error) {
	seat, err := g.seat(ctx, in.Token)
	if err != nil {
		return nil, err
	}
	action, err := match.ParseAction(withoutBOM(in.RawBody))
	if err != nil {
		return nil, g.refused(ctx, err)
	}
	held, wait, release := g.hold(ctx, in.Wait)
	defer release()
	state, err := g.floor.Play(held, seat, action, wait)
	if err != nil {
		return nil, g.refused(ctx, err)
	}
	return jsonReply(seatState(state, true))
}

// refused marks an action as not applied, unless the failure was ours and leaves that unknown.
func (g *Gateway) refused(ctx context.Context, err error) error {
	answer := problem.For(ginOf(ctx), g.cfg.Log, err)
	if p, ok := errors.AsType[*problem.Problem](answer); ok && p.Status < 500 {
		p.Valid = new(false)
	}
	return answer
}

func (g *Gateway) leave(ctx context.Context, in *AtSeat) (*rawReply, error) {
	seat, err := g.seat(ctx, in.Token)
	if err == nil {
		seat, err = g.floor.Leave(ctx, seat.ID)
	}
	if err != nil {
		return nil, err
	}
	return jsonReply(seatState(g.floor.Unmatched(seat), false))
}
