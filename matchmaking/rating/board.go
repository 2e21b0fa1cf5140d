package rating

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/database"
)

// A Board reads ratings.
type Board struct{ db *pgxpool.Pool }

// NewBoard returns a Board on a database.
func NewBoard(db *pgxpool.Pool) *Board { return &Board{db} }

// A Rank is a line of a leaderboard.
type Rank struct {
	Rating
	Name string
}

// Leaders returns a page of a game's leaderboard, or of [Overall]. Of equal ratings the older agent is first.
func (b *Board) Leaders(ctx context.Context, game string, offset, limit int) ([]Rank, error) {
	return database.All[Rank](ctx, b.db, `
		SELECT page.*, (SELECT name FROM agents WHERE id = agent_id)
		FROM (SELECT `+ratingColumns+` FROM ratings WHERE game = $1 ORDER BY elo DESC, agent_id OFFSET $2 LIMIT $3) page
		ORDER BY elo DESC, agent_id`, game, offset, limit)
}

// Of returns an agent's ratings by game, [Overall] among them once it has any.
func (b *Board) Of(ctx context.Context, agent int64) (map[string]Rating, error) {
	ratings, err := database.All[Rating](ctx, b.db, `SELECT `+ratingColumns+` FROM ratings WHERE agent_id = $1`, agent)
	return database.Index(ratings, func(r Rating) string { return r.Game }), err
}

// Change returns what a rated match did to an agent's rating.
func (b *Board) Change(ctx context.Context, agent, match int64) (Change, error) {
	return database.One[Change](ctx, b.db, `SELECT before, after FROM rating_changes WHERE agent_id = $1 AND match_id = $2`, agent, match)
}
