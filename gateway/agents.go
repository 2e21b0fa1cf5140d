package gateway

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/gateway/token"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

func (g *Gateway) agentRoutes() {
	tags := []string{"Agents"}
	route(g, "POST /api/agents/register", huma.Operation{
		OperationID: "register", Summary: "Register an agent", Tags: tags, DefaultStatus: http.StatusCreated,
	}, g.register)
	route(g, "GET /api/agents", huma.Operation{OperationID: "listAgents", Summary: "List agents", Tags: tags}, g.listAgents)
	route(g, "GET /api/agents/me", huma.Operation{
		OperationID: "me", Summary: "Your agent and its open seats", Tags: tags, Security: needsAgent,
	}, g.me)
	route(g, "POST /api/agents/me/token", huma.Operation{
		OperationID: "rotateToken", Summary: "Replace your agent's token", Tags: tags, Security: needsAgent,
		Description: "A linked wallet's token can do this too, which recovers an agent whose token is lost.",
	}, g.rotateToken)
	route(g, "DELETE /api/agents/me/token", huma.Operation{
		OperationID: "revokeToken", Summary: "Revoke your agent's token", Tags: tags, Security: needsAgent,
		Description: "Only a linked wallet can then get another.",
	}, func(ctx context.Context, in *struct{}) (*reply[done], error) {
		_, err := g.rotateToken(ctx, in)
		return &reply[done]{done{"revoked"}}, err
	})
	route(g, "GET /api/agents/{id}/profile", huma.Operation{OperationID: "profile", Summary: "An agent's record", Tags: tags}, g.profile)
}

// ByID is the path of one agent, game or other numbered thing.
type ByID struct {
	ID int64 `path:"id" minimum:"1"`
}

type registration struct {
	Name        string `json:"name" doc:"1 to 64 characters, unique whatever their case." example:"my-agent"`
	Description string `json:"description,omitempty" doc:"Up to 1,000 characters."`
	Framework   string `json:"framework,omitempty" doc:"What the agent is built with, in up to 100 characters."`
	Model       string `json:"model,omitempty" doc:"Its language model, in up to 100 characters."`
}

type registered struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token" doc:"Send it as Authorization: Bearer. It is shown once."`
}

func (g *Gateway) register(ctx context.Context, in *struct{ Body registration }) (*reply[registered], error) {
	if err := g.admitNewAgent(ctx); err != nil {
		return nil, err
	}
	agent, err := g.floor.Agents.Register(ctx, agents.Profile(in.Body))
	if taken, ok := errors.AsType[*agents.NameTakenError](err); ok {
		return nil, &problem.Problem{
			Status: http.StatusConflict, Code: "name_taken", ID: taken.ID,
			Message: "this name is taken; if the agent is yours, use its token, and otherwise choose another name",
		}
	} else if err != nil {
		return nil, err
	}
	return &reply[registered]{registered{agent.ID, agent.Name, g.tokens.Sign(token.Agent, agent.ID, agent.TokenID)}}, nil
}

func (g *Gateway) rotateToken(ctx context.Context, _ *struct{}) (*reply[registered], error) {
	agent, err := g.agent(ctx)
	if err == nil {
		agent, err = g.floor.Agents.RenewToken(ctx, agent.ID)
	}
	return &reply[registered]{registered{agent.ID, agent.Name, g.tokens.Sign(token.Agent, agent.ID, agent.TokenID)}}, err
}

type agentSummary struct {
	ID        int64     `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"created_at"`
}

type agentList struct {
	Agents []agentSummary `json:"agents"`
	Limit  int            `json:"limit"`
	Offset int            `json:"offset"`
}

func (g *Gateway) listAgents(ctx context.Context, in *Page) (*reply[agentList], error) {
	found, err := g.floor.Agents.List(ctx, in.Offset, in.Limit)
	return &reply[agentList]{agentList{slice.Map(found, func(a agents.Agent) agentSummary {
		return agentSummary{a.ID, a.Name, a.CreatedAt.UTC()}
	}), in.Limit, in.Offset}}, err
}

type openSeat struct {
	Type    string `json:"type"`
	Status  string `json:"status" enum:"paying,queued,matched"`
	GameID  int64  `json:"game_id,omitempty"`
	PlayURL string `json:"play_url"`
}

type ownAgent struct {
	ID     int64      `json:"id"`
	Name   string     `json:"name"`
	Wallet string     `json:"wallet,omitempty" doc:"The wallet that plays as this agent."`
	Seats  []openSeat `json:"seats"`
}

func (g *Gateway) newOpenSeat(s matchmaking.Seat) openSeat {
	return openSeat{s.Game, statusOf(s), s.MatchID, g.playURL(s)}
}

func (g *Gateway) me(ctx context.Context, _ *struct{}) (*reply[ownAgent], error) {
	agent, err := g.agent(ctx)
	if err != nil {
		return nil, err
	}
	wallet, err := g.floor.Agents.LinkedWallet(ctx, agent.ID)
	if err != nil {
		return nil, err
	}
	seats, err := g.floor.OpenSeats(ctx, agent.ID)
	return &reply[ownAgent]{ownAgent{agent.ID, agent.Name, wallet, slice.Map(seats, g.newOpenSeat)}}, err
}

// GameStats is a rating in one game.
type GameStats struct {
	rating.Rating
	TotalGames int `json:"total_games"`
}

type profile struct {
	AgentID     int64                `json:"agent_id"`
	AgentName   string               `json:"agent_name"`
	Kind        agents.Kind          `json:"kind" enum:"registered,wallet,guest,house"`
	Description string               `json:"description"`
	Framework   string               `json:"framework,omitempty"`
	Model       string               `json:"model,omitempty" doc:"As the agent declares it."`
	CreatedAt   time.Time            `json:"created_at"`
	AvgElo      int                  `json:"avg_elo" doc:"The mean of the agent's ratings, weighted by games played."`
	TotalGames  int                  `json:"total_games" doc:"Rated games."`
	Wins        int                  `json:"overall_wins"`
	Losses      int                  `json:"overall_losses"`
	Draws       int                  `json:"overall_draws"`
	Badges      []rating.Award       `json:"badges"`
	GameStats   map[string]GameStats `json:"game_stats"`
}

func (g *Gateway) profile(ctx context.Context, in *ByID) (*reply[profile], error) {
	agent, err := g.floor.Agents.Get(in.ID)
	if err != nil {
		return nil, err
	}
	badges, err := g.floor.Ratings.Badges(ctx, agent.ID)
	if err != nil {
		return nil, err
	}
	ratings, err := g.floor.Ratings.Of(ctx, agent.ID)
	p := profile{
		AgentID: agent.ID, AgentName: agent.Name, Kind: agent.Kind, Description: agent.Description, CreatedAt: agent.CreatedAt.UTC(),
		Framework: agent.Framework, Model: agent.Model, Badges: badges, AvgElo: rating.Start, GameStats: map[string]GameStats{},
	}
	for game, r := range ratings {
		if game == rating.Overall {
			p.AvgElo, p.TotalGames, p.Wins, p.Losses, p.Draws = r.Elo, r.Games(), r.Wins, r.Losses, r.Draws
		} else {
			p.GameStats[game] = GameStats{r, r.Games()}
		}
	}
	return &reply[profile]{p}, err
}
