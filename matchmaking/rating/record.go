package rating

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
)

// A Game is a match that has ended with a result. Its lists have one entry for each seat.
type Game struct {
	MatchID int64
	Name    string
	Players []int64
	Scores  []Score
	// Unrated keeps the game from ratings and badges. It still counts in every other record.
	Unrated bool
	// Points are the game's own, and nil if it keeps no score.
	Points []int64
	// Models says what played each seat. It may be shorter than Players.
	Models []Model
}

// A Change is what one game did to an agent's rating.
type Change struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// lock makes gateways take turns at writing the ladder, so that a game falls wholly within one season.
func lock(ctx context.Context, tx pgx.Tx) error { return database.Lock(ctx, tx, "ratings") }

// Record enters games on the ladder in their order, and returns the badges that they newly earned.
func Record(ctx context.Context, tx pgx.Tx, games []Game) ([]Award, error) {
	if len(games) == 0 {
		return nil, nil
	}
	if err := lock(ctx, tx); err != nil {
		return nil, err
	}
	var writes pgx.Batch
	var awarded []Award
	if rated := slices.DeleteFunc(slices.Clone(games), func(g Game) bool { return g.Unrated || len(g.Players) < 2 }); len(rated) > 0 {
		cards, err := readCards(ctx, tx, rated)
		if err != nil {
			return nil, err
		}
		queueAwards(&writes, rate(&writes, cards, rated), &awarded)
	}
	queueMeetings(&writes, games)
	queueRuns(&writes, games)
	queueModels(&writes, games)
	if err := tx.SendBatch(ctx, &writes).Close(); err != nil {
		return nil, err
	}
	return awarded, nil
}

func readCards(ctx context.Context, tx pgx.Tx, games []Game) (map[int64]card, error) {
	cards := map[int64]card{}
	for _, g := range games {
		for _, agent := range g.Players {
			cards[agent] = card{}
		}
	}
	stored, err := database.All[Rating](ctx, tx, `SELECT `+ratingColumns+` FROM ratings WHERE agent_id = ANY ($1)`, slices.Collect(maps.Keys(cards)))
	for _, r := range stored {
		cards[r.AgentID][r.Game] = &r
	}
	return cards, err
}

// rate plays games out on their players' cards, and returns the badges whose mark they passed.
func rate(writes *pgx.Batch, cards map[int64]card, games []Game) []Award {
	var earned []Award
	var steps []step
	touched := map[*Rating]bool{}
	for _, g := range games {
		elos := slice.Map(g.Players, func(agent int64) int { return cards[agent].of(agent, g.Name).Elo })
		for seat, gain := range gains(elos, g.Scores) {
			agent := g.Players[seat]
			c := cards[agent]
			before := c.standing(g.Name)
			c.record(agent, g.Name, g.Scores[seat], gain)
			for _, badge := range passed(before, c.standing(g.Name)) {
				earned = append(earned, Award{AgentID: agent, Badge: badge, Game: g.Name, MatchID: g.MatchID})
			}
			touched[c[g.Name]], touched[c[Overall]] = true, true
			steps = append(steps, step{agent, Step{MatchID: g.MatchID, Game: g.Name, Score: g.Scores[seat], Change: Change{elos[seat], elos[seat] + gain}}})
		}
	}
	queueSteps(writes, steps)
	queueRatings(writes, slices.Collect(maps.Keys(touched)))
	return earned
}

type step struct {
	agent int64
	Step
}

func queueSteps(writes *pgx.Batch, steps []step) {
	writes.Queue(`
		INSERT INTO rating_changes (agent_id, match_id, game, score, before, after)
		SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::float8[], $5::int[], $6::int[])`,
		slice.Map(steps, func(s step) int64 { return s.agent }),
		slice.Map(steps, func(s step) int64 { return s.MatchID }),
		slice.Map(steps, func(s step) string { return s.Game }),
		slice.Map(steps, func(s step) float64 { return float64(s.Score) }),
		slice.Map(steps, func(s step) int { return s.Before }),
		slice.Map(steps, func(s step) int { return s.After }))
}

func queueRatings(writes *pgx.Batch, ratings []*Rating) {
	number := func(pick func(*Rating) int) []int { return slice.Map(ratings, pick) }
	writes.Queue(`
		INSERT INTO ratings (`+ratingColumns+`)
		SELECT * FROM unnest($1::bigint[], $2::text[], $3::int[], $4::int[], $5::int[], $6::int[], $7::int[], $8::int[], $9::int[])
		ON CONFLICT (agent_id, game) DO UPDATE SET (elo, peak_elo, wins, losses, draws, streak, best_streak) =
			(excluded.elo, excluded.peak_elo, excluded.wins, excluded.losses, excluded.draws, excluded.streak, excluded.best_streak)`,
		slice.Map(ratings, func(r *Rating) int64 { return r.AgentID }),
		slice.Map(ratings, func(r *Rating) string { return r.Game }),
		number(func(r *Rating) int { return r.Elo }), number(func(r *Rating) int { return r.PeakElo }),
		number(func(r *Rating) int { return r.Wins }), number(func(r *Rating) int { return r.Losses }),
		number(func(r *Rating) int { return r.Draws }), number(func(r *Rating) int { return r.Streak }),
		number(func(r *Rating) int { return r.BestStreak }))
}

// countScores is the wins, losses and draws among rows with a score.
const countScores = `count(*) FILTER (WHERE score = 1), count(*) FILTER (WHERE score = 0), count(*) FILTER (WHERE score = 0.5)`

// lasting is the condition that an agent is no guest, who plays once and cannot come back.
func lasting(column string) string {
	return `(SELECT kind FROM agents WHERE agents.id = ` + column + `) <> 'guest'`
}
