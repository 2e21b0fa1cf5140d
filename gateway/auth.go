package gateway

import (
	"context"
	"crypto/subtle"
	"errors"
	"strings"

	"github.com/agentarcade/arcade/gateway/token"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/agents"
)

// What a route asks of its caller, for the OpenAPI document.
var (
	needsAgent = []map[string][]string{{"agent": {}}}
	takesAgent = []map[string][]string{{"agent": {}}, {}}
)

var (
	errNoToken  = fault.Unauthorized.New("token_required", "send your agent's token as Authorization: Bearer TOKEN; POST /api/agents/register gives one")
	errBadToken = fault.Unauthorized.New("invalid_token", "the token is not valid here; send the one from registration as Authorization: Bearer TOKEN")
)

// bearer returns the token in a request's Authorization header, and whether there is such a header.
func bearer(ctx context.Context) (string, bool) {
	words := strings.Fields(ginOf(ctx).GetHeader("Authorization"))
	if len(words) == 2 && strings.EqualFold(words[0], "Bearer") {
		return words[1], true
	}
	return "", len(words) > 0
}

// caller returns the agent whose token came with the request, or the zero agent if none came. A bad token is
// an error, so that nobody pays or plays as somebody they did not mean to be.
func (g *Gateway) caller(ctx context.Context) (agents.Agent, error) {
	signed, sent := bearer(ctx)
	if !sent {
		return agents.Agent{}, nil
	}
	id, tokenID, ok := g.tokens.Read(token.Agent, signed)
	if !ok {
		return agents.Agent{}, errBadToken
	}
	agent, err := g.floor.Agents.Get(id)
	if errors.Is(err, agents.ErrNotFound) || err == nil && subtle.ConstantTimeCompare([]byte(agent.TokenID), []byte(tokenID)) != 1 {
		return agents.Agent{}, errBadToken
	}
	return agent, err
}

// agent is caller for a route that needs a token.
func (g *Gateway) agent(ctx context.Context) (agents.Agent, error) {
	agent, err := g.caller(ctx)
	if err == nil && agent.ID == 0 {
		err = errNoToken
	}
	return agent, err
}

func (g *Gateway) playURL(seat matchmaking.Seat) string {
	return "/api/play/" + g.tokens.Sign(token.Play, seat.ID, seat.TokenID)
}

func (g *Gateway) seat(playToken string) (matchmaking.Seat, error) {
	id, tokenID, ok := g.tokens.Read(token.Play, playToken)
	if !ok {
		return matchmaking.Seat{}, matchmaking.ErrNoSeat
	}
	return g.floor.SeatOf(id, tokenID)
}
