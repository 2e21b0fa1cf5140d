// Package example is the game of docs/adding-a-game.md. It is not in the catalog.
package example

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/agentarcade/arcade/games"
)

const (
	rounds   = 5
	maxSeats = 8
)

// Game is Lowest Unique Number.
var Game = &games.Game{
	Name:    "lowest_unique",
	Title:   "Lowest unique number",
	Version: 1,
	Summary: "Pick the lowest number that nobody else picks.",
	Rules: "In each of five rounds, all pick a number from 1 to 9 in secret, as in `{\"move\": 2}`. The lowest " +
		"number that only one player picked scores a point. Most points wins. `scores` is a list by seat.",
	ActionSchema: json.RawMessage(`{"type": "object", "required": ["move"], "properties": {"move": {"type": ["integer", "string"]}}}`),
	Seats:        3,
	MaxActions:   rounds * maxSeats,
	Table:        table,
	New: func(setup games.Setup) (games.State, error) {
		n := len(setup.Players)
		return &state{picks: make([]int, n), scores: make([]int64, n), out: make([]bool, n)}, nil
	},
	House:  games.BotOf(func(_ games.Common, rng *rand.Rand) any { return map[string]int{"move": 1 + rng.IntN(3)} }),
	Random: games.RandomMove,
}

func table(options json.RawMessage) (games.Table, error) {
	asked := struct{ Seats int }{3}
	if options != nil && json.Unmarshal(options, &asked) != nil || asked.Seats < 3 || asked.Seats > maxSeats {
		return games.Table{}, games.Unreadable(`"options" must be like {"seats": 4}, with 3 to %d seats`, maxSeats)
	}
	return games.Table{Seats: asked.Seats}, nil
}

type state struct {
	round  int
	picks  []int // 0 until the seat has picked
	scores []int64
	out    []bool
	result *games.Result
}

func (s *state) Result() *games.Result        { return s.result }
func (s *state) Scores() []int64              { return s.scores }
func (s *state) Playing(seat games.Seat) bool { return !s.out[seat] }

func (s *state) ToAct() (seats []games.Seat) {
	for seat, pick := range s.picks {
		if s.result == nil && pick == 0 && !s.out[seat] {
			seats = append(seats, games.Seat(seat))
		}
	}
	return seats
}

func (s *state) Apply(seat games.Seat, action json.RawMessage) error {
	move, err := games.DecodeMove(action, `{"move": 2}`)
	if err != nil {
		return err
	}
	pick, ok := games.Word(move).Int()
	if !ok || pick < 1 || pick > 9 {
		return games.Illegal("pick a whole number from 1 to 9")
	}
	s.picks[seat] = pick
	s.settle()
	return nil
}

func (s *state) Drop(seat games.Seat) {
	s.out[seat], s.picks[seat] = true, 0
	s.settle()
}

// settle scores a round that is complete, and ends a game that is.
func (s *state) settle() {
	if len(s.ToAct()) == 0 {
		for pick := 1; pick <= 9; pick++ {
			if i := slices.Index(s.picks, pick); i >= 0 && !slices.Contains(s.picks[i+1:], pick) {
				s.scores[i]++
				break
			}
		}
		clear(s.picks)
		s.round++
	}
	if last := slices.Index(s.out, false); !slices.Contains(s.out[last+1:], false) {
		s.result = games.Ranked(s.scores, s.out, "last_standing")
	} else if s.round == rounds {
		s.result = games.Ranked(s.scores, s.out, "most_points")
	}
}

func (s *state) View(viewer games.Seat) games.View {
	fields := struct {
		Scores   []int64 `json:"scores"`
		YourPick int     `json:"your_pick,omitempty"`
		Picks    []int   `json:"picks,omitempty"`
	}{Scores: s.scores}
	text := fmt.Sprintf("%d of %d rounds are played. Points by seat: %v.", s.round, rounds, s.scores)
	if viewer >= 0 {
		fields.YourPick = s.picks[viewer]
		text += fmt.Sprintf(" You have seat %d, counting from 0.", viewer)
	} else if viewer == games.Revealed {
		fields.Picks = s.picks
	}
	return games.View{
		Fields: fields, Text: text, Example: games.Move{Move: "9"},
		LegalMoves: []string{"1", "2", "3", "4", "5", "6", "7", "8", "9"},
	}
}
