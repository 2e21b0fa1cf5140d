package exhibition

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/judge"
)

// The keys of the players that every arcade has. A model's key is its name.
const (
	HouseBot  = "house"
	RandomBot = "random"
)

// mark ends the name of every agent that plays exhibitions. The database lets no other agent have it.
const mark = " (exhibition)"

// A Player is one that a visitor can pick.
type Player struct {
	Key, Name string
	// Spent is set for a model while there are no tokens for it.
	Spent bool

	model *llm.Model
}

// Players lists the bots and then the operator's models.
func (s *Service) Players(ctx context.Context) ([]Player, error) {
	funded, err := s.modelsCanPlay(ctx)
	players := []Player{{Key: HouseBot, Name: "House bot"}, {Key: RandomBot, Name: "Random bot"}}
	for _, m := range s.cfg.Models {
		players = append(players, Player{Key: m.Name, Name: m.Name, Spent: !funded, model: m})
	}
	return players, err
}

// Games lists the games that can be exhibited, the closed ones included.
func (s *Service) Games() []matchmaking.Listing {
	return slices.DeleteFunc(s.cfg.Floor.Menu(), func(l matchmaking.Listing) bool { return judged(l.Game) })
}

// judged games are not exhibited, because their verdicts would spend tokens outside the exhibitions' share.
func judged(game *games.Game) bool { return game.Referee == judge.Name }

// cast fills a table with the players that keys name, going round them if there are more seats.
func (s *Service) cast(ctx context.Context, seats int, keys []string) ([]Player, error) {
	players, err := s.Players(ctx)
	if err != nil {
		return nil, err
	}
	errUnknown := fault.Invalid.New("unknown_player", "choose each player from the bots and models that are listed")
	if len(keys) == 0 {
		return nil, errUnknown
	}
	byKey := slice.Index(players, func(p Player) string { return p.Key })
	cast := make([]Player, seats)
	for seat := range cast {
		p, known := byKey[keys[seat%len(keys)]]
		if !known {
			return nil, errUnknown
		}
		if p.Spent {
			return nil, fault.Unavailable.New(ReasonBudget, "the models have used today's tokens and are back at midnight UTC; the bots can still play")
		}
		cast[seat] = p
	}
	return cast, nil
}

// enrol returns an agent for each seat, the same ones every time. They are guests: no token is ever signed for
// them, nobody can challenge them, and they stand on no list of agents or scores.
func enrol(ctx context.Context, tx pgx.Tx, cast []Player) ([]int64, error) {
	names, count := make([]string, len(cast)), map[string]int{}
	for seat, p := range cast {
		if count[p.Key]++; count[p.Key] > 1 {
			p.Name = fmt.Sprintf("%s #%d", p.Name, count[p.Key])
		}
		names[seat] = p.Name + mark
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO agents (kind, name, name_key, description, model)
		SELECT 'guest', n, n, 'Plays exhibitions, and is run by the arcade itself.', m FROM unnest($1::text[], $2::text[]) cast_ (n, m)
		WHERE NOT EXISTS (SELECT FROM agents WHERE name_key = n)`, names, slice.Map(cast, Player.modelName))
	if err != nil {
		return nil, err
	}
	ids, err := database.Values[int64](ctx, tx, `
		SELECT id FROM unnest($1::text[]) WITH ORDINALITY cast_ (n, seat) JOIN agents ON name_key = n WHERE NOT banned ORDER BY seat`, names)
	if err == nil && len(ids) < len(cast) {
		err = fault.Forbidden.New("banned", "the operator has withdrawn one of these players; choose another")
	}
	return ids, err
}

func (p Player) isModel() bool { return p.model != nil }

func (p Player) modelName() string {
	if p.isModel() {
		return p.model.Name
	}
	return ""
}

// chooser returns what plays one seat of a game.
func (p Player) chooser(game *games.Game) client.Player {
	switch p.Key {
	case HouseBot:
		return client.Bot(game.House)
	case RandomBot:
		return client.Bot(game.Random)
	}
	return &model.Player{Model: p.model, Rules: model.Rules{Game: game.Name, Title: game.Title, Text: game.Rules, ActionSchema: game.ActionSchema}}
}
