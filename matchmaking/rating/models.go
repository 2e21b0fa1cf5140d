package rating

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
)

// A Model is the language model that played a seat. Its zero value is none.
type Model struct {
	Name string
	// Verified means that the arcade itself called the model. Otherwise the name is the player's own word.
	Verified bool
}

// key is the name that a model is counted under. It is cut short, because a name that is too long for the
// index would keep its match from ending.
func (m Model) key() string {
	return fmt.Sprintf("%.200s", strings.ToLower(strings.Join(strings.Fields(database.Text(m.Name)), " ")))
}

// A ModelRecord is a line of the leaderboard of models.
type ModelRecord struct {
	Model
	Tally
	// Rated counts the games that were rated, so against another agent.
	Rated int64
	// MeanPoints is nil for [Overall] and for a game that keeps no score.
	MeanPoints *float64
	// Strength is the share of games that the model can be trusted to win. It rises with the evidence.
	Strength float64
}

func queueModels(writes *pgx.Batch, games []Game) {
	var names, models []string
	var verified, rated []bool
	var scores []float64
	var points []*int64
	for _, g := range games {
		for seat, m := range g.Models {
			if m.key() == "" {
				continue
			}
			names, models, verified = append(names, g.Name), append(models, m.key()), append(verified, m.Verified)
			scores, rated, points = append(scores, float64(g.Scores[seat])), append(rated, !g.Unrated), append(points, nil)
			if seat < len(g.Points) {
				points[len(points)-1] = &g.Points[seat]
			}
		}
	}
	if len(models) == 0 {
		return
	}
	writes.Queue(`
		INSERT INTO model_records AS r (game, model, verified, wins, losses, draws, rated, points, scored)
		SELECT coalesce(game, '`+Overall+`'), model, verified, `+countScores+`, count(*) FILTER (WHERE rated), coalesce(sum(points), 0), count(points)
		FROM unnest($1::text[], $2::text[], $3::boolean[], $4::float8[], $5::boolean[], $6::bigint[]) m (game, model, verified, score, rated, points)
		GROUP BY model, verified, ROLLUP (game)
		ON CONFLICT (model, game, verified) DO UPDATE
		SET wins = r.wins + excluded.wins, losses = r.losses + excluded.losses, draws = r.draws + excluded.draws,
			rated = r.rated + excluded.rated, points = r.points + excluded.points, scored = r.scored + excluded.scored`,
		names, models, verified, scores, rated, points)
}

// Models returns a page of the models that have played one game or [Overall] any, the strongest first.
func (b *Board) Models(ctx context.Context, game string, onlyVerified bool, offset, limit int) ([]ModelRecord, error) {
	where := ``
	if onlyVerified {
		where = `AND verified`
	}
	// The points of different games have no common scale.
	return database.All[ModelRecord](ctx, b.db, `
		SELECT model, verified, wins, losses, draws, rated,
			CASE WHEN game <> '`+Overall+`' THEN round(points / nullif(scored, 0), 2)::float8 END, strength
		FROM model_records WHERE game = $1 `+where+` ORDER BY strength DESC, model, verified DESC OFFSET $2 LIMIT $3`, game, offset, limit)
}
