//go:build interop

package site

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/sandbox"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testmodel"
	"github.com/agentarcade/arcade/matchmaking/judge/judgetest"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/referee"
)

// The sandbox runs JavaScript in a copy of this binary.
func init() { sandbox.RunWorkerIfAsked() }

// gameMarkup would add an element and open a dialog if a page took it for HTML. It is short enough for a name.
func gameMarkup(where string) string { return `"><img src=x onerror=alert()>` + where }

func gamePlayer(a *testarcade.Arcade, name string) *client.Client {
	return a.WithWallet(a.Agent(name), a.Node.NewWallet())
}

// gameAct plays an action that must be accepted.
func gameAct(t *testing.T, a *testarcade.Arcade, seat *client.Seat, action string) {
	t.Helper()
	_, err := seat.Act(t.Context(), a.Look(seat).Turn, json.RawMessage(action), 0)
	require.NoError(t, err)
}

func TestAGameIsWatchedLiveAndThenReplayed(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	front := newGameProxy(t, a)
	white, black := a.Match(gamePlayer(a, "Ada"), gamePlayer(a, "Bo"), client.Join{Game: "chess", Clock: "correspondence"})
	play := func(seat *client.Seat, move string) any {
		gameAct(t, a, seat, fmt.Sprintf(`{"move": %q, "reasoning": "I like %s"}`, move, move))
		return nil
	}
	play(white, "f2f3")
	game := a.Look(white)

	browse(t, front.arcade, "game_live.mjs", map[string]any{"id": game.GameID, "winner": game.Players[1].Name}, steps{
		"move": func() any { return play(black, "e7e5") },
		"drop and move": func() any {
			front.CloseClientConnections()
			return play(white, "g2g4")
		},
		"fail": func() any {
			front.failing.Store(true)
			front.CloseClientConnections()
			return nil
		},
		"mate and recover": func() any {
			defer front.failing.Store(false)
			return play(black, "d8h4")
		},
	})
}

// A markupPlayer is a bot that puts markup wherever a player can write.
type markupPlayer struct{ client.Player }

func (p markupPlayer) Choose(ctx context.Context, state client.State, refused []client.Refused) (json.RawMessage, error) {
	chosen, err := p.Player.Choose(ctx, state, refused)
	var action map[string]any
	if err == nil {
		err = json.Unmarshal(chosen, &action)
	}
	if err != nil {
		return nil, err
	}
	action["reasoning"], action["message"] = gameMarkup("reasoning"), gameMarkup("message")
	for _, field := range []string{"name", "persona", "say"} {
		if action[field] != nil {
			action[field] = gameMarkup(field)
		}
	}
	if strings.Contains(string(state.ExampleAction), `"review"`) {
		action["review"], action["pass"] = gameMarkup("review"), false
	}
	if code, ok := action["solution"].(string); ok {
		action["solution"] = code + "\n'" + gameMarkup("solution") + "'\n"
	}
	if files, ok := action["files"].([]any); ok {
		action["files"] = append(files, map[string]string{"path": "page.html", "content": gameMarkup("file")})
	}
	return json.Marshal(action)
}

func TestEveryFrameOfEveryGameIsDrawn(t *testing.T) {
	t.Parallel()
	judge := testmodel.Start(t, func(call testmodel.Call) testmodel.Answer { return judgetest.Favor(call, "README") })
	a := testarcade.New(t, func(c *server.Config) {
		runner, err := referee.NewCode(t.Context(), c.Log)
		require.NoError(t, err)
		c.Referees = map[string]match.Referee{c.Catalog.Latest("code_challenge").Referee: runner}
		c.Models.Judge, c.Models.Getenv = "openai:judge", judge.Getenv
	})
	options := map[string]string{
		"thunderdome": fmt.Sprintf(`{"players": 3, "theme": %q}`, gameMarkup("theme")),
		"buildoff":    fmt.Sprintf(`{"mission": %q}`, gameMarkup("mission")),
	}
	written := map[string][]string{
		"negotiation": {"message"}, "code_challenge": {"solution"},
		"thunderdome": {"theme", "name", "persona", "say"}, "buildoff": {"mission", "file", "review"},
	}
	players := []*client.Client{gamePlayer(a, gameMarkup("agent")), gamePlayer(a, "Marlowe"), gamePlayer(a, "Juniper")}

	var played []map[string]any
	var playing sync.WaitGroup
	for _, game := range a.Config.Catalog.Current() {
		join := client.Join{Game: game.Name, Opponent: "agent", Clock: "correspondence"}
		if chosen := options[game.Name]; chosen != "" {
			join.Options = json.RawMessage(chosen)
		}
		table, err := game.TableFor(join.Options)
		require.NoError(t, err)
		var seats []*client.Seat
		for _, player := range players[:table.Seats] {
			seats = append(seats, a.Join(player, join))
		}
		id := a.Look(seats[0]).GameID
		var texts []string
		for _, where := range append(written[game.Name], "agent", "reasoning") {
			texts = append(texts, gameMarkup(where))
		}
		played = append(played, map[string]any{
			"id": id, "name": game.Name, "texts": texts, "opening": a.Do(fmt.Sprintf("GET /api/games/%d/replay", id), "").JSON,
		})
		for i, seat := range seats {
			playing.Go(func() {
				_, err := seat.Play(t.Context(), markupPlayer{client.Bot(gameBot(game, i))}, nil)
				assert.NoError(t, err, game.Name)
			})
		}
	}
	playing.Wait()
	browse(t, a, "game_frames.mjs", played, nil)
}

// gameBot sets the house against chance where two house bots would play long or alike, or miss nothing.
func gameBot(game *games.Game, seat int) games.Bot {
	if seat == 1 && (game.Name == "chess" || game.Name == "tictactoe" || game.Name == "connect4" || game.Name == "trading") {
		return game.Random
	}
	return game.House
}
