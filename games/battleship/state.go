package battleship

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

// A shot holds all that its shooter has learnt from it.
type shot struct {
	at  cell
	hit bool
	// wreck is the ship that this shot sank, if it did, and class is then that ship's class.
	wreck []cell
	class int
}

// A navy is one seat's side of the game.
type navy struct {
	// fleet is nil until it is placed.
	fleet *fleet
	shots []shot
	fired [cells]bool
	sank  int
}

type state struct {
	seed    games.Seed
	players []games.PlayerID
	navies  [2]navy
}

func newState(setup games.Setup) (games.State, error) {
	return &state{seed: setup.Seed, players: setup.Players}, nil
}

func (s *state) placing() bool { return s.navies[0].fleet == nil || s.navies[1].fleet == nil }

// rounds is the number of rounds in which both have fired.
func (s *state) rounds() int { return min(len(s.navies[0].shots), len(s.navies[1].shots)) }

func (s *state) mustAct(seat games.Seat) bool {
	if s.placing() {
		return s.navies[seat].fleet == nil
	}
	return len(s.navies[seat].shots) == s.rounds() && s.Result() == nil
}

func (s *state) ToAct() []games.Seat {
	return slices.DeleteFunc([]games.Seat{0, 1}, func(seat games.Seat) bool { return !s.mustAct(seat) })
}

func (s *state) Result() *games.Result {
	a, b := &s.navies[0], &s.navies[1]
	switch {
	case len(a.shots) != len(b.shots) || max(a.sank, b.sank) < len(classes):
		return nil
	case a.sank == b.sank:
		return games.Drawn("both_fleets_sunk")
	}
	return games.Compared(cmp.Compare(a.sank, b.sank), "fleet_sunk")
}

type action struct {
	Move  games.Word  `json:"move,omitempty"`
	Ships []placement `json:"ships,omitempty"`
}

const (
	autoMove     = "auto"
	placeExample = `{"move": "auto"}, or {"ships": [{"name": "carrier", "start": "B2", "direction": "down"}, ...]} with all five ships`
	fireExample  = `{"move": "B7"}`
)

func isAuto(move games.Word) bool {
	return strings.EqualFold(string(move), autoMove) || strings.EqualFold(string(move), "random")
}

func (s *state) Apply(seat games.Seat, raw json.RawMessage) error {
	example, play := fireExample, s.fire
	if s.placing() {
		example, play = placeExample, s.place
	}
	a, err := games.Decode[action](raw, example)
	switch {
	case err != nil:
		return err
	case a.Move == "" && len(a.Ships) == 0:
		return games.Unreadable(`the action has no "move"; send %s`, example)
	case a.Move != "" && len(a.Ships) > 0:
		return games.Unreadable(`the action has both "move" and "ships"; send %s`, example)
	}
	return play(seat, a)
}

func (s *state) place(seat games.Seat, a action) (err error) {
	switch {
	case len(a.Ships) > 0:
		s.navies[seat].fleet, err = parseFleet(a.Ships)
		return err
	case isAuto(a.Move):
		s.navies[seat].fleet = randomFleet(s.seed.Rand([...]string{"fleet 0", "fleet 1"}[seat]))
		return nil
	}
	if _, err := parseCell(string(a.Move)); err == nil {
		return games.Illegal("place your fleet before you fire; send %s", placeExample)
	}
	return games.Unreadable("%.40q does not place a fleet; send %s", a.Move, placeExample)
}

func (s *state) fire(seat games.Seat, a action) error {
	if len(a.Ships) > 0 || isAuto(a.Move) {
		return games.Illegal("the fleets are placed; fire with an action like %s", fireExample)
	}
	at, err := parseCell(string(a.Move))
	if err != nil {
		return err
	}
	n, target := &s.navies[seat], s.navies[seat.Other()].fleet
	if n.fired[at] {
		return games.Illegal("you have already fired at %s; choose a cell from legal_moves", at)
	}
	n.fired[at] = true
	class := target.shipAt(at)
	fired := shot{at: at, hit: class >= 0}
	if fired.hit && !slices.ContainsFunc(target[class], func(c cell) bool { return !n.fired[c] }) {
		fired.wreck, fired.class = target[class], class
		n.sank++
	}
	n.shots = append(n.shots, fired)
	return nil
}
