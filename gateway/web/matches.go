package web

import (
	"context"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// A who is an agent as a list names it.
type who struct {
	ID   int64
	Name string
}

// A matchRow is a match in a list. It holds nothing that is secret while the match lasts.
type matchRow struct {
	ID          int64
	Game, Title string
	Players     []who
	Live, Void  bool
	Winner      *who
	// Others are the players but for the winner.
	Others []who
	// Outcome is that of the agent whose games are listed, if any.
	Outcome games.Outcome
	Reason  string
	// Score is a solo run's.
	Score *int64
	// At is when the match began or, once it is over, ended.
	At time.Time
}

func (s *site) matchRows(ctx context.Context, filter match.Filter) ([]matchRow, error) {
	found, err := s.Floor.Matches.List(ctx, filter)
	return slice.Map(found, func(m match.Summary) matchRow {
		row := matchRow{ID: m.ID, Game: m.Game, Title: s.titleOf(m.Game), Live: m.Ending == nil, At: m.CreatedAt}
		winner := games.Spectator
		if end := m.Ending; end != nil {
			row.Void, row.Reason, row.At = end.Void(), end.Reason, end.At
			winner, _ = end.Winner()
			if len(end.Scores) == 1 {
				row.Score = &end.Scores[0]
			}
		}
		for seat, id := range m.Players {
			player := who{int64(id), m.Names[seat]}
			row.Players = append(row.Players, player)
			if games.Seat(seat) == winner {
				row.Winner = &player
			} else {
				row.Others = append(row.Others, player)
			}
			if player.ID == filter.AgentID && !row.Live && !row.Void {
				row.Outcome = m.Ending.Outcomes[seat]
			}
		}
		return row
	}), err
}

// titleOf returns a game's name for people.
func (s *site) titleOf(game string) string {
	if listing, err := s.Floor.Listing(game); err == nil {
		return listing.Title
	}
	return sentenceCase(game)
}

// chosenGame returns the name of the game that the query asks for, or "".
func (s *site) chosenGame(c *gin.Context) (string, error) {
	if c.Query("game") == "" {
		return "", nil
	}
	listing, err := s.Floor.Listing(c.Query("game"))
	if err != nil {
		return "", err
	}
	return listing.Name, nil
}

// gameChoices returns a link for each game that offer accepts, after one for all of them unless all is empty.
func (s *site) gameChoices(c *gin.Context, all, chosen string, offer func(matchmaking.Listing) bool) (links []link) {
	if all != "" {
		links = append(links, choice(c, all, "game", "", chosen))
	}
	for _, game := range s.Floor.Menu() {
		if offer(game) {
			links = append(links, choice(c, game.Title, "game", game.Name, chosen))
		}
	}
	return links
}

func everyGame(matchmaking.Listing) bool { return true }

func (s *site) matchList(c *gin.Context) (err error) {
	var view struct {
		Tabs, Games, Pager []link
		Rows               []matchRow
		match.Filter
		Agent *who
	}
	status := c.Query("status")
	if status != "finished" {
		status = ""
	}
	view.Filter = match.Filter{Finished: status != "", Limit: listRows + 1}
	if view.Game, err = s.chosenGame(c); err != nil {
		return err
	}
	if view.Before, err = queryNumber(c, "before"); err != nil {
		return err
	}
	if view.AgentID, err = queryNumber(c, "agent"); err != nil {
		return err
	}
	if view.AgentID != 0 {
		agent, err := s.Floor.Agents.Get(view.AgentID)
		if err != nil {
			return err
		}
		view.Agent = &who{agent.ID, agent.Name}
	}
	rows, err := s.matchRows(c.Request.Context(), view.Filter)
	if err != nil {
		return err
	}
	view.Rows, view.Pager = pageByID(c, rows, func(m matchRow) int64 { return m.ID })
	view.Tabs = []link{choice(c, "Live", "status", "", status), choice(c, "Finished", "status", "finished", status)}
	view.Games = s.gameChoices(c, "All", view.Game, everyGame)
	return s.render(c, "matches", view)
}
