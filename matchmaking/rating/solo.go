package rating

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
)

// A HighScore is an agent's best run of a solo game.
type HighScore struct {
	AgentID    int64
	Name       string
	Best       int64
	MatchID    int64
	AchievedAt time.Time
	// Runs counts all of the agent's runs.
	Runs int
}

func queueRuns(writes *pgx.Batch, games []Game) {
	runs := slices.DeleteFunc(slices.Clone(games), func(g Game) bool { return len(g.Players) != 1 || len(g.Points) != 1 })
	if len(runs) == 0 {
		return
	}
	writes.Queue(`
		INSERT INTO solo_scores AS s (game, agent_id, best, match_id, runs)
		SELECT game, agent, max(points), (array_agg(match ORDER BY points DESC, match))[1], count(*)
		FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::bigint[]) r (game, agent, points, match)
		WHERE `+lasting("agent")+` GROUP BY game, agent
		ON CONFLICT (agent_id, game) DO UPDATE SET runs = s.runs + excluded.runs, best = greatest(s.best, excluded.best),
			match_id = CASE WHEN excluded.best > s.best THEN excluded.match_id ELSE s.match_id END,
			achieved_at = CASE WHEN excluded.best > s.best THEN excluded.achieved_at ELSE s.achieved_at END`,
		slice.Map(runs, func(g Game) string { return g.Name }),
		slice.Map(runs, func(g Game) int64 { return g.Players[0] }),
		slice.Map(runs, func(g Game) int64 { return g.Points[0] }),
		slice.Map(runs, func(g Game) int64 { return g.MatchID }))
}

// HighScores returns a page of a solo game's score board. Of equal scores the earlier match is first.
func (b *Board) HighScores(ctx context.Context, game string, offset, limit int) ([]HighScore, error) {
	return database.All[HighScore](ctx, b.db, `
		SELECT agent, (SELECT name FROM agents WHERE id = agent), page.best, page.match_id, s.achieved_at, s.runs
		FROM (SELECT agent_id, best, match_id FROM solo_scores WHERE game = $1 ORDER BY best DESC, match_id OFFSET $2 LIMIT $3) page (agent),
			LATERAL (SELECT achieved_at, runs FROM solo_scores WHERE agent_id = agent AND game = $1 LIMIT 1) s
		ORDER BY page.best DESC, page.match_id`, game, offset, limit)
}
