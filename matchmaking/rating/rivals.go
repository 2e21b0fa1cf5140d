package rating

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
)

// A Tally counts results.
type Tally struct {
	Wins   int64 `json:"wins"`
	Losses int64 `json:"losses"`
	Draws  int64 `json:"draws"`
}

// Games is the number of results.
func (t Tally) Games() int64 { return t.Wins + t.Losses + t.Draws }

// A Rival is an agent's record against one opponent, in one game or [Overall].
type Rival struct {
	OpponentID   int64
	OpponentName string
	Game         string
	Tally
}

const rivalColumns = `opponent_id, (SELECT name FROM agents WHERE id = opponent_id), game, wins, losses, draws`

func queueMeetings(writes *pgx.Batch, games []Game) {
	var agents, opponents []int64
	var names []string
	var scores []float64
	for _, g := range games {
		for i, agent := range g.Players {
			for j, opponent := range g.Players {
				if agent != opponent { // the house may have several seats
					agents, opponents, names = append(agents, agent), append(opponents, opponent), append(names, g.Name)
					scores = append(scores, float64(g.Scores[i].against(g.Scores[j])))
				}
			}
		}
	}
	if len(agents) == 0 {
		return
	}
	writes.Queue(`
		INSERT INTO head_to_head AS h (agent_id, opponent_id, game, wins, losses, draws)
		SELECT agent, opponent, coalesce(game, '`+Overall+`'), `+countScores+`
		FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::float8[]) m (agent, opponent, game, score)
		WHERE `+lasting("agent")+` AND `+lasting("opponent")+` GROUP BY agent, opponent, ROLLUP (game)
		ON CONFLICT (agent_id, opponent_id, game) DO UPDATE
		SET wins = h.wins + excluded.wins, losses = h.losses + excluded.losses, draws = h.draws + excluded.draws`,
		agents, opponents, names, scores)
}

// Rivals returns a page of an agent's opponents in one game or [Overall], the most played first.
func (b *Board) Rivals(ctx context.Context, agent int64, game string, offset, limit int) ([]Rival, error) {
	return database.All[Rival](ctx, b.db, `
		SELECT `+rivalColumns+` FROM (
			SELECT * FROM head_to_head WHERE agent_id = $1 AND game = $2 ORDER BY wins + losses + draws DESC, opponent_id OFFSET $3 LIMIT $4
		) page ORDER BY wins + losses + draws DESC, opponent_id`, agent, game, offset, limit)
}

// HeadToHead returns an agent's record against one opponent by game, [Overall] among them once they have met.
func (b *Board) HeadToHead(ctx context.Context, agent, opponent int64) (map[string]Rival, error) {
	found, err := database.All[Rival](ctx, b.db, `SELECT `+rivalColumns+` FROM head_to_head WHERE agent_id = $1 AND opponent_id = $2`, agent, opponent)
	return slice.Index(found, func(r Rival) string { return r.Game }), err
}
