package adventure

import (
	"encoding/json"

	"github.com/agentarcade/arcade/games"
)

const (
	maxCommands = 200
	maxHealth   = 60

	pointsPerRoom    = 10
	pointsForVictory = 300
	pointsPerHealth  = 4
	pointsPerCommand = 2
)

type state struct {
	player games.PlayerID
	rooms  []*room
	// visited is in the order of discovery.
	visited []*room
	here    *room
	// back is the way to the room that the player came from.
	back direction

	health    int
	inventory []item
	weapon    string
	treasure  int
	commands  int
	victory   bool

	// action and output are the last command, in its plainest spelling, and what came of it.
	action, output string
}

func newState(setup games.Setup) (games.State, error) {
	s := &state{
		player: setup.Players[0], rooms: generate(setup.Seed.Rand("dungeon")),
		health: maxHealth, inventory: []item{{Name: sword, Kind: kindWeapon}}, weapon: sword,
		output: "The gate shuts behind you. It will open only for the bearer of the relic.",
	}
	s.enter(s.rooms[0])
	return s, nil
}

func (s *state) enter(r *room) {
	if s.here = r; !r.visited {
		r.visited, s.visited = true, append(s.visited, r)
	}
}

func (s *state) ToAct() []games.Seat {
	if s.Result() != nil {
		return nil
	}
	return []games.Seat{0}
}

func (s *state) Apply(_ games.Seat, raw json.RawMessage) error {
	c, err := readCommand(raw)
	if err != nil {
		return err
	}
	done, err := s.perform(c)
	if err != nil {
		return err
	}
	s.action, s.output = done.action, done.output
	s.commands++
	if s.commands == maxCommands && !s.victory && s.health > 0 {
		s.output += " That was your last command, and the gate stays shut."
	}
	return nil
}

func (s *state) Result() *games.Result {
	outcome, reason := games.Loss, ""
	switch {
	case s.victory:
		outcome, reason = games.Win, "victory"
	case s.health == 0:
		reason = "died"
	case s.commands == maxCommands:
		reason = "out_of_commands"
	default:
		return nil
	}
	return &games.Result{Outcomes: []games.Outcome{outcome}, Reason: reason}
}

type scoreParts struct {
	Exploration int `json:"exploration"`
	Treasure    int `json:"treasure"`
	Victory     int `json:"victory"`
	Survival    int `json:"survival"`
	Speed       int `json:"speed"`
}

func (p scoreParts) total() int { return p.Exploration + p.Treasure + p.Victory + p.Survival + p.Speed }

func (s *state) score() scoreParts {
	p := scoreParts{Exploration: pointsPerRoom * (len(s.visited) - 1), Treasure: s.treasure}
	if s.victory {
		p.Victory, p.Survival, p.Speed = pointsForVictory, pointsPerHealth*s.health, pointsPerCommand*(maxCommands-s.commands)
	}
	return p
}

func (s *state) Scores() []int64 { return []int64{int64(s.score().total())} }
