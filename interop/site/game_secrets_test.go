//go:build interop

package site

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/gateway"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
)

// revealedView is the part of a replay's view that live spectators must not get.
type revealedView struct {
	HoleCards    map[string][]string `json:"hole_cards"`
	MatchHistory []revealedView      `json:"match_history"`
	Boards       map[string]struct {
		Grid  []string
		Ships []struct{ Cells []string }
		Shots []string
	}
	Values        map[string]json.RawMessage
	Fallbacks     map[string]int
	CurrentPuzzle struct {
		Answers     map[string]string
		Explanation json.RawMessage
	} `json:"current_puzzle"`
}

// secrets lists them as they are written in JSON. The one shot that the test makes in the open is at A1.
func (v revealedView) secrets() (all []string) {
	for _, cards := range v.HoleCards {
		all = append(all, cards...)
	}
	for _, hand := range v.MatchHistory {
		all = append(all, hand.secrets()...)
	}
	for _, board := range v.Boards {
		all = append(all, board.Shots...)
		all = append(all, slices.DeleteFunc(board.Grid, func(row string) bool { return !strings.Contains(row, "S") })...)
		for _, ship := range board.Ships {
			all = append(all, ship.Cells...)
		}
	}
	for player, values := range v.Values {
		all = append(all, string(values), strconv.Itoa(v.Fallbacks[player]))
	}
	for _, answer := range v.CurrentPuzzle.Answers {
		all = append(all, answer)
	}
	all = append(all, string(v.CurrentPuzzle.Explanation))
	return slices.DeleteFunc(all, func(secret string) bool { return secret == "" || secret == "A1" })
}

func TestALivePageIsSentNoSecret(t *testing.T) {
	t.Parallel()
	const thought = "a private thought"
	a := testarcade.New(t, func(c *server.Config) { c.Faucet = &gateway.Faucet{} }) // which makes it a dev arcade
	front := newGameProxy(t, a)
	one, other := gamePlayer(a, "Ada"), gamePlayer(a, "Bo")
	var watched []map[string]any
	do := steps{}
	// Each action is for the first seat that must act, and {} stands for its example. shown is in the replay alone.
	for _, game := range []struct {
		name, shown string
		actions     []string
	}{
		{"poker", ".g-hand .g-card:not(.back)", []string{`{"action": "fold"}`, `{"action": "call"}`}},
		{"battleship", ".hull", []string{`{}`, `{}`, `{"move": "A1"}`, `{"move": "A1"}`, `{"move": "J10"}`}},
		{"negotiation", "text=Points with no deal", []string{`{}`, `{"action": "reject"}`}},
		{"reasoning", "text=918273645", []string{`{}`, `{}`, `{"answer": "918273645"}`}},
	} {
		first, second := a.Match(one, other, client.Join{Game: game.name, Clock: "correspondence"})
		id := a.Look(first).GameID
		watched = append(watched, map[string]any{"id": id, "name": game.name, "shown": game.shown, "actions": len(game.actions)})
		do["play "+game.name] = func() any {
			for _, action := range game.actions {
				seat := first
				if !a.Look(seat).YourTurn {
					seat = second
				}
				if action == `{}` {
					action = string(a.Look(seat).ExampleAction)
				}
				gameAct(t, a, seat, `{"reasoning": "`+thought+`", `+action[1:])
			}
			return nil
		}
		var live string
		do["end "+game.name] = func() any {
			live = front.take()
			require.Contains(t, live, "event: move")
			_, err := first.Resign(t.Context())
			require.NoError(t, err)
			return nil
		}
		do["compare "+game.name] = func() any {
			var replay struct {
				Seed  string
				Moves []struct {
					View revealedView `json:"board_state"`
				}
			}
			require.NoError(t, json.Unmarshal([]byte(a.Do(fmt.Sprintf("GET /api/games/%d/replay", id), "").Body), &replay))
			secrets, afterwards := replay.Moves[len(game.actions)-1].View.secrets(), front.take()
			require.NotEmpty(t, secrets, game.name)
			for _, secret := range append(secrets, replay.Seed, thought) {
				word := regexp.MustCompile(`\W` + regexp.QuoteMeta(secret) + `\W`)
				assert.False(t, word.MatchString(live), "%s gave away %s", game.name, secret)
				assert.True(t, word.MatchString(afterwards), "%s never revealed %s", game.name, secret)
			}
			return nil
		}
	}
	browse(t, front.arcade, "game_secrets.mjs", watched, do)
}
