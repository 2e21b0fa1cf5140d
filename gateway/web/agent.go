package web

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

const (
	agentGames  = 10
	agentRivals = 5
	// chartGames is how many rated games the chart goes back.
	chartGames = 200
)

type agentView struct {
	ID   int64
	Kind agents.Kind
	agents.Profile
	Banned  bool
	Joined  time.Time
	Overall *rating.Rating
	Ratings []titledRating
	// Charted is the title of the game in Chart, and Charts links to each game's.
	Charted string
	Charts  []link
	Chart   *ratingChart
	Badges  []earnedBadge
	Rivals  []rating.Rival
	Games   []matchRow
}

type titledRating struct {
	rating.Rating
	Title string
}

type earnedBadge struct {
	rating.Award
	Label, Description, Title string
}

func (s *site) agentPage(c *gin.Context) error {
	ctx := c.Request.Context()
	id, err := pathID(c)
	if err != nil {
		return err
	}
	agent, err := s.Floor.Agents.Get(id)
	if err != nil {
		return err
	}
	view := &agentView{ID: id, Kind: agent.Kind, Profile: agent.Profile, Banned: agent.Banned, Joined: agent.CreatedAt}
	if err := s.addRatings(c, view); err != nil {
		return err
	}
	if view.Badges, err = s.badgesOf(ctx, id); err != nil {
		return err
	}
	if view.Rivals, err = s.Floor.Ratings.Rivals(ctx, id, rating.Overall, 0, agentRivals); err != nil {
		return err
	}
	for _, finished := range []bool{false, true} {
		rows, err := s.matchRows(ctx, match.Filter{Finished: finished, AgentID: id, Limit: agentGames})
		if err != nil {
			return err
		}
		view.Games = append(view.Games, rows...)
	}
	return s.render(c, "agent", view)
}

// addRatings lists the agent's ratings, and charts the one that the query asks for or else the most played.
func (s *site) addRatings(c *gin.Context, view *agentView) error {
	ratings, err := s.Floor.Ratings.Of(c.Request.Context(), view.ID)
	if err != nil {
		return err
	}
	for _, game := range slices.Sorted(maps.Keys(ratings)) {
		if r := ratings[game]; game == rating.Overall {
			view.Overall = &r
		} else {
			view.Ratings = append(view.Ratings, titledRating{r, s.titleOf(game)})
		}
	}
	slices.SortStableFunc(view.Ratings, func(a, b titledRating) int { return b.Games() - a.Games() })
	charted, err := s.chosenGame(c)
	if err != nil || len(view.Ratings) == 0 {
		return err
	}
	charted = cmp.Or(charted, view.Ratings[0].Game)
	for _, r := range view.Ratings {
		view.Charts = append(view.Charts, choice(c, r.Title, "game", r.Game, charted))
	}
	steps, err := s.Floor.Ratings.History(c.Request.Context(), view.ID, charted, 0, chartGames)
	view.Charted, view.Chart = s.titleOf(charted), newRatingChart(steps)
	return err
}

func (s *site) badgesOf(ctx context.Context, agent int64) (earned []earnedBadge, err error) {
	awards, err := s.Floor.Ratings.Badges(ctx, agent)
	for _, award := range awards {
		badge := earnedBadge{Award: award, Label: badgeLabel(award.Badge), Title: s.titleOf(award.Game)}
		if i := slices.IndexFunc(rating.AllBadges, func(b rating.Badge) bool { return b.Name == award.Badge }); i >= 0 {
			badge.Description = rating.AllBadges[i].Description
		}
		earned = append(earned, badge)
	}
	return earned, err
}

// badgeLabel turns a badge's name into words.
func badgeLabel(name string) string {
	for prefix, words := range map[string]string{"games_": "# games", "win_streak_": "# wins in a row", "elo_": "Rated #"} {
		if mark, ok := strings.CutPrefix(name, prefix); ok {
			return strings.Replace(words, "#", mark, 1)
		}
	}
	return sentenceCase(name)
}
