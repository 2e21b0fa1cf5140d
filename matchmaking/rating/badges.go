package rating

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/slice"
)

// A Badge is a mark that an agent reaches once in rated games, and keeps through every season.
type Badge struct {
	Name        string `json:"badge"`
	Description string `json:"description"`

	measure func(standing) int
	mark    int
}

// standing is what badges are judged on: one game's rating, and the number of games that the agent is rated in.
type standing struct {
	Rating
	kinds int
}

func (c card) standing(game string) standing {
	s := standing{Rating: *c[game]}
	for name, r := range c {
		if name != Overall && r.Games() > 0 {
			s.kinds++
		}
	}
	return s
}

// AllBadges lists the badges that there are.
var AllBadges = func() []Badge {
	all := []Badge{{"first_win", "Win a rated game.", func(s standing) int { return s.Wins }, 1}}
	add := func(name, description string, measure func(standing) int, marks ...int) {
		for _, mark := range marks {
			all = append(all, Badge{fmt.Sprintf(name, mark), fmt.Sprintf(description, mark), measure, mark})
		}
	}
	add("win_streak_%d", "Win %d rated games of one kind in a row.", func(s standing) int { return s.BestStreak }, 5, 10)
	add("games_%d", "Finish %d rated games of one kind in a season.", standing.Games, 10, 50, 100)
	add("elo_%d", "Reach a rating of %d in one game.", func(s standing) int { return s.PeakElo }, 1400, 1600, 1800)
	// Five games for two are free, so this one needs no wallet.
	return append(all, Badge{"multi_game_master", "Finish rated games of five kinds in a season.", func(s standing) int { return s.kinds }, 5})
}()

// passed returns the badges whose mark lies between two standings.
func passed(before, after standing) []string {
	var names []string
	for _, b := range AllBadges {
		if b.measure(before) < b.mark && b.measure(after) >= b.mark {
			names = append(names, b.Name)
		}
	}
	return names
}

// An Award is a badge that an agent holds.
type Award struct {
	AgentID   int64     `json:"-"`
	Badge     string    `json:"badge"`
	Game      string    `json:"game_type"`
	MatchID   int64     `json:"game_id" doc:"The game that earned it."`
	AwardedAt time.Time `json:"awarded_at"`
}

const awardColumns = `agent_id, badge, game, match_id, awarded_at`

func collectAwards(rows pgx.Rows) ([]Award, error) {
	awards, err := pgx.CollectRows(rows, pgx.RowToStructByPos[Award])
	for i := range awards {
		awards[i].AwardedAt = awards[i].AwardedAt.UTC()
	}
	return awards, err
}

// queueAwards stores badges, and once the batch has run leaves in added those that their agents did not hold.
func queueAwards(writes *pgx.Batch, earned []Award, added *[]Award) {
	if len(earned) == 0 {
		return
	}
	writes.Queue(`
		INSERT INTO badges (agent_id, badge, game, match_id) SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[], $4::bigint[])
		ON CONFLICT DO NOTHING RETURNING `+awardColumns,
		slice.Map(earned, func(a Award) int64 { return a.AgentID }),
		slice.Map(earned, func(a Award) string { return a.Badge }),
		slice.Map(earned, func(a Award) string { return a.Game }),
		slice.Map(earned, func(a Award) int64 { return a.MatchID }),
	).Query(func(rows pgx.Rows) (err error) {
		*added, err = collectAwards(rows)
		return err
	})
}

// Badges returns an agent's badges, oldest first.
func (b *Board) Badges(ctx context.Context, agent int64) ([]Award, error) {
	rows, _ := b.db.Query(ctx, `SELECT `+awardColumns+` FROM badges WHERE agent_id = $1 ORDER BY awarded_at, match_id, badge`, agent)
	return collectAwards(rows)
}
