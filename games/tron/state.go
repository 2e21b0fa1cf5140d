package tron

import (
	"encoding/json"
	"strings"

	"github.com/agentarcade/arcade/games"
)

type cycle struct {
	// trail runs from the start to the head.
	trail   []cell
	heading direction
	// next is this round's sealed move. It counts only if steered is set.
	next    direction
	steered bool
	crashed bool
}

func (c *cycle) head() cell { return c.trail[len(c.trail)-1] }

type state struct {
	players []games.PlayerID
	walls   []cell
	free    grid
	cycles  [2]cycle
	round   int
	result  *games.Result
}

func newState(setup games.Setup) (games.State, error) {
	a := newArena(setup.Seed.Rand("arena"))
	s := &state{players: setup.Players, walls: a.walls, round: 1, cycles: [2]cycle{
		{trail: []cell{a.start}, heading: a.heading},
		{trail: []cell{a.start.opposite()}, heading: a.heading.reverse()},
	}}
	for row := range s.free {
		s.free[row] = 1<<width - 1
	}
	for _, c := range a.walls {
		s.free.remove(c)
	}
	s.free.remove(a.start)
	s.free.remove(a.start.opposite())
	return s, nil
}

func (s *state) ToAct() []games.Seat {
	var seats []games.Seat
	for seat := range games.Seat(2) {
		if s.result == nil && !s.cycles[seat].steered {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (s *state) Result() *games.Result { return s.result }

func (s *state) DefaultAction(games.Seat) json.RawMessage {
	return json.RawMessage(`{"move":"straight"}`)
}

func (s *state) Apply(seat games.Seat, action json.RawMessage) error {
	move, err := games.DecodeMove(action, `{"move": "up"}`)
	if err != nil {
		return err
	}
	c := &s.cycles[seat]
	d, ok := parseDirection(move, c.heading)
	if !ok {
		return games.Unreadable("%.40q is not a direction; send one of %s", move, strings.Join(c.moves(), ", "))
	}
	if d == c.heading.reverse() {
		return games.Illegal("you are heading %s and cannot reverse; send one of %s",
			c.heading, strings.Join(c.moves(), ", "))
	}
	c.next, c.steered = d, true
	if s.cycles[seat.Other()].steered {
		s.advance()
	}
	return nil
}

func parseDirection(move string, heading direction) (direction, bool) {
	switch strings.ToLower(move) {
	case "up", "u", "north", "n", "↑":
		return up, true
	case "right", "r", "east", "e", "→":
		return right, true
	case "down", "d", "south", "s", "↓":
		return down, true
	case "left", "l", "west", "w", "←":
		return left, true
	case "straight", "straight on", "forward", "ahead":
		return heading, true
	}
	return 0, false
}

// moves lists the legal directions, fatal ones included.
func (c *cycle) moves() []string {
	moves := make([]string, 0, directions-1)
	for d := range directions {
		if d != c.heading.reverse() {
			moves = append(moves, d.String())
		}
	}
	return moves
}

// advance moves both cycles. They never aim at the same cell, so the order does not matter.
func (s *state) advance() {
	for seat := range s.cycles {
		c := &s.cycles[seat]
		c.heading, c.steered = c.next, false
		target := c.head().step(c.heading)
		if c.crashed = !s.free.has(target); !c.crashed {
			s.free.remove(target)
			c.trail = append(c.trail, target)
		}
	}
	switch first, second := s.cycles[0].crashed, s.cycles[1].crashed; {
	case first && second:
		s.result = games.Drawn("both_crashed")
	case first:
		s.result = games.Won(1, "crash")
	case second:
		s.result = games.Won(0, "crash")
	default:
		s.round++
	}
}
