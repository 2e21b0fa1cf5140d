package gateway

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/gateway/paywall"
	"github.com/agentarcade/arcade/gateway/token"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/payments/siwx"
	"github.com/agentarcade/arcade/payments/x402"
)

// walletTokenLife is short because the token can spend credit, and the wallet can always sign in again.
const walletTokenLife = 24 * time.Hour

// walletRoute adds a route for a wallet that has signed in.
func walletRoute[In, Out any](g *Gateway, pattern string, op huma.Operation, handle func(context.Context, *agents.Holder, *In) (Out, error)) {
	op.Tags, op.Security = []string{"Wallets"}, needsWallet
	op.Responses = g.answers(map[string]*huma.Response{"402": g.describe("The PAYMENT-REQUIRED header asks for a sign-in.", paywall.PaymentRequired{})})
	route(g, pattern, op, func(ctx context.Context, in *In) (*reply[Out], error) {
		holder, err := g.wallet(ctx)
		if err != nil {
			return nil, err
		}
		out, err := handle(ctx, holder, in)
		return &reply[Out]{out}, err
	})
}

func (g *Gateway) signInRoutes() {
	walletRoute(g, "POST /api/wallet/sign-in", huma.Operation{
		OperationID: "signIn", Summary: "Sign in with a wallet, for a token of 24 hours", DefaultStatus: http.StatusOK,
	}, g.signIn)
	walletRoute(g, "POST /api/wallet/sign-out", huma.Operation{OperationID: "signOut", Summary: "End all of the wallet's tokens"},
		func(ctx context.Context, w *agents.Holder, _ *struct{}) (done, error) {
			return done{"signed_out"}, g.floor.Agents.SignOut(ctx, w.Address)
		})
	walletRoute(g, "PUT /api/wallet/agent", huma.Operation{OperationID: "link", Summary: "Play as a registered agent from now on"}, g.link)
	walletRoute(g, "DELETE /api/wallet/agent", huma.Operation{OperationID: "unlink", Summary: "Play as the wallet's own agent again"},
		func(ctx context.Context, w *agents.Holder, _ *struct{}) (done, error) {
			return done{"unlinked"}, g.floor.Agents.Unlink(ctx, w.Address)
		})
}

// wallet returns the wallet whose token or sign-in came with the request. Otherwise its error asks for a sign-in.
func (g *Gateway) wallet(ctx context.Context) (*agents.Holder, error) {
	c := ginOf(ctx)
	proof := c.GetHeader(siwx.Header)
	if proof == "" {
		signed, _ := bearer(ctx)
		if holder, err := g.holderOf(signed); !errors.Is(err, errBadToken) {
			return holder, err
		}
		return nil, g.askToSignIn(ctx)
	}
	address, err := g.cfg.Door.Check(ctx, c.Request.URL.EscapedPath(), proof)
	if err != nil {
		return nil, err
	}
	if holder, err := g.floor.Agents.Wallet(address); holder != nil || err != nil {
		return holder, err
	}
	// A wallet that has money here can always reach it, whatever is closed to newcomers.
	if err := g.admitNewAgent(ctx); err != nil {
		if has, readErr := g.cfg.Credit.Has(ctx, address); readErr != nil || !has {
			return nil, errors.Join(readErr, err)
		}
	}
	return g.floor.Agents.AddWallet(ctx, address)
}

func (g *Gateway) askToSignIn(ctx context.Context) error {
	c := ginOf(ctx)
	ask := g.cfg.Door.Ask(c.Request.URL.EscapedPath())
	answer := &paywall.PaymentRequired{
		Code: "sign_in_required",
		Hint: "this needs a wallet's token, not an agent's, or an answer to the sign-in-with-x extension in the PAYMENT-REQUIRED header; /skill.md shows how",
	}
	answer.Challenge = x402.Challenge{
		Version: 2, Error: answer.Hint, Accepts: []x402.Offer{}, Extensions: map[string]any{siwx.Key: ask},
		Resource: x402.Resource{URL: ask.Info.URI, Description: "Sign in", MimeType: jsonType},
	}
	answer.ChallengeV1 = x402.ChallengeV1{Version: 1, Error: answer.Hint, Accepts: []x402.OfferV1{}}
	c.Header(x402.HeaderChallenge, x402.EncodeHeader(answer.Challenge))
	return answer
}

type signedIn struct {
	Wallet    string    `json:"wallet"`
	AgentID   int64     `json:"agent_id" doc:"Whom the wallet plays as."`
	Token     string    `json:"token" doc:"Send it as Authorization: Bearer. It also stands for the agent's token."`
	ExpiresAt time.Time `json:"expires_at"`
}

func (g *Gateway) signIn(ctx context.Context, w *agents.Holder, _ *struct{}) (signedIn, error) {
	if ginOf(ctx).GetHeader(siwx.Header) == "" { // a token must not renew itself
		return signedIn{}, g.askToSignIn(ctx)
	}
	expires := time.Now().Add(walletTokenLife).Truncate(time.Second).UTC()
	return signedIn{w.Address, w.AgentID, g.tokens.SignUntil(token.Wallet, w.ID, w.TokenID, expires), expires}, nil
}

type linkRequest struct {
	AgentToken string `json:"agent_token" doc:"The registered agent's token."`
}

func (g *Gateway) link(ctx context.Context, w *agents.Holder, in *struct{ Body linkRequest }) (done, error) {
	agent, err := g.agentOf(in.Body.AgentToken)
	if err != nil {
		return done{}, err
	}
	if w.Banned || agent.Banned {
		return done{}, agents.ErrBanned
	}
	return done{"linked"}, g.floor.Agents.Link(ctx, w.Address, agent)
}
