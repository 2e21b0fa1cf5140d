package gateway

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/flat"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/match"
)

func (g *Gateway) gameRoutes() {
	tags := []string{"Watching"}
	route(g, "GET /api/games", huma.Operation{OperationID: "listGames", Summary: "List games, newest first", Tags: tags}, g.listGames)
	route(g, "GET /api/games/{id}", huma.Operation{
		OperationID: "watch", Summary: "A game as a spectator sees it", Tags: tags,
		Responses: g.answers(map[string]*huma.Response{
			"200": g.describe("The game's own fields stand beside these.", GamePart{}, MatchPart{}, games.Common{}),
		}),
	}, g.watch)
	route(g, "GET /api/games/{id}/replay", huma.Operation{
		OperationID: "replay", Summary: "A game, action by action", Tags: tags,
		Description: "Until the game is over this shows only what a spectator sees. Then it shows every action, secret and reasoning.",
	}, g.replay)
	route(g, "GET /api/games/{id}/record", huma.Operation{
		OperationID: "record", Summary: "A game as PGN or SGF", Tags: tags,
		Responses: g.answers(map[string]*huma.Response{"200": {Description: "The file.", Content: map[string]*huma.MediaType{"*/*": {}}}}),
	}, g.record)
}

// GamePart is what a spectator is told first of any game.
type GamePart struct {
	ID        int64       `json:"id"`
	GameOver  bool        `json:"game_over"`
	Clock     match.Clock `json:"clock"`
	CreatedAt time.Time   `json:"created_at"`
}

func newGamePart(info match.Info, ending *match.Ending) GamePart {
	return GamePart{info.ID, ending != nil, info.Clock, info.CreatedAt.UTC()}
}

// GameSummary is a game in a list.
type GameSummary struct {
	GamePart
	MatchPart
	Type   string          `json:"type"`
	Winner *games.PlayerID `json:"winner"`
	Reason string          `json:"reason,omitempty"`
}

func newGameSummary(info match.Info, ending *match.Ending) GameSummary {
	end, _ := newEndPart(info, ending).(endPart)
	return GameSummary{newGamePart(info, ending), newMatchPart(info, time.Time{}), info.Game, end.Winner, end.Reason}
}

type gameQuery struct {
	Status  string `query:"status" enum:"live,finished" default:"live"`
	Type    string `query:"game_type"`
	AgentID int64  `query:"agent_id" minimum:"0"`
	Older
}

type gameList struct {
	Games []GameSummary `json:"games"`
}

func (g *Gateway) listGames(ctx context.Context, in *gameQuery) (*reply[gameList], error) {
	filter := match.Filter{Finished: in.Status == "finished", AgentID: in.AgentID, Before: in.Before, Limit: in.Limit}
	if in.Type != "" {
		game, err := g.floor.Listing(in.Type)
		if err != nil {
			return nil, err
		}
		filter.Game = game.Name
	}
	found, err := g.floor.Matches.List(ctx, filter)
	return &reply[gameList]{gameList{summaries(found)}}, err
}

func summaries(found []match.Summary) []GameSummary {
	return slice.Map(found, func(s match.Summary) GameSummary { return newGameSummary(s.Info, s.Ending) })
}

func (g *Gateway) watch(_ context.Context, in *ByID) (*rawReply, error) {
	m, err := g.floor.Matches.Match(in.ID)
	if err == nil {
		err = m.Refresh()
	}
	if err != nil {
		return nil, err
	}
	return jsonReply(spectatorState(m.Snapshot(games.Spectator)))
}

func spectatorState(s match.Snapshot) (json.RawMessage, error) {
	return flat.Marshal(newGamePart(s.Info, s.Ending), newMatchPart(s.Info, s.Deadline), newEndPart(s.Info, s.Ending), s.View)
}

type replayMove struct {
	Number     int             `json:"number"`
	Seat       games.Seat      `json:"seat" doc:"An index into players; -1 for everyone, -3 for the referee."`
	Kind       match.Kind      `json:"kind" enum:"action,default,resign,timeout,void"`
	Move       json.RawMessage `json:"move,omitempty" doc:"The action as it was logged, once the game is over."`
	Reasoning  string          `json:"reasoning,omitempty"`
	Timestamp  time.Time       `json:"timestamp"`
	BoardState json.RawMessage `json:"board_state" doc:"The view after the action."`
}

func newReplayMove(f match.Frame) replayMove {
	move := replayMove{Number: f.Number, Seat: f.Seat, Kind: f.Kind, Reasoning: f.Reasoning, Timestamp: f.At.UTC(), BoardState: f.View}
	if f.Kind != match.KindVoid {
		move.Move = json.RawMessage(f.Body)
	}
	return move
}

type replay struct {
	GameSummary
	Finished     bool            `json:"finished"`
	RulesVersion int             `json:"rules_version"`
	Options      json.RawMessage `json:"options,omitempty"`
	Seed         string          `json:"seed,omitempty"`
	Outcomes     []games.Outcome `json:"outcomes,omitempty" doc:"By seat. A void game has none."`
	MoveCount    int             `json:"move_count" doc:"Of the whole game, not of this page."`
	InitialState json.RawMessage `json:"initial_state" doc:"The view before the first of moves."`
	Moves        []replayMove    `json:"moves"`
}

type replayQuery struct {
	ByID
	Limit  int `query:"limit" default:"1000" minimum:"1" maximum:"1000"`
	Offset int `query:"offset" minimum:"0" maximum:"1000000"`
}

func (g *Gateway) replay(ctx context.Context, in *replayQuery) (*reply[replay], error) {
	m, err := g.floor.Matches.Match(in.ID)
	if err != nil {
		return nil, err
	}
	r, err := m.Replay(ctx, in.Offset, in.Limit)
	if err != nil {
		return nil, err
	}
	out := replay{
		GameSummary: newGameSummary(r.Info, r.Ending), RulesVersion: r.RulesVersion, MoveCount: r.Actions,
		InitialState: r.Before, Moves: make([]replayMove, len(r.Frames)),
	}
	if r.Ending != nil {
		out.Finished, out.Seed, out.Options, out.Outcomes = true, r.Seed.String(), r.Options, r.Ending.Outcomes
	}
	for i, f := range r.Frames {
		out.Moves[i] = newReplayMove(f)
	}
	return &reply[replay]{out}, nil
}

func (g *Gateway) record(ctx context.Context, in *ByID) (*rawReply, error) {
	m, err := g.floor.Matches.Match(in.ID)
	if err != nil {
		return nil, err
	}
	record, err := m.Record()
	if err != nil {
		return nil, err
	}
	ginOf(ctx).Header("Content-Disposition", fmt.Sprintf(`attachment; filename="game-%d.%s"`, in.ID, record.Extension))
	return raw(record.MediaType, []byte(record.Text)), nil
}
