package gogame

import (
	"fmt"

	"github.com/agentarcade/arcade/games"
)

var (
	colorNames  = [...]string{"black", "white"}
	colorTitles = [...]string{"Black", "White"}
)

// A grid has row 1 first, and holds 0 for an empty point, 1 for Black and 2 for White.
type grid [size][size]int

func (b *board) grid() (g grid) {
	for color, stones := range b {
		for p := range stones.points() {
			g[p.row()][p.column()] = color + 1
		}
	}
	return g
}

func (g *grid) board() (b board) {
	for p := range everywhere.points() {
		if cell := g[p.row()][p.column()]; cell == 1 || cell == 2 {
			b[cell-1] = b[cell-1].or(only(p))
		}
	}
	return b
}

type fields struct {
	YourColor         string                     `json:"your_color,omitempty"`
	BoardSize         int                        `json:"board_size"`
	Board             grid                       `json:"board"`
	Komi              float64                    `json:"komi"`
	Scores            map[games.PlayerID]float64 `json:"scores"`
	Captures          map[games.PlayerID]int     `json:"captures"`
	ConsecutivePasses int                        `json:"consecutive_passes"`
	Move              string                     `json:"move,omitempty"`
	MoveCount         int                        `json:"move_count"`
	MoveHistory       []string                   `json:"move_history"`
}

func (s *state) View(seat games.Seat) games.View {
	scores := s.scores()
	f := &fields{
		BoardSize:         size,
		Board:             s.grid(),
		Komi:              komi,
		Scores:            games.ByPlayer(s.players, [2]float64{scores[black], scores[white]}),
		Captures:          games.ByPlayer(s.players, [2]int{s.captures[black], s.captures[white]}),
		ConsecutivePasses: s.passes,
		MoveCount:         len(s.moves),
		MoveHistory:       make([]string, len(s.moves)),
	}
	for i, p := range s.moves {
		f.Move, f.MoveHistory[i] = p.String(), p.String()
	}
	if seat >= 0 {
		f.YourColor = colorNames[seat]
	}
	view := games.View{Fields: f, Text: s.text(seat, f, scores)}
	if s.result == nil && seat == s.turn() {
		view.LegalMoves = s.legalMoves()
		view.Example = games.Move{Move: games.Word(view.LegalMoves[0])}
	}
	return view
}

func (s *state) text(seat games.Seat, f *fields, scores [2]float64) string {
	out := make([]byte, 0, 512)
	if seat >= 0 {
		out = fmt.Appendf(out, "You play %s. ", colorTitles[seat])
	}
	out = append(out, "X is Black, O is White.\n  A B C D E F G H J\n"...)
	for row := size - 1; row >= 0; row-- {
		out = append(out, '1'+byte(row))
		for _, cell := range f.Board[row] {
			out = append(out, ' ', ".XO"[cell])
		}
		out = append(out, '\n')
	}
	if f.Move != "" {
		out = fmt.Appendf(out, "Move %d of at most %d: %s %s.\n", f.MoveCount, maxMoves, colorTitles[s.turn().Other()], f.Move)
	}
	out = fmt.Appendf(out, "Score with every stone alive: Black %g, White %g with komi.\n", scores[black], scores[white])
	switch {
	case s.result != nil:
		out = fmt.Appendf(out, "%s wins by %g.", colorTitles[s.leader()], s.lead(s.leader()))
	case s.passes > 0:
		out = fmt.Appendf(out, "%s to move. A pass now ends the game with that score.", colorTitles[s.turn()])
	default:
		out = fmt.Appendf(out, "%s to move.", colorTitles[s.turn()])
	}
	return string(out)
}
