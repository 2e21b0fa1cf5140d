package reasoning

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/reasoning/puzzle"
)

const pointsPerLevel = 10

type round struct {
	puzzle.Puzzle
	level int
	// answers holds each seat's answer as the puzzle would spell it, or "" while there is none.
	answers [2]string
}

func (r *round) points() int { return pointsPerLevel * r.level }

func (r *round) earned(seat games.Seat) int {
	if r.answers[seat] == r.Answer {
		return r.points()
	}
	return 0
}

type state struct {
	seed    games.Seed
	players []games.PlayerID
	done    []*round
	// open is nil at the end.
	open *round
}

func newState(setup games.Setup) (games.State, error) {
	s := &state{seed: setup.Seed, players: setup.Players}
	s.deal()
	return s, nil
}

func (s *state) deal() {
	s.open = nil
	if level := len(s.done) + 1; level <= puzzle.Levels {
		s.open = &round{Puzzle: puzzle.New(level, s.seed.Rand("puzzle "+strconv.Itoa(level))), level: level}
	}
}

func (s *state) mustAct(seat games.Seat) bool { return s.open != nil && s.open.answers[seat] == "" }

func (s *state) ToAct() []games.Seat {
	return slices.DeleteFunc([]games.Seat{0, 1}, func(seat games.Seat) bool { return !s.mustAct(seat) })
}

func (s *state) Apply(seat games.Seat, raw json.RawMessage) error {
	answer, err := readAnswer(raw, &s.open.Puzzle)
	if err != nil {
		return err
	}
	s.open.answers[seat] = answer
	if !s.mustAct(seat.Other()) {
		s.done = append(s.done, s.open)
		s.deal()
	}
	return nil
}

// DefaultAction lets a slow thinker lose one puzzle and not the match. It does not pass twice in a row, so
// that nobody sits through six deadlines for a rival who has left.
func (s *state) DefaultAction(seat games.Seat) json.RawMessage {
	if n := len(s.done); n > 0 && s.done[n-1].answers[seat] == pass {
		return nil
	}
	return json.RawMessage(`{"answer":"` + pass + `"}`)
}

func (s *state) score(seat games.Seat) int {
	total := 0
	for _, r := range s.done {
		total += r.earned(seat)
	}
	return total
}

func (s *state) Result() *games.Result {
	if s.open != nil {
		return nil
	}
	return games.Compared(cmp.Compare(s.score(0), s.score(1)), "points")
}
