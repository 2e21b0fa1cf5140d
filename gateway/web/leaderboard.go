package web

import (
	"cmp"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

// A ladderView is one page of any leaderboard.
type ladderView struct {
	Tabs, Games, Pager []link
	// Game is empty for all games together.
	Game, Title string
	Offset      int
	Rows        any
	// Sources filters the models.
	Sources []link
	Season  rating.Season
}

func (v *ladderView) ladder() string { return cmp.Or(v.Game, rating.Overall) }

func (s *site) leaderboardPages() {
	tabs := []link{
		{Text: "Ratings", URL: "/leaderboard"}, {Text: "Solo scores", URL: "/leaderboard/scores"},
		{Text: "Models", URL: "/leaderboard/models"}, {Text: "Seasons", URL: "/leaderboard/seasons"},
	}
	page := func(tab int, below, template string, fill func(*gin.Context, *ladderView) error) {
		tabs := slices.Clone(tabs)
		tabs[tab].Current = true
		s.get(tabs[tab].URL+below, func(c *gin.Context) (err error) {
			view := &ladderView{Tabs: tabs}
			if view.Game, err = s.chosenGame(c); err != nil {
				return err
			}
			if err := fill(c, view); err != nil {
				return err
			}
			view.Title = s.titleOf(view.ladder())
			return s.render(c, "leaderboard/"+template, view)
		})
	}
	page(0, "", "ratings", s.ratingLadder)
	page(1, "", "scores", s.scoreLadder)
	page(2, "", "models", s.modelLadder)
	page(3, "", "seasons", s.seasonList)
	page(3, "/:id", "season", s.seasonLadder)
}

func soloGame(game matchmaking.Listing) bool  { return game.Seats == 1 }
func ratedGame(game matchmaking.Listing) bool { return game.Seats > 1 }

func (s *site) ratingLadder(c *gin.Context, v *ladderView) (err error) {
	v.Games = s.gameChoices(c, "Overall", v.Game, ratedGame)
	v.Rows, v.Offset, v.Pager, err = pageByRank(c, func(offset, limit int) ([]rating.Rank, error) {
		return s.Floor.Ratings.Leaders(c.Request.Context(), v.ladder(), offset, limit)
	})
	return err
}

func (s *site) scoreLadder(c *gin.Context, v *ladderView) (err error) {
	menu := s.Floor.Menu()
	if first := slices.IndexFunc(menu, soloGame); v.Game == "" && first >= 0 {
		v.Game = menu[first].Name
	}
	v.Games = s.gameChoices(c, "", v.Game, soloGame)
	v.Rows, v.Offset, v.Pager, err = pageByRank(c, func(offset, limit int) ([]rating.HighScore, error) {
		return s.Floor.Ratings.HighScores(c.Request.Context(), v.Game, offset, limit)
	})
	return err
}

func (s *site) modelLadder(c *gin.Context, v *ladderView) (err error) {
	source := c.Query("source")
	if source != "verified" {
		source = ""
	}
	v.Games = s.gameChoices(c, "Overall", v.Game, everyGame)
	v.Sources = []link{choice(c, "All models", "source", "", source), choice(c, "Verified only", "source", "verified", source)}
	v.Rows, v.Offset, v.Pager, err = pageByRank(c, func(offset, limit int) ([]rating.ModelRecord, error) {
		return s.Floor.Ratings.Models(c.Request.Context(), v.ladder(), source != "", offset, limit)
	})
	return err
}

func (s *site) seasonList(c *gin.Context, v *ladderView) (err error) {
	v.Rows, v.Offset, v.Pager, err = pageByRank(c, func(offset, limit int) ([]rating.Season, error) {
		return s.Floor.Ratings.Seasons(c.Request.Context(), offset, limit)
	})
	return err
}

func (s *site) seasonLadder(c *gin.Context, v *ladderView) error {
	id, err := pathID(c)
	if err != nil {
		return err
	}
	if v.Season, err = s.Floor.Ratings.Season(c.Request.Context(), id); err != nil {
		return err
	}
	switch v.Season.Status {
	case rating.Upcoming:
		return nil
	case rating.Running:
		return s.ratingLadder(c, v)
	}
	v.Games = s.gameChoices(c, "Overall", v.Game, ratedGame)
	v.Rows, v.Offset, v.Pager, err = pageByRank(c, func(offset, limit int) ([]rating.FinalRank, error) {
		return s.Floor.Ratings.SeasonRanks(c.Request.Context(), id, v.ladder(), offset, limit)
	})
	return err
}
