package rating

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/loop"
)

const maxSeasonName = 100

var errNoSeason = fault.NotFound.New("season_not_found", "there is no season with this id; GET /api/seasons lists them")

// A SeasonStatus is a stage in a season's life.
type SeasonStatus string

// The stages.
const (
	Upcoming SeasonStatus = "upcoming"
	Running  SeasonStatus = "running"
	Closed   SeasonStatus = "closed"
)

// A Season is a stretch of play at whose close the ranks are kept and all ratings start again.
type Season struct {
	ID         int64
	Name       string
	Start, End time.Time
	Status     SeasonStatus
	// ClosedAt is nil until the season is closed.
	ClosedAt *time.Time
	// Ranks is the number of ranks kept.
	Ranks int64
}

// The database's clock decides, so that all gateways agree.
const seasonColumns = `id, name, starts_at, ends_at,
	CASE WHEN closed_at IS NOT NULL THEN 'closed' WHEN starts_at > clock_timestamp() THEN 'upcoming' ELSE 'running' END, closed_at, ranks`

// AddSeason schedules a season. A zero start means now. Seasons that are not closed cannot overlap.
func (b *Board) AddSeason(ctx context.Context, name string, start, end time.Time) (season Season, err error) {
	name = strings.Join(strings.Fields(name), " ")
	if name == "" || utf8.RuneCountInString(name) > maxSeasonName || strings.ContainsFunc(name, unicode.IsControl) {
		return Season{}, fault.Invalid.New("invalid_name", `"name" must be 1 to %d characters, with no control characters`, maxSeasonName)
	}
	err = pgx.BeginFunc(ctx, b.db, func(tx pgx.Tx) error {
		if err := lock(ctx, tx); err != nil {
			return err
		}
		var now time.Time
		if err := tx.QueryRow(ctx, `SELECT now()`).Scan(&now); err != nil {
			return err
		}
		if start.IsZero() {
			start = now
		}
		start, end = start.Truncate(time.Microsecond), end.Truncate(time.Microsecond)
		// A mistyped year must not wipe the ratings on the spot.
		if !end.After(start) || !end.After(now) {
			return fault.Invalid.New("invalid_dates", "a season must end after its start, and in the future")
		}
		other, err := database.One[Season](ctx, tx, `
			SELECT `+seasonColumns+` FROM seasons WHERE closed_at IS NULL AND tstzrange(starts_at, ends_at) && tstzrange($1, $2) LIMIT 1`, start, end)
		if err == nil {
			return fault.Conflict.New("season_overlaps", "season %d runs from %s until %s; choose dates outside it",
				other.ID, other.Start.UTC().Format(time.RFC3339), other.End.UTC().Format(time.RFC3339))
		} else if !errors.Is(err, pgx.ErrNoRows) {
			return err
		}
		season, err = database.One[Season](ctx, tx, `
			INSERT INTO seasons (name, starts_at, ends_at) VALUES ($1, $2, $3) RETURNING `+seasonColumns, name, start, end)
		return err
	})
	return season, err
}

// RemoveSeason calls off a season that is not closed, and leaves the ratings as they are.
func (b *Board) RemoveSeason(ctx context.Context, id int64) error {
	return pgx.BeginFunc(ctx, b.db, func(tx pgx.Tx) error {
		season, err := lockSeason(ctx, tx, id)
		if err != nil {
			return err
		}
		if season.Status == Closed {
			return fault.Conflict.New("season_closed", "this season is closed, and its ranks are kept for good")
		}
		_, err = tx.Exec(ctx, `DELETE FROM seasons WHERE id = $1`, id)
		return err
	})
}

// Season returns a season by id.
func (b *Board) Season(ctx context.Context, id int64) (Season, error) {
	return readSeason(ctx, b.db, id)
}

func readSeason(ctx context.Context, db database.Querier, id int64) (Season, error) {
	season, err := database.One[Season](ctx, db, `SELECT `+seasonColumns+` FROM seasons WHERE id = $1`, id)
	if errors.Is(err, pgx.ErrNoRows) {
		err = errNoSeason
	}
	return season, err
}

func lockSeason(ctx context.Context, tx pgx.Tx, id int64) (Season, error) {
	if err := lock(ctx, tx); err != nil {
		return Season{}, err
	}
	return readSeason(ctx, tx, id)
}

// Seasons returns a page of seasons, the newest first.
func (b *Board) Seasons(ctx context.Context, offset, limit int) ([]Season, error) {
	return database.All[Season](ctx, b.db, `SELECT `+seasonColumns+` FROM seasons ORDER BY id DESC OFFSET $1 LIMIT $2`, offset, limit)
}

// CloseSeason keeps a season's ranks and resets all ratings. It is safe to repeat: closed is true for the one
// call that did it.
func (b *Board) CloseSeason(ctx context.Context, id int64) (season Season, closed bool, err error) {
	err = pgx.BeginFunc(ctx, b.db, func(tx pgx.Tx) error {
		if season, err = lockSeason(ctx, tx, id); err != nil || season.Status == Closed {
			return err
		}
		if season.Status == Upcoming {
			return fault.Conflict.New("season_not_started", "this season has not started; to call it off, DELETE it")
		}
		// An earlier season that is overdue owns the ratings, so it closes first.
		due, err := database.Values[int64](ctx, tx, `SELECT id FROM seasons WHERE closed_at IS NULL AND ends_at <= $1 ORDER BY ends_at`, season.End)
		if err != nil {
			return err
		}
		for _, id := range due {
			season, err = database.One[Season](ctx, tx, `
				WITH final AS (DELETE FROM ratings RETURNING `+ratingColumns+`), kept AS (
					INSERT INTO season_ranks (season_id, rank, `+ratingColumns+`)
					SELECT $1, row_number() OVER (PARTITION BY game COLLATE "C" ORDER BY elo DESC, agent_id), * FROM final)
				UPDATE seasons SET closed_at = clock_timestamp(), ranks = (SELECT count(*) FROM final) WHERE id = $1 RETURNING `+seasonColumns, id)
			if err != nil {
				return err
			}
		}
		closed = true
		return nil
	})
	return season, closed && err == nil, err
}

// Run closes seasons on their date, until ctx ends. Any number of gateways may run it.
func (b *Board) Run(ctx context.Context, log *slog.Logger) {
	loop.Every(ctx, log, "close seasons", time.Second, nil, func(ctx context.Context) error {
		due, err := database.Values[int64](ctx, b.db, `SELECT id FROM seasons WHERE closed_at IS NULL AND ends_at <= now() ORDER BY ends_at`)
		for _, id := range due {
			season, closed, err := b.CloseSeason(ctx, id)
			if err != nil {
				return err
			}
			if closed {
				log.Info("a season has closed, and ratings start again", "season", id, "ranks", season.Ranks)
			}
		}
		return err
	})
}

// A FinalRank is where an agent stood in one game when a season closed.
type FinalRank struct {
	Place int
	Rank
}

// SeasonRanks returns a page of a closed season's ranks in one game, or with game empty in each game in turn.
func (b *Board) SeasonRanks(ctx context.Context, id int64, game string, offset, limit int) ([]FinalRank, error) {
	season, err := b.Season(ctx, id)
	if err != nil {
		return nil, err
	}
	if season.Status != Closed {
		return nil, fault.NotFound.New("season_not_closed", "this season has no final ranks yet; /api/leaderboard has today's")
	}
	page, args := `ORDER BY game, rank OFFSET $2`, []any{id, offset, limit}
	if game != "" {
		page, args = `AND game = $4 AND rank > $2 ORDER BY rank`, append(args, game)
	}
	return database.All[FinalRank](ctx, b.db, `
		SELECT rank, `+ratingColumns+`, (SELECT name FROM agents WHERE id = agent_id)
		FROM (SELECT * FROM season_ranks WHERE season_id = $1 `+page+` LIMIT $3) page ORDER BY game, rank`, args...)
}
