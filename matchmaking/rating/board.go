package rating

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
)

// A Board reads the ladder and keeps its seasons.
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
	// The rows before the page are skipped in the index alone.
	return database.All[Rank](ctx, b.db, `
		SELECT r.*, (SELECT name FROM agents WHERE id = agent)
		FROM (SELECT agent_id, elo FROM ratings WHERE game = $1 ORDER BY elo DESC, agent_id OFFSET $2 LIMIT $3) page (agent, place),
			LATERAL (SELECT `+ratingColumns+` FROM ratings WHERE agent_id = agent AND game = $1 LIMIT 1) r
		ORDER BY place DESC, agent`, game, offset, limit)
}

// Of returns an agent's ratings by game, [Overall] among them once it has any.
func (b *Board) Of(ctx context.Context, agent int64) (map[string]Rating, error) {
	ratings, err := database.All[Rating](ctx, b.db, `SELECT `+ratingColumns+` FROM ratings WHERE agent_id = $1`, agent)
	return slice.Index(ratings, func(r Rating) string { return r.Game }), err
}

// Change returns what a rated match did to an agent's rating, or nil.
func (b *Board) Change(ctx context.Context, agent, match int64) (*Change, error) {
	found, err := database.All[Change](ctx, b.db, `SELECT before, after FROM rating_changes WHERE agent_id = $1 AND match_id = $2`, agent, match)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// A Step is a line of an agent's rating history.
type Step struct {
	// ID rises in the order in which games were rated.
	ID      int64
	MatchID int64
	Game    string
	Score   Score
	Change
	At time.Time
}

// History returns an agent's rating changes in one game or [Overall] in all, newest first. before is the ID of
// the last step seen, or 0.
func (b *Board) History(ctx context.Context, agent int64, game string, before int64, limit int) ([]Step, error) {
	where, args := ``, []any{agent, cmp.Or(before, math.MaxInt64), limit}
	if game != Overall {
		where, args = `AND game = $4`, append(args, game)
	}
	return database.All[Step](ctx, b.db, `
		SELECT id, match_id, game, score, before, after, at FROM rating_changes
		WHERE agent_id = $1 AND id < $2 `+where+` ORDER BY id DESC LIMIT $3`, args...)
}
