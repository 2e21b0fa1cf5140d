package thunderdome

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentarcade/arcade/games"
)

// Wait is the action that is legal in every phase.
const Wait = `{"move":"WAIT"}`

// A Persona is a fighter's first action.
type Persona struct {
	Name    string `json:"name"`
	Persona string `json:"persona"`
}

// Clean returns the persona as the game keeps it, or the *games.Refusal that the game would give.
func (p Persona) Clean() (Persona, error) {
	name, nameErr := oneLine("name", p.Name, MaxName)
	persona, err := oneLine("persona", p.Persona, MaxPersona)
	if err == nil && persona == "" {
		err = games.Unreadable(`there is no "persona"; say who you are, as in %s`, examples[PhasePersona])
	}
	return Persona{name, persona}, cmp.Or(nameErr, err)
}

var examples = map[string]string{
	PhasePersona: `{"name": "Old Salt", "persona": "A pirate who hates water."}`,
	PhaseRoam:    `{"move": "MOVE north"}`,
	PhaseDuel:    `{"say": "I have met sharper spoons."}`,
}

// An action has the fields of every phase. A move may also be spread over "action" and "direction" or "target".
type action struct {
	Persona
	Say                             string
	Action, Move, Direction, Target games.Word
}

func (a action) words() []string {
	all := strings.Join([]string{string(a.Action), string(a.Move), string(a.Direction), string(a.Target)}, " ")
	return strings.FieldsFunc(strings.ToLower(all), func(r rune) bool { return unicode.IsSpace(r) || r == '_' || r == ':' })
}

func (a action) waits() bool { return slices.Equal(a.words(), []string{"wait"}) }

// oneLine keeps a player's text from posing as other lines of a view, or from steering a terminal.
func oneLine(field, text string, limit int) (string, error) {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
	if n := utf8.RuneCountInString(text); n > limit {
		return "", games.Illegal("%q has %d characters, and may have up to %d", field, n, limit)
	}
	return text, nil
}

// A move is what a fighter chose in a turn of roaming. With neither step nor target it is WAIT.
type move struct {
	text   string
	step   cell
	target *games.Seat
}

var compass = map[string]string{
	"up": "north", "down": "south", "left": "west", "right": "east", "n": "north", "s": "south", "w": "west", "e": "east",
}

// moves lists what a seat may choose.
func (s *state) moves(seat games.Seat) []move {
	var moves []move
	here := s.fighters[seat].Position
	for _, d := range directions {
		if s.arena.open(here.plus(d.step)) {
			moves = append(moves, move{text: "MOVE " + d.name, step: d.step})
		}
	}
	for _, other := range s.standing() {
		if here.beside(s.fighters[other].Position) {
			moves = append(moves, move{text: "ATTACK " + s.fighters[other].Symbol, target: &other})
		}
	}
	return append(moves, move{text: "WAIT"})
}

func texts(moves []move) (all []string) {
	for _, m := range moves {
		all = append(all, m.text)
	}
	return all
}

func (s *state) readMove(seat games.Seat, a action) (move, error) {
	moves, words := s.moves(seat), append(a.words(), "")
	choices := strings.Join(texts(moves), ", ")
	verb, rest := words[0], strings.TrimSpace(strings.Join(words[1:], " "))
	if rest == "" && verb != "attack" {
		verb, rest = "move", verb
	}
	way := cmp.Or(compass[rest], rest)
	var fits func(move) bool
	switch {
	case a.waits():
		return move{text: "WAIT"}, nil
	case verb == "attack":
		fits = func(m move) bool { return m.target != nil && (rest == "" || s.answersTo(*m.target, rest)) }
	case (verb == "move" || verb == "go") && slices.ContainsFunc(directions, func(d direction) bool { return d.name == way }):
		fits = func(m move) bool { return m.text == "MOVE "+way }
	default:
		return move{}, games.Unreadable(`send an action like %s, where "move" is one of %s`, examples[PhaseRoam], choices)
	}
	switch moves = slices.DeleteFunc(moves, func(m move) bool { return !fits(m) }); {
	case len(moves) == 1:
		return moves[0], nil
	case len(moves) > 1:
		return move{}, games.Unreadable("say whom you attack: %s", strings.Join(texts(moves), ", "))
	case verb == "attack":
		return move{}, games.Illegal("you can attack only a fighter on a cell beside yours; choose one of %s", choices)
	}
	return move{}, games.Illegal("there is a wall to the %s; choose one of %s", way, choices)
}

// answersTo takes one letter for a symbol, so that nobody can draw off attacks by the choice of a name.
func (s *state) answersTo(seat games.Seat, called string) bool {
	if len(called) == 1 {
		return strings.EqualFold(called, s.fighters[seat].Symbol)
	}
	return strings.EqualFold(called, s.fighters[seat].Name)
}
