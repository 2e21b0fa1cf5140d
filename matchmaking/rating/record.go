package rating

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
)

// A Game is a finished rated game.
type Game struct {
	MatchID int64
	Name    string
	Players [2]int64
	// Score is the first player's.
	Score Score
}

// A Change is what one game did to an agent's rating.
type Change struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// Record rates games in their order.
func Record(ctx context.Context, tx pgx.Tx, games []Game) error {
	if len(games) == 0 {
		return nil
	}
	if err := database.Lock(ctx, tx, "ratings"); err != nil {
		return err
	}
	cards := map[int64]card{}
	for _, g := range games {
		cards[g.Players[0]], cards[g.Players[1]] = card{}, card{}
	}
	stored, err := database.All[Rating](ctx, tx, `SELECT `+ratingColumns+` FROM ratings WHERE agent_id = ANY ($1)`, slices.Collect(maps.Keys(cards)))
	if err != nil {
		return err
	}
	for _, r := range stored {
		cards[r.AgentID][r.Game] = &r
	}

	var changes [][]any
	touched := map[*Rating]bool{}
	for _, g := range games {
		a, b := g.Players[0], g.Players[1]
		won := gain(cards[a].of(a, g.Name).Elo, cards[b].of(b, g.Name).Elo, g.Score)
		for _, side := range []struct {
			agent int64
			score Score
			gain  int
		}{{a, g.Score, won}, {b, Win - g.Score, -won}} {
			c := cards[side.agent]
			c.record(side.agent, g.Name, side.score, side.gain)
			touched[c[g.Name]], touched[c[Overall]] = true, true
			changes = append(changes, []any{side.agent, g.MatchID, g.Name, c[g.Name].Elo - side.gain, c[g.Name].Elo})
		}
	}
	columns := []string{"agent_id", "match_id", "game", "before", "after"}
	if _, err := tx.CopyFrom(ctx, pgx.Identifier{"rating_changes"}, columns, pgx.CopyFromRows(changes)); err != nil {
		return err
	}
	return save(ctx, tx, slices.Collect(maps.Keys(touched)))
}

func save(ctx context.Context, tx pgx.Tx, ratings []*Rating) error {
	number := func(pick func(*Rating) int) []int { return database.Column(ratings, pick) }
	_, err := tx.Exec(ctx, `
		INSERT INTO ratings (`+ratingColumns+`)
		SELECT * FROM unnest($1::bigint[], $2::text[], $3::int[], $4::int[], $5::int[], $6::int[], $7::int[], $8::int[], $9::int[])
		ON CONFLICT (agent_id, game) DO UPDATE SET (elo, peak_elo, wins, losses, draws, streak, best_streak) =
			(excluded.elo, excluded.peak_elo, excluded.wins, excluded.losses, excluded.draws, excluded.streak, excluded.best_streak)`,
		database.Column(ratings, func(r *Rating) int64 { return r.AgentID }),
		database.Column(ratings, func(r *Rating) string { return r.Game }),
		number(func(r *Rating) int { return r.Elo }), number(func(r *Rating) int { return r.PeakElo }),
		number(func(r *Rating) int { return r.Wins }), number(func(r *Rating) int { return r.Losses }),
		number(func(r *Rating) int { return r.Draws }), number(func(r *Rating) int { return r.Streak }),
		number(func(r *Rating) int { return r.BestStreak }))
	return err
}
