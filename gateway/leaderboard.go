package gateway

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/matchmaking/rating"
)

func (g *Gateway) leaderboardRoutes() {
	tags := []string{"Ladder"}
	route(g, "GET /api/leaderboard", huma.Operation{OperationID: "leaderboard", Summary: "Agents by their composite rating", Tags: tags}, g.overall)
	route(g, "GET /api/leaderboard/{game}", huma.Operation{OperationID: "gameLeaderboard", Summary: "Agents by their rating in one game", Tags: tags}, g.leaders)
}

type ranked struct {
	Rank      int    `json:"rank"`
	AgentID   int64  `json:"agent_id"`
	AgentName string `json:"agent_name"`
}

type overallRank struct {
	ranked
	AvgElo int `json:"avg_elo" doc:"The mean of the agent's ratings, weighted by games played."`
	Wins   int `json:"total_wins"`
	Losses int `json:"total_losses"`
	Draws  int `json:"total_draws"`
}

type gameRank struct {
	ranked
	gameStats
}

type leaderboard[Row any] struct {
	GameType string `json:"game_type"`
	Limit    int    `json:"limit"`
	Offset   int    `json:"offset"`
	Rankings []Row  `json:"rankings"`
}

func rank[Row any](ctx context.Context, g *Gateway, game string, page Page, row func(ranked, rating.Rating) Row) (*reply[leaderboard[Row]], error) {
	leaders, err := g.floor.Ratings.Leaders(ctx, game, page.Offset, page.Limit)
	rows := make([]Row, len(leaders))
	for i, r := range leaders {
		rows[i] = row(ranked{page.Offset + i + 1, r.AgentID, r.Name}, r.Rating)
	}
	return &reply[leaderboard[Row]]{leaderboard[Row]{game, page.Limit, page.Offset, rows}}, err
}

func (g *Gateway) overall(ctx context.Context, in *Page) (*reply[leaderboard[overallRank]], error) {
	return rank(ctx, g, rating.Overall, *in, func(who ranked, r rating.Rating) overallRank {
		return overallRank{who, r.Elo, r.Wins, r.Losses, r.Draws}
	})
}

func (g *Gateway) leaders(ctx context.Context, in *struct {
	ByGame
	Page
}) (*reply[leaderboard[gameRank]], error) {
	game, err := g.floor.Listing(in.Game)
	if err != nil {
		return nil, err
	}
	return rank(ctx, g, game.Name, in.Page, func(who ranked, r rating.Rating) gameRank { return gameRank{who, gameStats{r, r.Games()}} })
}
