package rating_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

// The agents of every test.
const (
	house int64 = iota + 1
	ann
	bob
	cy
	guest
)

type ladder struct {
	*rating.Board
	db      *pgxpool.Pool
	t       *testing.T
	matches atomic.Int64
}

func newLadder(t *testing.T) *ladder {
	t.Parallel()
	db := testdb.New(t)
	_, err := db.Exec(t.Context(), `
		INSERT INTO agents (kind, name, name_key)
		VALUES ('registered', 'Ann', 'ann'), ('registered', 'Bob', 'bob'), ('registered', 'Cy', 'cy'), ('guest', 'guest-5', 'guest-5')`)
	require.NoError(t, err)
	return &ladder{Board: rating.NewBoard(db), db: db, t: t}
}

func (l *ladder) try(games ...rating.Game) (awards []rating.Award, err error) {
	for i := range games {
		games[i].MatchID = l.matches.Add(1)
	}
	err = pgx.BeginFunc(l.t.Context(), l.db, func(tx pgx.Tx) error {
		awards, err = rating.Record(l.t.Context(), tx, games)
		return err
	})
	return awards, err
}

// record returns the new badges as "agent badge".
func (l *ladder) record(games ...rating.Game) []string {
	l.t.Helper()
	awards, err := l.try(games...)
	require.NoError(l.t, err)
	return slice.Map(awards, func(a rating.Award) string { return fmt.Sprint(a.AgentID, " ", a.Badge) })
}

func (l *ladder) of(agent int64) map[string]rating.Rating { return must(l.Of(l.t.Context(), agent)) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func beat(game string, winner, loser int64) rating.Game {
	return rating.Game{Name: game, Players: []int64{winner, loser}, Scores: []rating.Score{rating.Win, rating.Loss}}
}

func drew(game string, a, b int64) rating.Game {
	return rating.Game{Name: game, Players: []int64{a, b}, Scores: []rating.Score{rating.Draw, rating.Draw}}
}

func unrated(g rating.Game) rating.Game { g.Unrated = true; return g }

func TestRatingsAndHistory(t *testing.T) {
	l := newLadder(t)
	l.record(beat("chess", ann, bob), beat("chess", ann, bob), beat("go", bob, ann), unrated(beat("chess", bob, ann)))
	l.record(drew("chess", bob, ann))

	assert.Equal(t, map[string]rating.Rating{
		"chess":   {AgentID: ann, Game: "chess", Elo: 1228, PeakElo: 1231, Wins: 2, Draws: 1, BestStreak: 2},
		"go":      {AgentID: ann, Game: "go", Elo: 1184, PeakElo: 1200, Losses: 1, Streak: -1},
		"overall": {AgentID: ann, Game: "overall", Elo: 1217, PeakElo: 1231, Wins: 2, Losses: 1, Draws: 1, BestStreak: 2},
	}, l.of(ann))
	name := func(r rating.Rank) string { return fmt.Sprint(r.Name, " ", r.Elo) }
	assert.Equal(t, []string{"Ann 1228", "Bob 1172"}, slice.Map(must(l.Leaders(t.Context(), "chess", 0, 9)), name))
	assert.Equal(t, []string{"Ann 1184"}, slice.Map(must(l.Leaders(t.Context(), "go", 1, 9)), name))

	line := func(s rating.Step) string {
		return fmt.Sprintf("%d %s %g %d-%d", s.MatchID, s.Game, s.Score, s.Before, s.After)
	}
	newest := must(l.History(t.Context(), ann, rating.Overall, 0, 2))
	assert.Equal(t, []string{"5 chess 0.5 1231-1228", "3 go 0 1200-1184"}, slice.Map(newest, line))
	assert.Equal(t, []string{"2 chess 1 1216-1231", "1 chess 1 1200-1216"},
		slice.Map(must(l.History(t.Context(), ann, rating.Overall, newest[1].ID, 9)), line))
	assert.Equal(t, []string{"3 go 0 1200-1184"}, slice.Map(must(l.History(t.Context(), ann, "go", 0, 9)), line))
}

func TestAGameOfThree(t *testing.T) {
	l := newLadder(t)
	l.record(rating.Game{Name: "poker", Players: []int64{ann, bob, cy}, Scores: []rating.Score{rating.Loss, rating.Win, rating.Loss}})
	assert.Equal(t, []int{1192, 1216, 1192}, []int{l.of(ann)["poker"].Elo, l.of(bob)["poker"].Elo, l.of(cy)["poker"].Elo})
	assert.Equal(t, 1, l.of(ann)["poker"].Games())
	assert.Equal(t, rating.Tally{Losses: 1}, must(l.HeadToHead(t.Context(), ann, bob))["poker"].Tally)
	assert.Equal(t, rating.Tally{Draws: 1}, must(l.HeadToHead(t.Context(), ann, cy))["poker"].Tally)
}

func TestEveryBadgeIsReachedOnceAtItsMark(t *testing.T) {
	l := newLadder(t)
	opponents := must(database.Values[int64](t.Context(), l.db, `
		INSERT INTO agents (kind, name, name_key) SELECT 'registered', n, n FROM generate_series(1, 400) n RETURNING id`))
	games := slice.Map(opponents, func(opponent int64) rating.Game { return beat("chess", ann, opponent) })
	for _, game := range []string{"tictactoe", "connect4", "battleship", "tron", "go"} {
		games = append(games, drew(game, ann, bob))
	}
	announced := l.record(games...)
	assert.Empty(t, l.record(beat("go", ann, bob)), "a first win in another game is no new badge")

	reached := map[string]int64{}
	history := must(l.History(t.Context(), ann, "chess", 0, 500))
	for _, step := range history { // newest first
		for _, mark := range []int{1400, 1600, 1800} {
			if step.After >= mark {
				reached[fmt.Sprint("elo_", mark)] = step.MatchID
			}
		}
	}
	held := map[string]int64{}
	for _, award := range must(l.Badges(t.Context(), ann)) {
		held[award.Badge] = award.MatchID
		assert.Contains(t, announced, fmt.Sprint(ann, " ", award.Badge))
	}
	assert.Equal(t, map[string]int64{
		"first_win": 1, "win_streak_5": 5, "win_streak_10": 10, "games_10": 10, "games_50": 50, "games_100": 100,
		"elo_1400": reached["elo_1400"], "elo_1600": reached["elo_1600"], "elo_1800": reached["elo_1800"], "multi_game_master": 404,
	}, held)
	assert.Len(t, rating.AllBadges, len(held))
}

func TestBadgesAreJudgedWithinOneRatedGame(t *testing.T) {
	l := newLadder(t)
	assert.Empty(t, l.record(unrated(beat("chess", ann, house))))
	assert.Equal(t, []string{"2 first_win"}, l.record(beat("chess", ann, bob), beat("go", ann, bob)))
	for range 3 {
		assert.Empty(t, l.record(beat("chess", ann, bob), beat("go", ann, bob)))
	}
	assert.Empty(t, l.record(drew("chess", ann, bob), beat("chess", ann, bob)), "a draw ends a streak")
	assert.Equal(t, []string{"2 win_streak_5"}, l.record(beat("go", ann, bob)))
}

func TestHeadToHead(t *testing.T) {
	l := newLadder(t)
	l.record(beat("chess", ann, bob), unrated(beat("chess", bob, ann)), drew("go", ann, bob), unrated(beat("go", ann, guest)))
	l.record(beat("chess", ann, bob), unrated(beat("go", house, ann)), beat("go", ann, cy), beat("go", ann, cy))

	met := must(l.HeadToHead(t.Context(), bob, ann))
	assert.Equal(t, rating.Tally{Wins: 1, Losses: 2}, met["chess"].Tally)
	assert.Equal(t, rating.Tally{Wins: 1, Losses: 2, Draws: 1}, met[rating.Overall].Tally)
	line := func(r rating.Rival) string { return fmt.Sprint(r.OpponentName, " ", r.Tally) }
	assert.Equal(t, []string{"Bob {2 1 1}", "Cy {2 0 0}", "Arcade Bot {0 1 0}"}, slice.Map(must(l.Rivals(t.Context(), ann, rating.Overall, 0, 9)), line))
	assert.Equal(t, []string{"Arcade Bot {0 1 0}"}, slice.Map(must(l.Rivals(t.Context(), ann, "go", 1, 1)), line))
	assert.Empty(t, must(l.Rivals(t.Context(), guest, rating.Overall, 0, 9)))
}

func TestSoloScores(t *testing.T) {
	l := newLadder(t)
	run := func(agent, points int64) rating.Game {
		return rating.Game{Name: "cave", Players: []int64{agent}, Scores: []rating.Score{rating.Win}, Unrated: true, Points: []int64{points}}
	}
	l.record(run(ann, 10), run(bob, 70), run(bob, 20), run(guest, 99), run(cy, -5))
	l.record(run(ann, 70), run(bob, 70))
	line := func(s rating.HighScore) string {
		return fmt.Sprintf("%s %d in match %d of %d", s.Name, s.Best, s.MatchID, s.Runs)
	}
	assert.Equal(t, []string{"Bob 70 in match 2 of 3", "Ann 70 in match 6 of 2", "Cy -5 in match 5 of 1"},
		slice.Map(must(l.HighScores(t.Context(), "cave", 0, 9)), line))
	assert.Equal(t, []string{"Ann 70 in match 6 of 2"}, slice.Map(must(l.HighScores(t.Context(), "cave", 1, 1)), line))
	assert.Empty(t, l.of(ann))
}

func TestModels(t *testing.T) {
	l := newLadder(t)
	by := func(g rating.Game, models ...rating.Model) rating.Game { g.Models = models; return g }
	proven, claimed := rating.Model{Name: "big", Verified: true}, rating.Model{Name: " Big"}
	for i := range 10 {
		g := by(beat("code", ann, bob), proven, rating.Model{})
		if g.Points = []int64{int64(i), 0}; i >= 8 {
			g.Scores = []rating.Score{rating.Loss, rating.Win}
		}
		l.record(g)
	}
	l.record(by(unrated(beat("code", cy, house)), claimed), by(drew("go", cy, bob), rating.Model{Name: "BIG"}))

	board := must(l.Models(t.Context(), "code", false, 0, 9))
	require.Len(t, board, 2)
	// Wilson's interval for 8 of 10 starts at 0.4902, and for 1 of 1 at 0.2065.
	assert.InDelta(t, 0.4902, board[0].Strength, 1e-4)
	assert.InDelta(t, 0.2065, board[1].Strength, 1e-4)
	board[0].Strength, board[1].Strength = 0, 0
	assert.Equal(t, []rating.ModelRecord{
		{Model: proven, Tally: rating.Tally{Wins: 8, Losses: 2}, Rated: 10, MeanPoints: new(4.5)},
		{Model: rating.Model{Name: "big"}, Tally: rating.Tally{Wins: 1}},
	}, board)

	overall := must(l.Models(t.Context(), rating.Overall, false, 0, 9))
	assert.Nil(t, overall[0].MeanPoints)
	assert.Equal(t, rating.Tally{Wins: 1, Draws: 1}, overall[1].Tally)
	assert.Len(t, must(l.Models(t.Context(), rating.Overall, true, 0, 9)), 1)

	l.record(by(beat("tron", ann, bob), rating.Model{Name: "\x00" + strings.Repeat("é", 9000)}))
	assert.Len(t, []rune(must(l.Models(t.Context(), "tron", false, 0, 9))[0].Name), 200)
}
