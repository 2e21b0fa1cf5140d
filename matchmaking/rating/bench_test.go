package rating_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

// filling makes the ladder of N agents after 10 N matches. A tenth of the history is agent 2's.
const filling = `
	INSERT INTO agents (kind, name, name_key) SELECT 'registered', n, n FROM generate_series(1, @N) n;
	INSERT INTO ratings SELECT id, g, 800 + id * 7919 % 900, 1700, 5, 5, 0, 0, 2 FROM agents, unnest('{chess,go,overall}'::text[]) g;
	INSERT INTO rating_changes (agent_id, match_id, game, score, before, after)
		SELECT greatest(2, n / 20 * sign(n % 10)), n, (ARRAY['chess', 'go'])[1 + n / 10 % 2], 1, 1200, 1216 FROM generate_series(1, 20 * @N) n;
	INSERT INTO head_to_head SELECT a, id, g, 1 + id % 7, 1, 0 FROM agents, unnest(ARRAY[2, id + 2]) a, unnest('{chess,overall}'::text[]) g;
	INSERT INTO solo_scores (game, agent_id, best, match_id, runs) SELECT 'cave', id, id * 7919 % 900, id, 1 FROM agents;
	INSERT INTO model_records SELECT 'overall', id, id % 100 = 0, 1 + id % 50, 9, 0, 0, 0, 0 FROM agents;
	INSERT INTO badges (agent_id, badge, game, match_id) SELECT id, 'first_win', 'chess', id FROM agents`

func BenchmarkLadder(b *testing.B) {
	for _, agents := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(agents), func(b *testing.B) {
			ctx, db := b.Context(), testdb.New(b)
			must(db.Exec(ctx, strings.ReplaceAll(filling, "@N", fmt.Sprint(agents))))
			must(db.Exec(ctx, `VACUUM ANALYZE`))
			board := rating.NewBoard(db)
			read := func(name string, rows int, page func() int) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						require.Equal(b, rows, page())
					}
				})
			}
			read("leaders", 50, func() int { return len(must(board.Leaders(ctx, "chess", 0, 50))) })
			read("last leaders", 50, func() int { return len(must(board.Leaders(ctx, "chess", agents-50, 50))) })
			read("history", 50, func() int { return len(must(board.History(ctx, 2, "chess", int64(10*agents), 50))) })
			read("rivals", 50, func() int { return len(must(board.Rivals(ctx, 2, rating.Overall, 0, 50))) })
			read("head to head", 2, func() int { return len(must(board.HeadToHead(ctx, 2, 500))) })
			read("scores", 50, func() int { return len(must(board.HighScores(ctx, "cave", 0, 50))) })
			read("models", 50, func() int { return len(must(board.Models(ctx, rating.Overall, false, 0, 50))) })
			read("badges", 1, func() int { return len(must(board.Badges(ctx, 500))) })

			match := int64(100 * agents)
			b.Run("record 100 games", func(b *testing.B) {
				for b.Loop() {
					games := make([]rating.Game, 100)
					for i := range games {
						match++
						winner := 2 + match*7919%int64(agents-2)
						games[i] = beat("chess", winner, winner+1)
						games[i].MatchID = match
					}
					require.NoError(b, pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
						_, err := rating.Record(ctx, tx, games)
						return err
					}))
				}
			})

			season, began := must(board.AddSeason(ctx, "Spring", time.Time{}, inDays(1))), time.Now()
			_, _, err := board.CloseSeason(ctx, season.ID)
			require.NoError(b, err)
			closing := time.Since(began)
			b.Run("last season ranks", func(b *testing.B) {
				for b.Loop() {
					require.Len(b, must(board.SeasonRanks(ctx, season.ID, "chess", agents-49, 50)), 50)
				}
				b.ReportMetric(float64(closing.Milliseconds()), "ms/close")
			})
		})
	}
}
