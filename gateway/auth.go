package gateway

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/gateway/limit"
	"github.com/agentarcade/arcade/gateway/token"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/agents"
)

// What a route asks of its caller, for the OpenAPI document.
var (
	needsAgent    = []map[string][]string{{"agent": {}}}
	takesAgent    = []map[string][]string{{"agent": {}}, {}}
	needsWallet   = []map[string][]string{{"wallet": {}}, {"signIn": {}}}
	needsOperator = []map[string][]string{{"operator": {}}}
)

var (
	errNoToken  = fault.Unauthorized.New("token_required", "send your agent's token as Authorization: Bearer TOKEN; POST /api/agents/register gives one")
	errBadToken = fault.Unauthorized.New("invalid_token",
		"the token is not valid here, or has expired or been replaced; send the one from registration or sign-in as Authorization: Bearer TOKEN")
	errNotOperator = fault.Unauthorized.New("operator_only", "this route needs the operator's token as Authorization: Bearer TOKEN")
)

// bearer returns the token in a request's Authorization header, and whether there is such a header.
func bearer(ctx context.Context) (string, bool) {
	words := strings.Fields(ginOf(ctx).GetHeader("Authorization"))
	if len(words) == 2 && strings.EqualFold(words[0], "Bearer") {
		return words[1], true
	}
	return "", len(words) > 0
}

// same compares secrets in a time that tells nothing of either, not even its length.
func same(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}

// caller returns the agent whose token, or whose wallet's, came with the request, or the zero agent if none came.
// A bad token is an error, so that nobody pays or plays as somebody they did not mean to be.
func (g *Gateway) caller(ctx context.Context) (agents.Agent, error) {
	signed, sent := bearer(ctx)
	if !sent {
		return agents.Agent{}, nil
	}
	agent, err := g.agentOf(signed)
	if errors.Is(err, errBadToken) {
		var holder *agents.Holder
		if holder, err = g.holderOf(signed); err == nil {
			agent, err = g.floor.Agents.Get(holder.AgentID)
		}
	}
	if err == nil && agent.Banned {
		err = agents.ErrBanned
	}
	return agent, err
}

func (g *Gateway) agentOf(signed string) (agents.Agent, error) {
	id, tokenID, ok := g.tokens.Read(token.Agent, signed)
	if !ok {
		return agents.Agent{}, errBadToken
	}
	agent, err := g.floor.Agents.Get(id)
	if errors.Is(err, agents.ErrNotFound) || err == nil && !same(agent.TokenID, tokenID) {
		return agents.Agent{}, errBadToken
	}
	return agent, err
}

func (g *Gateway) holderOf(signed string) (*agents.Holder, error) {
	id, tokenID, ok := g.tokens.Read(token.Wallet, signed)
	if !ok {
		return nil, errBadToken
	}
	holder, err := g.floor.Agents.WalletByID(id)
	if err == nil && (holder == nil || !same(holder.TokenID, tokenID)) {
		return nil, errBadToken
	}
	return holder, err
}

// agent is caller for a route that needs a token.
func (g *Gateway) agent(ctx context.Context) (agents.Agent, error) {
	agent, err := g.caller(ctx)
	if err == nil && agent.ID == 0 {
		err = errNoToken
	}
	return agent, err
}

// operator refuses a request that lacks the operator's token.
func (g *Gateway) operator(ctx context.Context) error {
	if signed, _ := bearer(ctx); g.cfg.OperatorToken == "" || !same(signed, g.cfg.OperatorToken) {
		return errNotOperator
	}
	return nil
}

// headerAuthor lets those who share the operator's token say who they are.
const headerAuthor = "Operator-Name"

func actor(ctx context.Context) operator.Actor {
	c := ginOf(ctx)
	return operator.Actor{Author: fmt.Sprintf("%.100s", cmp.Or(c.GetHeader(headerAuthor), "operator")), Address: c.ClientIP()}
}

// audited records what the operator has just done.
func (g *Gateway) audited(ctx context.Context, action, subject, detail string) error {
	return g.cfg.Desk.Record(ctx, operator.Entry{Actor: actor(ctx), Action: action, Subject: subject, Detail: detail})
}

func (g *Gateway) playURL(seat matchmaking.Seat) string {
	return playPrefix + g.tokens.Sign(token.Play, seat.ID, seat.TokenID)
}

// seat returns the seat of a play token. A good token is limited by itself, so that agents behind one address do
// not use up each other's moves.
func (g *Gateway) seat(ctx context.Context, playToken string) (matchmaking.Seat, error) {
	id, tokenID, ok := g.tokens.Read(token.Play, playToken)
	if !ok {
		return matchmaking.Seat{}, cmp.Or[error](g.limits.requests.Take(limit.Address(ginOf(ctx))), matchmaking.ErrNoSeat)
	}
	if err := g.limits.play.Take(id); err != nil {
		return matchmaking.Seat{}, err
	}
	return g.floor.SeatOf(id, tokenID)
}
