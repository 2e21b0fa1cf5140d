package thunderdome

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/agentarcade/arcade/games"
)

// The values of [Fields.Phase].
const (
	PhasePersona = "persona"
	PhaseRoam    = "roam"
	PhaseDuel    = "duel"
	PhaseOver    = "over"
)

// A Fighter is what everybody knows about a seat.
type Fighter struct {
	Symbol   string `json:"symbol"`
	Name     string `json:"name"`
	Persona  string `json:"persona"`
	Position cell   `json:"position"`
	Standing bool   `json:"standing"`
	DuelsWon int    `json:"duels_won"`
	LastMove string `json:"last_move,omitempty"`
	// Ready says that the fighter has made this turn's secret choice.
	Ready    bool        `json:"ready"`
	BeatenBy *games.Seat `json:"beaten_by,omitempty"`
}

type state struct {
	seed     games.Seed
	options  Options
	arena    arena
	fighters []Fighter
	// personas and chosen are secret until everybody is ready.
	personas []Persona
	chosen   []move
	// turn is 0 while personas are chosen. quiet counts the turns since a duel.
	turn, quiet int
	// duels are fought one after another.
	duels []*Duel
	last  *Duel
}

func newState(setup games.Setup) (games.State, error) {
	options, err := readOptions(setup.Options)
	if err != nil {
		return nil, err
	}
	n := len(setup.Players)
	if n != options.Players {
		return nil, fmt.Errorf("%d players sit at a table for %d", n, options.Players)
	}
	a, starts := newArena(n, setup.Seed.Rand("arena"))
	s := &state{seed: setup.Seed, options: options, arena: a, personas: make([]Persona, n), chosen: make([]move, n)}
	for seat, start := range starts {
		symbol := string(rune('A' + seat))
		s.fighters = append(s.fighters, Fighter{Symbol: symbol, Name: "Fighter " + symbol, Position: start, Standing: true})
	}
	return s, nil
}

func (s *state) standing() (seats []games.Seat) {
	for seat, f := range s.fighters {
		if f.Standing {
			seats = append(seats, games.Seat(seat))
		}
	}
	return seats
}

func (s *state) phase() string {
	switch {
	case len(s.standing()) == 1:
		return PhaseOver
	case s.turn == 0:
		return PhasePersona
	case len(s.duels) > 0:
		return PhaseDuel
	}
	return PhaseRoam
}

func (s *state) ToAct() []games.Seat {
	switch s.phase() {
	case PhaseOver:
		return nil
	case PhaseDuel:
		return []games.Seat{s.duels[0].due()}
	}
	return slices.DeleteFunc(s.standing(), func(seat games.Seat) bool { return s.fighters[seat].Ready })
}

func (s *state) Result() *games.Result {
	if s.phase() != PhaseOver {
		return nil
	}
	outcomes := slices.Repeat([]games.Outcome{games.Loss}, len(s.fighters))
	outcomes[s.standing()[0]] = games.Win
	return &games.Result{Outcomes: outcomes, Reason: "last_standing"}
}

func (s *state) Playing(seat games.Seat) bool { return s.fighters[seat].Standing }

// DefaultAction never forfeits, since all who are late together would draw.
func (s *state) DefaultAction(games.Seat) json.RawMessage { return json.RawMessage(Wait) }

func (s *state) Apply(seat games.Seat, raw json.RawMessage) error {
	if seat == games.Referee {
		return s.applyVerdict(raw)
	}
	phase := s.phase()
	a, err := games.Decode[action](raw, examples[phase])
	switch {
	case err != nil:
	case phase == PhaseDuel:
		return s.speak(seat, a)
	case phase == PhaseRoam:
		s.chosen[seat], err = s.readMove(seat, a)
	case a.Persona != Persona{} || !a.waits():
		var persona Persona
		if persona, err = a.Clean(); err == nil {
			s.personas[seat] = persona
		}
	}
	if err == nil {
		s.fighters[seat].Ready = true
		s.endTurn()
	}
	return err
}

func (s *state) Drop(seat games.Seat) {
	s.fighters[seat].Standing, s.fighters[seat].Ready = false, false
	if s.phase() == PhaseOver || len(s.duels) > 0 {
		s.duels = slices.DeleteFunc(s.duels, func(d *Duel) bool { return d.has(seat) })
		return
	}
	s.endTurn()
}

// endTurn reveals the secret choices, once all are in.
func (s *state) endTurn() {
	if len(s.ToAct()) > 0 {
		return
	}
	if s.turn > 0 {
		s.roam()
	}
	for _, seat := range s.standing() {
		f, p := &s.fighters[seat], s.personas[seat]
		f.Name, f.Persona, f.Ready = cmp.Or(p.Name, f.Name), cmp.Or(p.Persona, "A stranger of few words."), false
	}
	clear(s.chosen)
	s.turn++
}

func (s *state) roam() {
	order := s.standing()
	s.seed.Rand(fmt.Sprint("order ", s.turn)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	free := func(seat games.Seat) bool {
		return s.Playing(seat) && !slices.ContainsFunc(s.duels, func(d *Duel) bool { return d.has(seat) })
	}
	for _, seat := range order {
		s.fighters[seat].LastMove = s.chosen[seat].text
		if target := s.chosen[seat].target; target != nil && free(seat) && free(*target) {
			s.duels = append(s.duels, newDuel(seat, *target, false))
		}
	}
	for _, seat := range order {
		to := s.fighters[seat].Position.plus(s.chosen[seat].step)
		if free(seat) && !slices.ContainsFunc(s.fighters, func(f Fighter) bool { return f.Standing && f.Position == to }) {
			s.fighters[seat].Position = to
		}
	}
	if s.quiet++; s.quiet == bellAfter && len(s.duels) == 0 {
		s.duels = append(s.duels, s.bell(order))
	}
	if len(s.duels) > 0 {
		s.quiet = 0
	}
}

// bell pairs those who have fought least, so that hiding earns no place in the final. order breaks ties.
func (s *state) bell(order []games.Seat) *Duel {
	var duel *Duel
	var least []int
	for i, one := range order {
		steps := s.arena.distances(s.fighters[one].Position)
		for _, other := range order[i+1:] {
			rank := []int{s.fighters[one].DuelsWon + s.fighters[other].DuelsWon, steps[s.fighters[other].Position]}
			if duel == nil || slices.Compare(rank, least) < 0 {
				duel, least = newDuel(one, other, true), rank
			}
		}
	}
	return duel
}
