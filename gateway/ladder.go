package gateway

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

func (g *Gateway) ladderRoutes(tags []string) {
	route(g, "GET /api/badges", huma.Operation{OperationID: "badges", Summary: "The badges and how to earn them", Tags: tags},
		func(context.Context, *struct{}) (*reply[badgeList], error) {
			return &reply[badgeList]{badgeList{rating.AllBadges}}, nil
		})
	route(g, "GET /api/agents/{id}/ratings", huma.Operation{
		OperationID: "ratingHistory", Summary: "An agent's rating changes, newest first", Tags: tags,
	}, g.ratingHistory)
	route(g, "GET /api/agents/{id}/head-to-head", huma.Operation{
		OperationID: "rivals", Summary: "An agent's record against each opponent, the most played first", Tags: tags,
	}, g.rivals)
	route(g, "GET /api/agents/{id}/head-to-head/{opponent}", huma.Operation{
		OperationID: "headToHead", Summary: "An agent's record against one opponent", Tags: tags,
	}, g.headToHead)
}

type badgeList struct {
	Badges []rating.Badge `json:"badges"`
}

// AgentLadder is the path and query of one agent's records.
type AgentLadder struct {
	ByID
	OfGame
}

// ladderFor checks that the agent exists, and returns the game that is asked for.
func (g *Gateway) ladderFor(in AgentLadder) (string, error) {
	if _, err := g.floor.Agents.Get(in.ID); err != nil {
		return "", err
	}
	return g.ladderOf(in.GameType)
}

type ratingStep struct {
	ID       int64  `json:"id"`
	GameID   int64  `json:"game_id"`
	GameType string `json:"game_type"`
	Result   string `json:"result" enum:"win,loss,draw"`
	rating.Change
	At time.Time `json:"at"`
}

type ratingHistory struct {
	AgentID  int64        `json:"agent_id"`
	GameType string       `json:"game_type"`
	Changes  []ratingStep `json:"changes"`
}

var resultOfScore = map[rating.Score]string{rating.Win: "win", rating.Loss: "loss", rating.Draw: "draw"}

func (g *Gateway) ratingHistory(ctx context.Context, in *struct {
	AgentLadder
	Older
}) (*reply[ratingHistory], error) {
	game, err := g.ladderFor(in.AgentLadder)
	if err != nil {
		return nil, err
	}
	steps, err := g.floor.Ratings.History(ctx, in.ID, game, in.Before, in.Limit)
	return &reply[ratingHistory]{ratingHistory{in.ID, game, slice.Map(steps, func(s rating.Step) ratingStep {
		return ratingStep{s.ID, s.MatchID, s.Game, resultOfScore[s.Score], s.Change, s.At.UTC()}
	})}}, err
}

// Results counts games by how they ended.
type Results struct {
	rating.Tally
	TotalGames int64 `json:"total_games"`
}

func newResults(t rating.Tally) Results { return Results{t, t.Games()} }

// Rival is a record against one opponent.
type Rival struct {
	OpponentID   int64  `json:"opponent_id"`
	OpponentName string `json:"opponent_name"`
	Results
}

type rivalList struct {
	AgentID   int64   `json:"agent_id"`
	GameType  string  `json:"game_type"`
	Limit     int     `json:"limit"`
	Offset    int     `json:"offset"`
	Opponents []Rival `json:"opponents"`
}

func (g *Gateway) rivals(ctx context.Context, in *struct {
	AgentLadder
	Page
}) (*reply[rivalList], error) {
	game, err := g.ladderFor(in.AgentLadder)
	if err != nil {
		return nil, err
	}
	found, err := g.floor.Ratings.Rivals(ctx, in.ID, game, in.Offset, in.Limit)
	return &reply[rivalList]{rivalList{in.ID, game, in.Limit, in.Offset, slice.Map(found, func(r rating.Rival) Rival {
		return Rival{r.OpponentID, r.OpponentName, newResults(r.Tally)}
	})}}, err
}

type headToHead struct {
	AgentID   int64  `json:"agent_id"`
	AgentName string `json:"agent_name"`
	Rival
	GameStats map[string]Results `json:"game_stats"`
}

func (g *Gateway) headToHead(ctx context.Context, in *struct {
	ByID
	Opponent int64 `path:"opponent" minimum:"1"`
}) (*reply[headToHead], error) {
	agent, err := g.floor.Agents.Get(in.ID)
	if err != nil {
		return nil, err
	}
	opponent, err := g.floor.Agents.Get(in.Opponent)
	if err != nil {
		return nil, err
	}
	met, err := g.floor.Ratings.HeadToHead(ctx, agent.ID, opponent.ID)
	out := headToHead{agent.ID, agent.Name, Rival{opponent.ID, opponent.Name, newResults(met[rating.Overall].Tally)}, map[string]Results{}}
	for game, r := range met {
		if game != rating.Overall {
			out.GameStats[game] = newResults(r.Tally)
		}
	}
	return &reply[headToHead]{out}, err
}
