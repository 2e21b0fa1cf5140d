//go:build interop

package markets

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/poker"
)

type pokerView struct {
	Player     games.PlayerID `json:"current_player"`
	HandNumber int            `json:"hand_number"`
	Pot        int            `json:"pot"`
	ToCall     int            `json:"to_call"`
	MinRaise   int            `json:"min_raise"`
	MaxRaise   int            `json:"max_raise"`
	History    []struct {
		Hand      int
		Dealer    games.PlayerID
		Winner    *games.PlayerID
		Showdown  bool
		HoleCards map[games.PlayerID][]string `json:"hole_cards"`
		Board     []string                    `json:"community_cards"`
		Chips     map[games.PlayerID]int
		Actions   []handAction
	} `json:"match_history"`
}

type handAction struct {
	Action string `json:"action"`
	Amount int    `json:"amount"`
}

// A deal is a hand for pokerkit to replay. Pairs list the big blind and then the dealer, as pokerkit does.
type deal struct {
	Stacks   [2]int       `json:"stacks"`
	BigBlind int          `json:"big_blind"`
	Holes    [2]string    `json:"holes"`
	Board    []string     `json:"board"`
	Actions  []handAction `json:"actions"`
}

// A course is what was on offer at each decision of a hand, and the stacks after it.
type course struct {
	Decisions []decision
	Stacks    [2]int
}

type decision struct {
	Dealer   bool
	Pot      int
	ToCall   int `json:"to_call"`
	MinRaise int `json:"min_raise"`
	MaxRaise int `json:"max_raise"`
}

// restless plays at random, but lives longer than the game's Random and often leaves a stack too short for
// a blind or a full raise.
func restless(v pokerView, rng *rand.Rand) json.RawMessage {
	amount := 0
	switch roll := rng.IntN(40); {
	case roll < 3:
		return json.RawMessage(`{"action":"fold"}`)
	case roll == 3:
		return json.RawMessage(`{"action":"all_in"}`)
	case roll < 26 || v.MinRaise == 0:
		return json.RawMessage(`{"action":"call"}`)
	case roll < 29:
		amount = max(v.MaxRaise-rng.IntN(50), v.MinRaise)
	default:
		amount = min(v.MinRaise+rng.IntN(3)*rng.IntN(40), v.MaxRaise)
	}
	return fmt.Appendf(nil, `{"action":"raise","amount":%d}`, amount)
}

func TestChipsAgreeWithPokerkit(t *testing.T) {
	var deals []deal
	var courses []course
	seen := map[string]int{}
	for n := range 1500 {
		table, rng := gametest.NewTable(poker.Game, n), gametest.Seed(n).Rand("restless")
		look := func() (v pokerView) {
			require.NoError(t, json.Unmarshal(table.View(games.Revealed), &v))
			return v
		}
		offers := map[int][]pokerView{}
		for table.State.Result() == nil {
			v := look()
			offers[v.HandNumber] = append(offers[v.HandNumber], v)
			require.NoError(t, table.Apply(table.State.ToAct()[0], restless(v, rng)))
		}

		chips := map[games.PlayerID]int{101: 1000, 102: 1000}
		for _, h := range look().History {
			blind, dealer := 101+102-h.Dealer, h.Dealer
			d := deal{
				Stacks:   [2]int{chips[blind], chips[dealer]},
				BigBlind: []int{20, 20, 20, 40, 40, 40, 40, 80, 80, 80}[h.Hand-1],
				Holes:    [2]string{strings.Join(h.HoleCards[blind], ""), strings.Join(h.HoleCards[dealer], "")},
				Board:    h.Board,
				Actions:  h.Actions[2:],
			}
			chips = h.Chips
			c := course{Decisions: []decision{}, Stacks: [2]int{chips[blind], chips[dealer]}}
			for _, v := range offers[h.Hand] {
				c.Decisions = append(c.Decisions, decision{v.Player == dealer, v.Pot, v.ToCall, v.MinRaise, v.MaxRaise})
			}
			deals, courses = append(deals, d), append(courses, c)
			for kind, happened := range map[string]bool{
				"fold": !h.Showdown, "showdown": h.Showdown, "split": h.Winner == nil,
				"short blind": min(d.Stacks[0], d.Stacks[1]) < d.BigBlind, "no decision": len(d.Actions) == 0,
			} {
				if happened {
					seen[kind]++
				}
			}
		}
	}
	t.Logf("%d hands: %v", len(deals), seen)
	require.Len(t, seen, 5, "a kind of hand never came up")

	for i, want := range ask[course](t, deals, "holdem.py", "hands") {
		require.Equal(t, want, courses[i], "%+v", deals[i])
	}
}
