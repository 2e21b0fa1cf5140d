package gateway

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

func (g *Gateway) seasonRoutes(tags []string) {
	route(g, "GET /api/seasons", huma.Operation{OperationID: "listSeasons", Summary: "List seasons, newest first", Tags: tags}, g.listSeasons)
	route(g, "GET /api/seasons/{id}", huma.Operation{OperationID: "season", Summary: "One season", Tags: tags},
		func(ctx context.Context, in *ByID) (*reply[season], error) {
			found, err := g.floor.Ratings.Season(ctx, in.ID)
			return &reply[season]{newSeason(found)}, err
		})
	route(g, "GET /api/seasons/{id}/ranks", huma.Operation{OperationID: "seasonRanks", Summary: "A closed season's final ranks", Tags: tags}, g.seasonRanks)
	route(g, "POST /api/seasons", huma.Operation{
		OperationID: "addSeason", Summary: "Schedule a season", Tags: tags, Security: needsOperator, DefaultStatus: http.StatusCreated,
	}, g.addSeason)
	route(g, "POST /api/seasons/{id}/close", huma.Operation{
		OperationID: "closeSeason", Summary: "Close a season now", Tags: tags, Security: needsOperator,
		Description: "Keeps its ranks and resets every rating. Repeating it gives the same answer and changes nothing.",
	}, g.closeSeason)
	route(g, "DELETE /api/seasons/{id}", huma.Operation{
		OperationID: "removeSeason", Summary: "Call off a season, leaving the ratings as they are", Tags: tags, Security: needsOperator,
	}, g.removeSeason)
}

type season struct {
	ID        int64               `json:"season_id"`
	Name      string              `json:"name"`
	Status    rating.SeasonStatus `json:"status" enum:"upcoming,running,closed"`
	Start     time.Time           `json:"start_date"`
	End       time.Time           `json:"end_date"`
	ClosedAt  time.Time           `json:"closed_at,omitzero"`
	Snapshots int64               `json:"snapshots_created" doc:"The number of final ranks kept."`
}

func newSeason(s rating.Season) season {
	out := season{ID: s.ID, Name: s.Name, Status: s.Status, Start: s.Start.UTC(), End: s.End.UTC(), Snapshots: s.Ranks}
	if s.ClosedAt != nil {
		out.ClosedAt = s.ClosedAt.UTC()
	}
	return out
}

type seasonList struct {
	Seasons []season `json:"seasons"`
	Limit   int      `json:"limit"`
	Offset  int      `json:"offset"`
}

func (g *Gateway) listSeasons(ctx context.Context, in *Page) (*reply[seasonList], error) {
	found, err := g.floor.Ratings.Seasons(ctx, in.Offset, in.Limit)
	return &reply[seasonList]{seasonList{slice.Map(found, newSeason), in.Limit, in.Offset}}, err
}

type seasonRequest struct {
	Name  string `json:"name" doc:"1 to 100 characters." example:"Spring"`
	Start string `json:"start_date,omitempty" doc:"An ISO 8601 date or time, in UTC unless it says otherwise. The default is now."`
	End   string `json:"end_date" doc:"When the season closes by itself. A date alone means the end of that day." example:"2030-05-31"`
}

// seasonDate reads an ISO 8601 date or time. A date alone stands for this far into its day.
func seasonDate(field, typed string, intoDay time.Duration) (time.Time, error) {
	typed = strings.Replace(strings.ToUpper(strings.TrimSpace(typed)), " ", "T", 1)
	for _, layout := range []string{time.DateOnly, time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", "2006-01-02T15:04"} {
		// JSON has no way to write a year after 9999, which a time zone or a day's end could reach.
		if t, err := time.Parse(layout, typed); err == nil && t.Year() >= 2000 && t.Year() < 9999 {
			if layout == time.DateOnly {
				t = t.Add(intoDay)
			}
			return t, nil
		}
	}
	return time.Time{}, fault.Invalid.New("invalid_dates", "%q must be a date such as 2030-05-31, or a time such as 2030-05-31T18:00:00Z", field)
}

func (g *Gateway) addSeason(ctx context.Context, in *struct{ Body seasonRequest }) (*reply[season], error) {
	if err := g.operator(ctx); err != nil {
		return nil, err
	}
	var start time.Time
	end, err := seasonDate("end_date", in.Body.End, 24*time.Hour)
	if err == nil && in.Body.Start != "" {
		start, err = seasonDate("start_date", in.Body.Start, 0)
	}
	if err != nil {
		return nil, err
	}
	added, err := g.floor.Ratings.AddSeason(ctx, in.Body.Name, start, end)
	if err != nil {
		return nil, err
	}
	return &reply[season]{newSeason(added)}, g.audited(ctx, "add_season", fmt.Sprint("season ", added.ID), added.Name)
}

func (g *Gateway) closeSeason(ctx context.Context, in *ByID) (*reply[season], error) {
	if err := g.operator(ctx); err != nil {
		return nil, err
	}
	s, closed, err := g.floor.Ratings.CloseSeason(ctx, in.ID)
	if closed {
		err = g.audited(ctx, "close_season", fmt.Sprint("season ", s.ID), s.Name)
	}
	return &reply[season]{newSeason(s)}, err
}

func (g *Gateway) removeSeason(ctx context.Context, in *ByID) (*struct{}, error) {
	if err := g.operator(ctx); err != nil {
		return nil, err
	}
	if err := g.floor.Ratings.RemoveSeason(ctx, in.ID); err != nil {
		return nil, err
	}
	return nil, g.audited(ctx, "remove_season", fmt.Sprint("season ", in.ID), "")
}

type finalRank struct {
	Ranked
	GameType string `json:"game_type"`
	FinalElo int    `json:"final_elo"`
	PeakElo  int    `json:"peak_elo"`
	Results
}

type seasonRanks struct {
	SeasonID int64       `json:"season_id"`
	Limit    int         `json:"limit"`
	Offset   int         `json:"offset"`
	Ranks    []finalRank `json:"ranks"`
}

func (g *Gateway) seasonRanks(ctx context.Context, in *struct {
	ByID
	GameType string `query:"game_type" doc:"A game, or overall. Without it each is listed in turn."`
	Page
}) (_ *reply[seasonRanks], err error) {
	var game string
	if in.GameType != "" {
		if game, err = g.ladderOf(in.GameType); err != nil {
			return nil, err
		}
	}
	found, err := g.floor.Ratings.SeasonRanks(ctx, in.ID, game, in.Offset, in.Limit)
	return &reply[seasonRanks]{seasonRanks{in.ID, in.Limit, in.Offset, slice.Map(found, func(r rating.FinalRank) finalRank {
		tally := rating.Tally{Wins: int64(r.Wins), Losses: int64(r.Losses), Draws: int64(r.Draws)}
		return finalRank{Ranked{r.Place, r.AgentID, r.Name}, r.Game, r.Elo, r.PeakElo, newResults(tally)}
	})}}, err
}
