package thunderdome

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/agentarcade/arcade/games"
)

// Fields are the game's part of a view.
type Fields struct {
	Phase      string    `json:"phase"`
	Theme      string    `json:"theme"`
	BestOf     int       `json:"best_of"`
	RoamTurn   int       `json:"roam_turn"`
	BellIn     int       `json:"bell_in"`
	Width      int       `json:"width"`
	Height     int       `json:"height"`
	Board      []string  `json:"board"`
	Fighters   []Fighter `json:"fighters"`
	YourSymbol string    `json:"your_symbol,omitempty"`
	SealedMove string    `json:"sealed_move,omitempty"`
	Duel       *Duel     `json:"duel,omitempty"`
	LastDuel   *Duel     `json:"last_duel,omitempty"`
}

func (s *state) View(viewer games.Seat) games.View {
	if viewer == games.Referee {
		return games.View{Fields: s.dossier()}
	}
	f := Fields{
		Phase: s.phase(), Theme: s.options.Theme, BestOf: s.options.BestOf, RoamTurn: s.turn, BellIn: bellAfter - s.quiet,
		Width: len(s.arena), Height: len(s.arena), Board: s.board(), Fighters: s.fighters, LastDuel: s.last,
	}
	if f.Phase == PhaseDuel {
		f.Duel = s.duels[0]
	}
	if viewer >= 0 {
		f.YourSymbol, f.SealedMove = s.fighters[viewer].Symbol, s.chosen[viewer].text
	}
	view := games.View{Fields: f, Text: f.text(viewer), Example: json.RawMessage(examples[f.Phase])}
	if f.Phase == PhaseRoam && viewer >= 0 {
		view.Example, view.LegalMoves = json.RawMessage(Wait), texts(s.moves(viewer))
	}
	return view
}

func (s *state) board() []string {
	rows := make([]string, len(s.arena))
	for i, row := range s.arena {
		rows[i] = string(row)
	}
	for _, f := range s.fighters {
		if row, column := f.Position[0], f.Position[1]; f.Standing {
			rows[row] = rows[row][:column] + f.Symbol + rows[row][column+1:]
		}
	}
	return rows
}

func quote(text string) string { return strconv.QuoteToGraphic(text) }

func (f Fields) text(viewer games.Seat) string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if viewer >= 0 {
		add("You are fighter %s of %d.", f.YourSymbol, len(f.Fighters))
	}
	if f.Theme != "" {
		add("The theme is %s.", quote(f.Theme))
	}
	if f.Phase == PhasePersona {
		add(`Each fighter now chooses a "name" and a "persona".`)
		return strings.Join(lines, "\n")
	}
	for seat, fighter := range f.Fighters {
		switch {
		case !fighter.Standing:
			add("%s is out.", f.Call(games.Seat(seat)))
		case f.Duel == nil || f.Duel.has(games.Seat(seat)):
			add("%s is at %v, with %d duels won. Persona: %s", f.Call(games.Seat(seat)), fighter.Position, fighter.DuelsWon, quote(fighter.Persona))
		}
	}
	if f.Duel == nil && f.LastDuel != nil {
		add("The last duel:")
		lines = append(lines, f.Tell(f.LastDuel)...)
	}
	switch f.Phase {
	case PhaseRoam:
		add("%s\nTurn %d: MOVE, ATTACK or WAIT. Turns until the bell: %d.", strings.Join(f.Board, "\n"), f.RoamTurn, f.BellIn)
	case PhaseDuel:
		lines = append(lines, f.Tell(f.Duel)...)
		if due := f.Duel.due(); due == games.Referee {
			add("The judge is deciding.")
		} else {
			add(`%s must now "say" a line in round %d, of at most %d.`, f.Call(due), len(f.Duel.Rounds), f.BestOf)
		}
	}
	return strings.Join(lines, "\n")
}

// Call names the fighter at a seat.
func (f Fields) Call(seat games.Seat) string {
	return f.Fighters[seat].Symbol + " " + quote(f.Fighters[seat].Name)
}

// Tell puts a duel into words. As the duel goes on, lines are only ever added.
func (f Fields) Tell(d *Duel) []string {
	lines := []string{fmt.Sprintf("%s attacks %s.", f.Call(d.Attacker), f.Call(d.Defender))}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if d.ByBell {
		lines[0] = "The bell rings. " + lines[0]
	}
	for i, r := range d.Rounds {
		for _, line := range r.Lines {
			if symbol := f.Fighters[line.Seat].Symbol; line.Text == "" {
				add("  %s is silent.", symbol)
			} else {
				add("  %s says %s", symbol, quote(line.Text))
			}
		}
		if r.Winner == nil {
			break
		}
		how := "by silence"
		switch r.DecidedBy {
		case ByJudge:
			one, other := *r.Lines[0].Points, *r.Lines[1].Points
			how = fmt.Sprintf("by %d points to %d", max(one, other), min(one, other))
		case BySeed:
			how = "by the seed, because " + r.Note
		}
		add("  Round %d goes to %s %s.", i+1, f.Fighters[*r.Winner].Symbol, how)
	}
	if d.Winner != nil {
		add("%s wins the duel, and %s is out.", f.Call(*d.Winner), f.Call(d.rival(*d.Winner)))
	}
	return lines
}
