package battleship

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/agentarcade/arcade/games"
)

const (
	side  = 10
	cells = side * side
)

// A cell is row*side + column. Its name is the column's letter and the row's number.
type cell int

var cellNames = func() (names [cells]string) {
	for c := range names {
		names[c] = string(rune('A'+c%side)) + strconv.Itoa(c/side+1)
	}
	return names
}()

func (c cell) String() string { return cellNames[c] }

var cellPattern = regexp.MustCompile(`^(?:([A-Z])[\s,:-]*(\d{1,3})|(\d{1,3})[\s,:-]*([A-Z]))$`)

func parseCell(name string) (cell, error) {
	m := cellPattern.FindStringSubmatch(strings.ToUpper(name))
	if m == nil {
		return 0, games.Unreadable("%.40q is not a cell; write a column from A to J and a row from 1 to 10, as in B7", name)
	}
	col := int((m[1] + m[4])[0] - 'A')
	row, _ := strconv.Atoi(m[2] + m[3]) // at most three digits
	if col >= side || row < 1 || row > side {
		return 0, games.Illegal("%.40q is off the board, which runs from A1 to J10", name)
	}
	return cell((row-1)*side + col), nil
}

// A heading is a step in rows and in columns.
type heading struct{ rows, cols int }

var (
	right = heading{0, 1}
	down  = heading{1, 0}
)

// line returns length cells from start on, or nil if they leave the board.
func line(start cell, h heading, length int) []cell {
	row, col := int(start)/side+h.rows*(length-1), int(start)%side+h.cols*(length-1)
	if row < 0 || row >= side || col < 0 || col >= side {
		return nil
	}
	run := make([]cell, length)
	for i := range run {
		run[i] = start + cell(i*(h.rows*side+h.cols))
	}
	return run
}
