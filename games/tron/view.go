package tron

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/games"
)

type fields struct {
	Width      int                          `json:"width"`
	Height     int                          `json:"height"`
	Round      int                          `json:"round"`
	Board      []string                     `json:"board"`
	Walls      []cell                       `json:"walls"`
	Cycles     map[games.PlayerID]cycleView `json:"cycles"`
	YourSymbol string                       `json:"your_symbol,omitempty"`
}

type cycleView struct {
	Symbol     string `json:"symbol"`
	Head       cell   `json:"head"`
	Heading    string `json:"heading"`
	Trail      []cell `json:"trail"`
	Crashed    bool   `json:"crashed"`
	Steered    bool   `json:"steered"`
	SealedMove string `json:"sealed_move,omitempty"`
}

// The marks of the board. Heads and trails are indexed by seat.
const (
	freeMark   = '.'
	wallMark   = '#'
	headMarks  = "AB"
	trailMarks = "ab"
)

func (s *state) View(seat games.Seat) games.View {
	f := fields{
		Width: width, Height: height, Round: s.round, Board: s.board(), Walls: append([]cell{}, s.walls...),
		Cycles: make(map[games.PlayerID]cycleView, 2),
	}
	for owner := range games.Seat(2) {
		c := &s.cycles[owner]
		v := cycleView{
			Symbol: headMarks[owner : owner+1], Head: c.head(), Heading: c.heading.String(), Trail: c.trail,
			Crashed: c.crashed, Steered: c.steered,
		}
		if c.steered && (seat == owner || seat == games.Revealed) {
			v.SealedMove = c.next.String()
		}
		f.Cycles[s.players[owner]] = v
	}
	view := games.View{Text: s.text(seat, f.Board)}
	if seat >= 0 {
		f.YourSymbol = headMarks[seat : seat+1]
		if c := &s.cycles[seat]; s.result == nil && !c.steered {
			view.Example, view.LegalMoves = games.Move{Move: games.Word(c.heading.String())}, c.moves()
		}
	}
	view.Fields = f
	return view
}

func (s *state) board() []string {
	marks := bytes.Repeat([]byte{freeMark}, width*height)
	draw := func(mark byte, cells ...cell) {
		for _, c := range cells {
			marks[c[0]*width+c[1]] = mark
		}
	}
	draw(wallMark, s.walls...)
	for seat := range s.cycles {
		draw(trailMarks[seat], s.cycles[seat].trail...)
		draw(headMarks[seat], s.cycles[seat].head())
	}
	all, rows := string(marks), make([]string, height)
	for row := range rows {
		rows[row] = all[row*width:][:width]
	}
	return rows
}

func (s *state) text(seat games.Seat, board []string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Round %d. A and B are the cycles, a and b their trails, # a wall, . free.\n", s.round)
	b.WriteString("    0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15\n")
	for row, marks := range board {
		fmt.Fprintf(&b, "%2d", row)
		for i := range len(marks) {
			b.WriteString("  ")
			b.WriteByte(marks[i])
		}
		b.WriteByte('\n')
	}
	for owner := range games.Seat(2) {
		c, who, did := &s.cycles[owner], "", "heading"
		if owner == seat {
			who = " (you)"
		}
		if c.crashed {
			did = "and crashed going"
		}
		fmt.Fprintf(&b, "%c%s is at row %d, column %d, %s %s.\n",
			headMarks[owner], who, c.head()[0], c.head()[1], did, c.heading)
	}
	if seat >= 0 && s.result == nil {
		s.prompt(&b, &s.cycles[seat])
	}
	return b.String()
}

func (s *state) prompt(b *strings.Builder, c *cycle) {
	if c.steered {
		fmt.Fprintf(b, "You chose %s. Waiting for your rival.", c.next)
		return
	}
	b.WriteString("Choose a move:")
	for d := range directions {
		switch {
		case d == c.heading.reverse():
		case s.free.has(c.head().step(d)):
			fmt.Fprintf(b, " %s is free.", d)
		default:
			fmt.Fprintf(b, " %s crashes.", d)
		}
	}
}
