package inarow

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/agentarcade/arcade/games"
)

var marks = [...]string{"X", "O"}

type fields struct {
	YourMark    string      `json:"your_mark,omitempty"`
	Board       [][]*string `json:"board"`
	Move        *int        `json:"move,omitempty"`
	MoveCount   int         `json:"move_count"`
	MoveHistory []int       `json:"move_history"`
}

func (s *state) View(seat games.Seat) games.View {
	cells := make([]*string, s.Rows*s.Columns)
	for cell := range cells {
		for owner, owned := range s.board {
			if owned>>cell&1 != 0 {
				cells[cell] = &marks[owner]
			}
		}
	}
	f := &fields{Board: slices.Collect(slices.Chunk(cells, s.Columns)), MoveCount: len(s.moves), MoveHistory: s.moves}
	if len(s.moves) > 0 {
		f.Move = &s.moves[len(s.moves)-1]
	}
	if seat >= 0 {
		f.YourMark = marks[seat]
	}
	view := games.View{Fields: f, Text: s.text(f)}
	switch {
	case seat == games.Revealed:
		// Anyone else who saw a miss could pass it on while the win is still there to take.
		view.Fields = struct {
			*fields
			misses
		}{f, s.misses}
		view.Text += describe("win", s.misses.MissedWins) + describe("block", s.misses.MissedBlocks)
	case seat == s.turn() && s.result == nil:
		view.LegalMoves = s.legalMoves()
		view.Example = games.Move{Move: games.Word(view.LegalMoves[0])}
	}
	return view
}

func (s *state) text(f *fields) string {
	out := make([]byte, 0, 256)
	if f.YourMark != "" {
		out = fmt.Appendf(out, "You play %s. ", f.YourMark)
	}
	if s.Gravity {
		out = append(out, "Columns are numbered below.\n"...)
	} else {
		out = append(out, "A free cell shows its number.\n"...)
	}
	for row, cells := range f.Board {
		for column, mark := range cells {
			switch {
			case mark != nil:
				out = append(out, *mark...)
			case s.Gravity:
				out = append(out, '.')
			default:
				out = strconv.AppendInt(out, int64(row*s.Columns+column), 10)
			}
			out = append(out, ' ')
		}
		out[len(out)-1] = '\n'
	}
	if s.Gravity {
		for column := range s.Columns {
			out = append(strconv.AppendInt(out, int64(column), 10), ' ')
		}
		out[len(out)-1] = '\n'
	}
	last := marks[s.turn().Other()]
	if f.Move != nil {
		out = fmt.Appendf(out, "%s played %s %d. ", last, s.noun, *f.Move)
	}
	if s.result == nil {
		return string(out) + marks[s.turn()] + " to move."
	}
	if _, won := s.result.Winner(); won {
		return string(out) + last + " wins."
	}
	return string(out) + "The board is full: a draw."
}

func describe(what string, list []miss) string {
	var out []byte
	for _, m := range list {
		out = fmt.Appendf(out, "\nMove %d: %s played %d and missed a %s at %v.",
			m.MoveNumber, marks[(m.MoveNumber-1)%2], m.Played, what, m.Missed)
	}
	return string(out)
}
