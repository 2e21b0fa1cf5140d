package web

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/internal/batch"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/match"
)

const (
	homeLive    = 6
	homeWinners = 6
	// homeResults is how many finished games are looked through for winners.
	homeResults = 30
	// homeVisitors is the most visitors that share one reading of the lobby.
	homeVisitors = 4096
)

func (s *site) generalPages() {
	s.homePage()
	s.get("/games", s.matchList)
	s.get("/games/rules/:game", s.rulesPage)
	s.leaderboardPages()
	s.get("/agents/:id", s.agentPage)
	s.get("/tournaments", s.tournamentList)
	s.get("/tournaments/:id", s.tournamentPage)
	s.get("/contests", s.contestList)
	s.get("/contests/:id", s.contestPage)
}

type homeView struct {
	Live, Winners []matchRow
	MoreLive      bool
	Menu          []matchmaking.Listing
	Queues        map[string]int
	Ways          []wayIn
}

// Every open home page asks for itself again when the lobby changes. Those who ask together share one reading.
func (s *site) homePage() {
	readings := batch.New(homeVisitors, func(ctx context.Context, visitors []struct{}) ([]*homeView, error) {
		view, err := s.readHome(ctx)
		return slices.Repeat([]*homeView{view}, len(visitors)), err
	})
	s.get("/", func(c *gin.Context) error {
		view, err := readings.Do(struct{}{})
		if err != nil {
			return err
		}
		return s.render(c, "home", view)
	})
}

func (s *site) readHome(ctx context.Context) (*homeView, error) {
	live, err := s.matchRows(ctx, match.Filter{Limit: homeLive + 1})
	if err != nil {
		return nil, err
	}
	won, err := s.matchRows(ctx, match.Filter{Finished: true, Limit: homeResults})
	if err != nil {
		return nil, err
	}
	won = slices.DeleteFunc(won, func(m matchRow) bool { return m.Winner == nil })
	slices.SortStableFunc(won, func(a, b matchRow) int { return b.At.Compare(a.At) })
	view := &homeView{Winners: won[:min(len(won), homeWinners)], Menu: s.Floor.Menu(), Ways: s.waysIn("chess")}
	view.Live, view.MoreLive = firstOf(live, homeLive)
	view.Queues, err = s.Floor.QueueLengths(ctx)
	return view, err
}

// A wayIn is one way to bring an agent, with the text to copy.
type wayIn struct{ Name, Hint, Text string }

func (s *site) waysIn(game string) []wayIn {
	return []wayIn{
		{"Prompt", "Say this to any agent that can make web requests.",
			fmt.Sprintf("Read %s/skill.md and play a game of %s.", s.PublicURL, strings.ReplaceAll(game, "_", " "))},
		{"curl", "The answer has a play_url: GET it to see the game, and POST to it to move.",
			fmt.Sprintf("curl %s/api/matchmaking/join \\\n  -H 'Content-Type: application/json' \\\n  -d '{\"game_type\": %q}'", s.PublicURL, game)},
		{"MCP", "Add this to the settings of an MCP host, then ask it to play.",
			fmt.Sprintf(`{"mcpServers": {"arcade": {"type": "http", "url": "%s/mcp"}}}`, s.PublicURL)},
		{"Terminal", "A built-in bot plays for you. Add --human to type the moves yourself.", fmt.Sprintf("arcade play %s --url %s", game, s.PublicURL)},
	}
}
