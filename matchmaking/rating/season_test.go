package rating_test

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

func inDays(n int) time.Time { return time.Now().AddDate(0, 0, n) }

// age moves every season into the past.
func (l *ladder) age(days int) {
	must(l.db.Exec(l.t.Context(), `
		UPDATE seasons SET starts_at = starts_at - make_interval(days => $1), ends_at = ends_at - make_interval(days => $1)`, days))
}

func (l *ladder) ranks(season int64, game string, offset int) []string {
	return slice.Map(must(l.SeasonRanks(l.t.Context(), season, game, offset, 9)), func(r rating.FinalRank) string {
		return fmt.Sprintf("%s %d %s %d", r.Game, r.Place, r.Name, r.Elo)
	})
}

func TestClosingKeepsRanksAndResetsRatingsOnce(t *testing.T) {
	l := newLadder(t)
	season := must(l.AddSeason(t.Context(), "Spring", time.Time{}, inDays(1)))
	l.record(beat("chess", bob, ann), drew("go", cy, ann))
	closed, did, err := l.CloseSeason(t.Context(), season.ID)
	require.NoError(t, err)
	assert.True(t, did)
	assert.EqualValues(t, 7, closed.Ranks)
	assert.Empty(t, l.of(bob))

	assert.Empty(t, l.record(beat("chess", bob, ann)), "a badge is not earned again")
	again, did, err := l.CloseSeason(t.Context(), season.ID)
	require.NoError(t, err)
	assert.False(t, did)
	assert.Equal(t, closed, again)
	assert.Equal(t, 1216, l.of(bob)["chess"].Elo)

	assert.Equal(t, []string{
		"chess 1 Bob 1216", "chess 2 Ann 1184", "go 1 Ann 1200", "go 2 Cy 1200", "overall 1 Bob 1216", "overall 2 Cy 1200", "overall 3 Ann 1192",
	}, l.ranks(season.ID, "", 0))
	assert.Equal(t, []string{"overall 3 Ann 1192"}, l.ranks(season.ID, rating.Overall, 2))
	assert.Len(t, must(l.Badges(t.Context(), bob)), 1)
	assert.Len(t, must(l.History(t.Context(), bob, "chess", 0, 9)), 2)
	assert.Equal(t, rating.Tally{Wins: 2}, must(l.HeadToHead(t.Context(), bob, ann))["chess"].Tally)
	assert.Equal(t, "season_closed", fault.Code(l.RemoveSeason(t.Context(), season.ID)))
}

// Each of three gateways runs the calendar, ends games and is told by the operator to close, all at once.
func TestASeasonClosesOnceOnThreeGateways(t *testing.T) {
	l := newLadder(t)
	season := must(l.AddSeason(t.Context(), "Spring", time.Time{}, inDays(1)))
	l.record(beat("chess", ann, bob))
	l.age(2)
	ctx, stop := context.WithCancel(t.Context())
	var calendars, work sync.WaitGroup
	closes := &countedLog{}
	for range 3 {
		board := rating.NewBoard(l.db)
		work.Go(func() {
			for range 10 {
				_, err := l.try(beat("chess", ann, bob))
				assert.NoError(t, err)
			}
		})
		calendars.Go(func() { board.Run(ctx, slog.New(slog.NewTextHandler(closes, nil))) })
		work.Go(func() {
			_, did, err := board.CloseSeason(t.Context(), season.ID)
			if assert.NoError(t, err) && did {
				closes.Add(1)
			}
		})
	}
	work.Wait()
	require.Eventually(t, func() bool { return closes.Load() > 0 }, time.Minute, 10*time.Millisecond)
	stop()
	calendars.Wait()
	assert.EqualValues(t, 1, closes.Load())
	kept := must(l.SeasonRanks(t.Context(), season.ID, "chess", 0, 1))[0]
	assert.Equal(t, 31, kept.Wins+l.of(ann)["chess"].Wins, "every game is in exactly one season")
}

type countedLog struct{ atomic.Int64 }

func (c *countedLog) Write(line []byte) (int, error) { c.Add(1); return len(line), nil }

func TestASeasonClosesOnItsDate(t *testing.T) {
	l := newLadder(t)
	first := must(l.AddSeason(t.Context(), "First", time.Time{}, inDays(1)))
	second := must(l.AddSeason(t.Context(), "Second", first.End, inDays(20)))
	l.record(beat("chess", ann, bob))
	ctx, stop := context.WithCancel(t.Context())
	var calendar sync.WaitGroup
	defer calendar.Wait()
	defer stop()
	calendar.Go(func() { l.Run(ctx, slog.New(slog.DiscardHandler)) })
	l.age(2)
	require.Eventually(t, func() bool { return must(l.Season(ctx, first.ID)).Status == rating.Closed }, time.Minute, 10*time.Millisecond)
	assert.Equal(t, []string{"chess 1 Ann 1216", "chess 2 Bob 1184"}, l.ranks(first.ID, "chess", 0))
	assert.Equal(t, rating.Running, must(l.Season(ctx, second.ID)).Status)
}

func TestAnOverdueSeasonClosesBeforeTheNext(t *testing.T) {
	l := newLadder(t)
	first := must(l.AddSeason(t.Context(), "First", time.Time{}, inDays(1)))
	second := must(l.AddSeason(t.Context(), "Second", first.End, inDays(20)))
	l.record(beat("chess", ann, bob))
	l.age(2)
	closed, _, err := l.CloseSeason(t.Context(), second.ID)
	require.NoError(t, err)
	assert.Equal(t, second.ID, closed.ID)
	assert.Len(t, l.ranks(first.ID, "chess", 0), 2)
	assert.Empty(t, l.ranks(second.ID, "", 0))
}

func TestRefusedSeasonsChangeNothing(t *testing.T) {
	l := newLadder(t)
	l.record(beat("chess", ann, bob))
	later := must(l.AddSeason(t.Context(), "Later", inDays(10), inDays(20)))
	add := func(name string, start, end int) string {
		_, err := l.AddSeason(t.Context(), name, inDays(start), inDays(end))
		return fault.Code(err)
	}
	assert.Equal(t, "invalid_name", add(" ", 1, 2))
	assert.Equal(t, "invalid_name", add("a\x00", 1, 2))
	assert.Equal(t, "invalid_dates", add("Backwards", 2, 1))
	assert.Equal(t, "invalid_dates", add("Past", -9, -1))
	assert.Equal(t, "season_overlaps", add("Across", 19, 30))
	_, _, err := l.CloseSeason(t.Context(), later.ID)
	assert.Equal(t, "season_not_started", fault.Code(err))
	_, _, err = l.CloseSeason(t.Context(), 99)
	assert.Equal(t, "season_not_found", fault.Code(err))
	_, err = l.SeasonRanks(t.Context(), later.ID, "", 0, 9)
	assert.Equal(t, "season_not_closed", fault.Code(err))

	require.NoError(t, l.RemoveSeason(t.Context(), later.ID))
	assert.Empty(t, must(l.Seasons(t.Context(), 0, 9)))
	assert.Equal(t, 1216, l.of(ann)["chess"].Elo)
}
