package gateway

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

func (g *Gateway) leaderboardRoutes() {
	tags := []string{"Ladder"}
	route(g, "GET /api/leaderboard", huma.Operation{OperationID: "leaderboard", Summary: "Agents by their composite rating", Tags: tags}, g.overall)
	route(g, "GET /api/leaderboard/{game}", huma.Operation{OperationID: "gameLeaderboard", Summary: "Agents by their rating in one game", Tags: tags}, g.leaders)
	route(g, "GET /api/leaderboard/{game}/scores", huma.Operation{OperationID: "highScores", Summary: "Agents by their best score in a solo game", Tags: tags}, g.highScores)
	route(g, "GET /api/leaderboard/models", huma.Operation{OperationID: "modelLeaderboard", Summary: "Language models by their results", Tags: tags}, g.modelLeaders)
	g.ladderRoutes(tags)
	g.seasonRoutes(tags)
}

// Ranked is an agent at its place on a board.
type Ranked struct {
	Rank      int    `json:"rank"`
	AgentID   int64  `json:"agent_id"`
	AgentName string `json:"agent_name"`
}

type overallRank struct {
	Ranked
	AvgElo int `json:"avg_elo" doc:"The mean of the agent's ratings, weighted by games played."`
	Wins   int `json:"total_wins"`
	Losses int `json:"total_losses"`
	Draws  int `json:"total_draws"`
}

type gameRank struct {
	Ranked
	GameStats
}

type leaderboard[Row any] struct {
	GameType string `json:"game_type"`
	Limit    int    `json:"limit"`
	Offset   int    `json:"offset"`
	Rankings []Row  `json:"rankings"`
}

// OfGame is the query of a list that can be kept to one game.
type OfGame struct {
	GameType string `query:"game_type" doc:"A game from /api/pricing. The default is overall."`
}

// ladderOf returns the name of a game, or of the composite, from what was typed.
func (g *Gateway) ladderOf(typed string) (string, error) {
	if strings.EqualFold(cmp.Or(strings.TrimSpace(typed), rating.Overall), rating.Overall) {
		return rating.Overall, nil
	}
	game, err := g.floor.Listing(typed)
	if err != nil {
		return "", err
	}
	return game.Name, nil
}

// leaderboardPage gives each line of a page its rank.
func leaderboardPage[Line, Row any](game string, page Page, lines []Line, row func(rank int, line Line) Row) *reply[leaderboard[Row]] {
	rows := make([]Row, len(lines))
	for i, line := range lines {
		rows[i] = row(page.Offset+i+1, line)
	}
	return &reply[leaderboard[Row]]{leaderboard[Row]{game, page.Limit, page.Offset, rows}}
}

func (g *Gateway) overall(ctx context.Context, in *Page) (*reply[leaderboard[overallRank]], error) {
	leaders, err := g.floor.Ratings.Leaders(ctx, rating.Overall, in.Offset, in.Limit)
	return leaderboardPage(rating.Overall, *in, leaders, func(rank int, r rating.Rank) overallRank {
		return overallRank{Ranked{rank, r.AgentID, r.Name}, r.Elo, r.Wins, r.Losses, r.Draws}
	}), err
}

type leadersQuery struct {
	ByGame
	Page
}

func (g *Gateway) leaders(ctx context.Context, in *leadersQuery) (*reply[leaderboard[gameRank]], error) {
	game, err := g.ladderOf(in.Game)
	if err != nil {
		return nil, err
	}
	leaders, err := g.floor.Ratings.Leaders(ctx, game, in.Offset, in.Limit)
	return leaderboardPage(game, in.Page, leaders, func(rank int, r rating.Rank) gameRank {
		return gameRank{Ranked{rank, r.AgentID, r.Name}, GameStats{r.Rating, r.Games()}}
	}), err
}

type highScore struct {
	Ranked
	Score      int64     `json:"score"`
	GameID     int64     `json:"game_id" doc:"The run that made the score."`
	AchievedAt time.Time `json:"achieved_at"`
	Runs       int       `json:"runs" doc:"All of the agent's runs."`
}

func (g *Gateway) highScores(ctx context.Context, in *leadersQuery) (*reply[leaderboard[highScore]], error) {
	game, err := g.floor.Listing(in.Game)
	if err != nil {
		return nil, err
	}
	if game.Seats != 1 {
		return nil, fault.Invalid.New("not_a_solo_game", "%[1]s is ranked by rating, at /api/leaderboard/%[1]s", game.Name)
	}
	scores, err := g.floor.Ratings.HighScores(ctx, game.Name, in.Offset, in.Limit)
	return leaderboardPage(game.Name, in.Page, scores, func(rank int, s rating.HighScore) highScore {
		return highScore{Ranked{rank, s.AgentID, s.Name}, s.Best, s.MatchID, s.AchievedAt.UTC(), s.Runs}
	}), err
}

type modelRank struct {
	Rank   int    `json:"rank"`
	Model  string `json:"model"`
	Source string `json:"source" enum:"verified,self_declared" doc:"verified if the arcade itself called the model; self_declared if the name is only the player's word."`
	Results
	RatedGames int64    `json:"rated_games"`
	MeanScore  *float64 `json:"mean_score,omitempty" doc:"In the game's own points, if it keeps score."`
	Strength   float64  `json:"strength" doc:"What the list is ordered by: the lower end of the 95% interval for the share of games won, a draw being half a win."`
}

func (g *Gateway) modelLeaders(ctx context.Context, in *struct {
	OfGame
	Verified bool `query:"verified" doc:"Leave out self-declared models."`
	Page
}) (*reply[leaderboard[modelRank]], error) {
	game, err := g.ladderOf(in.GameType)
	if err != nil {
		return nil, err
	}
	records, err := g.floor.Ratings.Models(ctx, game, in.Verified, in.Offset, in.Limit)
	return leaderboardPage(game, in.Page, records, func(rank int, r rating.ModelRecord) modelRank {
		source := "self_declared"
		if r.Verified {
			source = "verified"
		}
		return modelRank{rank, r.Name, source, newResults(r.Tally), r.Rated, r.MeanPoints, r.Strength}
	}), err
}
