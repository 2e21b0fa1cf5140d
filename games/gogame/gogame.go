// Package gogame is Go on a 9x9 board, with area scoring and positional superko. Every stone on the final
// board counts as alive, so no judgment or agreement is needed to score a game.
package gogame

import (
	_ "embed" // for the rules and the schema
	"encoding/json"
	"slices"

	"github.com/agentarcade/arcade/games"
)

// maxMoves counts both sides' moves and passes. A game that is played out takes about 120.
const maxMoves = 400

var (
	//go:embed rules.md
	rules string
	//go:embed action.json
	actionSchema []byte
)

// Game is Go. Seat 0 plays Black.
var Game = &games.Game{
	Name:         "go",
	Title:        "Go",
	Version:      1,
	Summary:      "Go on a 9x9 board, with area scoring and komi 6.5.",
	Rules:        rules,
	ActionSchema: actionSchema,
	Seats:        2,
	MaxActions:   maxMoves,
	New:          func(setup games.Setup) (games.State, error) { return newState(setup.Players, board{}), nil },
	House:        house,
	Random:       games.RandomMove,
}

type state struct {
	board
	players  []games.PlayerID
	seen     map[board]bool
	moves    []point
	captures [2]int
	passes   int
	result   *games.Result
}

func newState(players []games.PlayerID, start board) *state {
	return &state{board: start, players: players, seen: map[board]bool{start: true}}
}

func (s *state) turn() games.Seat { return games.Seat(len(s.moves) % 2) }

func (s *state) ToAct() []games.Seat {
	if s.result != nil {
		return nil
	}
	return []games.Seat{s.turn()}
}

func (s *state) Result() *games.Result { return s.result }

func (s *state) Apply(_ games.Seat, action json.RawMessage) error {
	text, err := games.DecodeMove(action, `{"move": "D4"}`)
	if err != nil {
		return err
	}
	// Moves spelled as legal_moves has them skip the parser.
	p := point(slices.Index(names[:], text))
	if p < 0 {
		if p, err = parse(text); err != nil {
			return err
		}
	}
	if p == pass {
		s.passes++
	} else {
		next, fault := s.try(p)
		if fault != "" {
			return games.Illegal(`%s %s; play a point from legal_moves, or "pass"`, p, fault)
		}
		them := s.turn().Other()
		s.captures[s.turn()] += s.board[them].without(next[them]).count()
		s.board, s.seen[next], s.passes = next, true, 0
	}
	s.moves = append(s.moves, p)
	switch {
	case s.passes == 2:
		s.result = games.Won(s.leader(), "scoring")
	case len(s.moves) == maxMoves:
		s.result = games.Won(s.leader(), "move_limit")
	}
	return nil
}

// try returns the board after the side to move plays on p, or else what forbids that.
func (s *state) try(p point) (next board, fault string) {
	if !s.empty().has(p) {
		return next, "is occupied"
	}
	next, ok := s.place(s.turn(), p)
	switch {
	case !ok:
		return next, "is suicide: it captures nothing and leaves its own chain without a liberty"
	case s.seen[next]:
		return next, "would repeat an earlier board (ko)"
	}
	return next, ""
}

func (s *state) legalMoves() []string {
	moves := make([]string, 0, s.empty().count()+1)
	for p := range s.empty().points() {
		if _, fault := s.try(p); fault == "" {
			moves = append(moves, p.String())
		}
	}
	return append(moves, pass.String())
}

func (s *state) leader() games.Seat {
	if s.lead(black) > 0 {
		return black
	}
	return white
}
