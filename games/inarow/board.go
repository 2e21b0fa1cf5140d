package inarow

import (
	"math/bits"
	"slices"

	"github.com/agentarcade/arcade/games"
)

// A board has, for each seat, a bit for each cell that it has marked.
type board [2]uint64

const noCell = -1

func (b board) with(seat games.Seat, cell int) board {
	b[seat] |= 1 << cell
	return b
}

// A geometry is a variant with what follows from it.
type geometry struct {
	Variant
	// Moves run from 0 to choices-1, and name a noun.
	choices int
	noun    string
	// lines holds every winning set of cells, and through those of one cell.
	lines   []uint64
	through [64][]uint64
	// order has the moves that lie on the most lines first, which lets a search cut off early.
	order []int
}

func newGeometry(v Variant) *geometry {
	g := &geometry{Variant: v, choices: v.Rows * v.Columns, noun: "cell"}
	if v.Gravity {
		g.choices, g.noun = v.Columns, "column"
	}
	for cell := range v.Rows * v.Columns {
		for _, way := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			g.addLine(cell, way[0], way[1])
		}
	}
	for move := range g.choices {
		g.order = append(g.order, move)
	}
	slices.SortStableFunc(g.order, func(a, b int) int { return len(g.through[b]) - len(g.through[a]) })
	return g
}

// addLine adds the line that starts on a cell, if it fits on the board.
func (g *geometry) addLine(start, down, right int) {
	lastRow, lastColumn := start/g.Columns+down*(g.Run-1), start%g.Columns+right*(g.Run-1)
	if lastRow >= g.Rows || lastColumn < 0 || lastColumn >= g.Columns {
		return
	}
	var line uint64
	for i := range g.Run {
		line |= 1 << (start + i*(down*g.Columns+right))
	}
	g.lines = append(g.lines, line)
	for rest := line; rest != 0; rest &= rest - 1 {
		cell := bits.TrailingZeros64(rest)
		g.through[cell] = append(g.through[cell], line)
	}
}

// target returns the cell that a move would mark, or noCell.
func (g *geometry) target(b board, move int) int {
	taken := b[0] | b[1]
	if taken>>move&1 != 0 { // a column's number is also that of its top cell
		return noCell
	}
	cell := move
	for g.Gravity && cell+g.Columns < g.Rows*g.Columns && taken>>(cell+g.Columns)&1 == 0 {
		cell += g.Columns
	}
	return cell
}

// completes reports that marks and one more on a cell make a line through it.
func (g *geometry) completes(marks uint64, cell int) bool {
	marks |= 1 << cell
	for _, line := range g.through[cell] {
		if line&^marks == 0 {
			return true
		}
	}
	return false
}

// winningMoves lists the moves that would win at once if it were the seat's turn.
func (g *geometry) winningMoves(b board, seat games.Seat) (moves []int) {
	for move := range g.choices {
		if cell := g.target(b, move); cell != noCell && g.completes(b[seat], cell) {
			moves = append(moves, move)
		}
	}
	return moves
}
