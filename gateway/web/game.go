package web

import (
	"context"
	"encoding/json"
	"io/fs"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

// gamePages adds /games/{id}.
func (s *site) gamePages() { s.get("/games/:id", s.showGame) }

// A gamePage holds only what is public. In particular it has no match.Info, whose seed is secret until the end.
type gamePage struct {
	ID          int64
	Name, Title string
	// Module is the address of the script that draws the game, if it has one.
	Module  string
	Clock   match.Clock
	Unrated string
	Seats   []gameSeat
	// Text is the position in words.
	Text     string
	SeedHash string
	// Notation is the kind of file that the game can be saved as, if there is one.
	Notation string
	Pot      gamePot

	// Ending and Seed are set once the game is over, and Winner if it has one.
	Ending *match.Ending
	Seed   string
	Winner *gameSeat
}

type gameSeat struct {
	ID      games.PlayerID
	Name    string
	Outcome games.Outcome
	Rating  *rating.Change
}

// Gain is what the game did to the seat's rating.
func (s gameSeat) Gain() int { return s.Rating.After - s.Rating.Before }

func (s *site) showGame(c *gin.Context) error {
	id, err := pathID(c)
	if err != nil {
		return err
	}
	m, err := s.Floor.Matches.Match(id)
	if err == nil {
		err = m.Refresh()
	}
	if err != nil {
		return err
	}
	now := m.Snapshot(games.Spectator)
	var view games.Common
	if err := json.Unmarshal(now.View, &view); err != nil {
		return err
	}
	page := gamePage{
		ID: id, Name: now.Game, Title: sentenceCase(now.Game), Module: gameModule(now.Game), Clock: now.Clock,
		Unrated: now.Unrated, Text: view.Text, SeedHash: now.Seed.Hash(), Ending: now.Ending,
	}
	// A game that is no longer offered still has its replays, and most games have no notation.
	if listing, err := s.Floor.Listing(now.Game); err == nil {
		page.Title = listing.Title
	}
	if record, err := m.Record(); err == nil {
		page.Notation = record.Extension
	}
	if page.Seats, err = s.gameSeats(c.Request.Context(), now); err != nil {
		return err
	}
	if page.Pot, err = s.gamePot(c.Request.Context(), id); err != nil {
		return err
	}
	if now.Ending != nil {
		page.Seed = now.Seed.String()
		if seat, won := now.Ending.Winner(); won {
			page.Winner = &page.Seats[seat]
		}
	}
	return s.render(c, "game", page)
}

func gameModule(game string) string {
	name := "games/draw/" + game + ".js"
	if _, err := fs.Stat(assetFiles, "assets/"+name); err != nil {
		return ""
	}
	return assetURL(name)
}

func (s *site) gameSeats(ctx context.Context, now match.Snapshot) ([]gameSeat, error) {
	seats := make([]gameSeat, len(now.Players))
	for i, id := range now.Players {
		seats[i] = gameSeat{ID: id, Name: now.Names[i]}
		if now.Ending == nil || now.Ending.Void() {
			continue
		}
		seats[i].Outcome = now.Ending.Outcomes[i]
		if now.Unrated != "" {
			continue
		}
		var err error
		if seats[i].Rating, err = s.Floor.Ratings.Change(ctx, int64(id), now.ID); err != nil {
			return nil, err
		}
	}
	return seats, nil
}
