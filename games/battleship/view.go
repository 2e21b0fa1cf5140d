package battleship

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

type fields struct {
	Phase    string                       `json:"phase"`
	Round    int                          `json:"round"`
	Boards   map[games.PlayerID]boardView `json:"boards"`
	LastShot *shotView                    `json:"last_shot,omitempty"`
}

// A boardView is one player's waters, with the shots that the rival has fired at them.
type boardView struct {
	Placed bool       `json:"placed"`
	Grid   []string   `json:"grid"`
	Ships  []shipView `json:"ships"`
	Shots  []string   `json:"shots"`
	last   *shotView
}

type shipView struct {
	Name   string   `json:"name"`
	Length int      `json:"length"`
	Sunk   bool     `json:"sunk"`
	Cells  []string `json:"cells,omitempty"`
}

type shotView struct {
	Cell    string `json:"cell"`
	Outcome string `json:"outcome"`
	Ship    string `json:"ship,omitempty"`
}

const (
	phasePlacing = "placing"
	phaseFiring  = "firing"

	openMark  = '.'
	missMark  = 'o'
	hitMark   = 'X'
	wreckMark = '#'
	shipMark  = 'S'
)

func (s *state) View(seat games.Seat) games.View {
	f := fields{Phase: phasePlacing}
	if !s.placing() {
		f.Phase, f.Round = phaseFiring, s.rounds()
		if s.Result() == nil {
			f.Round++
		}
	}
	boards := [2]boardView{s.board(0, seat), s.board(1, seat)}
	f.Boards = games.ByPlayer(s.players, boards)
	if seat >= 0 {
		f.LastShot = boards[seat.Other()].last
	}
	view := games.View{Fields: f, Text: s.text(seat, f.Round, boards)}
	if seat >= 0 && s.mustAct(seat) {
		view.LegalMoves = s.legalMoves(seat)
		view.Example = games.Move{Move: games.Word(view.LegalMoves[0])}
	}
	return view
}

func (s *state) legalMoves(seat games.Seat) []string {
	if s.placing() {
		return []string{autoMove}
	}
	moves := make([]string, 0, cells)
	for c, fired := range s.navies[seat].fired {
		if !fired {
			moves = append(moves, cellNames[c])
		}
	}
	return moves
}

// board is what viewer knows of owner's waters. Only its shooter knows of a shot until the round is complete.
func (s *state) board(owner, viewer games.Seat) boardView {
	ships, shots := s.navies[owner].fleet, s.navies[owner.Other()].shots
	if viewer != owner.Other() && viewer != games.Revealed {
		shots = shots[:s.rounds()]
	}
	v := boardView{Placed: ships != nil, Shots: make([]string, len(shots))}
	marks := bytes.Repeat([]byte{openMark}, cells)
	draw := func(class int, ship []cell, mark byte) {
		v.Ships[class].Cells = make([]string, len(ship))
		for i, c := range ship {
			marks[c], v.Ships[class].Cells[i] = mark, c.String()
		}
	}
	for i, c := range classes {
		v.Ships = append(v.Ships, shipView{Name: c.name, Length: c.length})
		if v.Placed && (viewer == owner || viewer == games.Revealed || s.Result() != nil) {
			draw(i, ships[i], shipMark)
		}
	}
	var last shotView
	for i, fired := range shots {
		v.Shots[i] = fired.at.String()
		last, v.last = shotView{Cell: v.Shots[i]}, &last
		switch {
		case fired.wreck != nil:
			draw(fired.class, fired.wreck, wreckMark)
			v.Ships[fired.class].Sunk, last.Outcome, last.Ship = true, "sunk", classes[fired.class].name
		case fired.hit:
			marks[fired.at], last.Outcome = hitMark, "hit"
		default:
			marks[fired.at], last.Outcome = missMark, "miss"
		}
	}
	for row := range slices.Chunk(marks, side) {
		v.Grid = append(v.Grid, string(row))
	}
	return v
}

func (s *state) text(seat games.Seat, round int, boards [2]boardView) string {
	if s.placing() && seat >= 0 && s.mustAct(seat) {
		return "Place your fleet on columns A to J and rows 1 to 10: carrier (5 cells), battleship (4), cruiser (3), " +
			"submarine (3), destroyer (2). Ships may touch but not overlap. Send " + placeExample + "."
	}
	var b strings.Builder
	if s.placing() {
		b.WriteString("The fleets are being placed.")
	} else {
		fmt.Fprintf(&b, "Round %d.", round)
	}
	b.WriteString(" Marks: . not fired at, o miss, X hit, # sunk, S ship.\n")
	if seat < 0 {
		boards[0].write(&b, "Player 1's waters")
		boards[1].write(&b, "Player 2's waters")
		return b.String()
	}
	boards[seat].write(&b, "Your waters")
	boards[seat.Other()].write(&b, "Your rival's waters")
	switch {
	case s.Result() != nil:
		b.WriteString("The game is over.")
	case s.mustAct(seat):
		b.WriteString("Fire at a cell marked . in your rival's waters, with an action like " + fireExample + ".")
	default:
		b.WriteString("Waiting for your rival.")
	}
	return b.String()
}

func (v boardView) write(b *strings.Builder, title string) {
	b.WriteString(title + ":\n   A B C D E F G H I J\n")
	for row, marks := range v.Grid {
		fmt.Fprintf(b, "%2d", row+1)
		for i := range len(marks) {
			b.WriteByte(' ')
			b.WriteByte(marks[i])
		}
		b.WriteByte('\n')
	}
	var afloat, hits []string
	for _, ship := range v.Ships {
		if !ship.Sunk {
			afloat = append(afloat, fmt.Sprintf("%s (%d)", ship.Name, ship.Length))
		}
	}
	for c := range cell(cells) {
		if v.Grid[c/side][c%side] == hitMark {
			hits = append(hits, c.String())
		}
	}
	if afloat != nil {
		fmt.Fprintf(b, "Afloat: %s.\n", strings.Join(afloat, ", "))
	}
	if hits != nil {
		fmt.Fprintf(b, "Hits on ships still afloat: %s.\n", strings.Join(hits, ", "))
	}
	if v.last != nil {
		fmt.Fprintf(b, "Last shot here: %s, %s.\n", v.last.Cell, strings.TrimSpace(v.last.Ship+" "+v.last.Outcome))
	}
}
