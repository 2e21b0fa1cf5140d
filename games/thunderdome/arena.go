package thunderdome

import (
	"math/rand/v2"
	"slices"
)

// A cell is a row and a column.
type cell [2]int

type direction struct {
	name string
	step cell
}

var directions = []direction{{"north", cell{-1, 0}}, {"south", cell{1, 0}}, {"west", cell{0, -1}}, {"east", cell{0, 1}}}

func (c cell) plus(step cell) cell { return cell{c[0] + step[0], c[1] + step[1]} }

func (c cell) beside(other cell) bool {
	return slices.ContainsFunc(directions, func(d direction) bool { return c.plus(d.step) == other })
}

const (
	floor = '.'
	wall  = '#'
)

// An arena is square. Whatever is not a wall can be walked on.
type arena [][]byte

// newArena walls up a fifth of the cells, and returns a start for each fighter, none beside another.
func newArena(fighters int, rng *rand.Rand) (arena, []cell) {
	side := 4 + (fighters+1)/2
	a := make(arena, side)
	var cells []cell
	for row := range a {
		a[row] = slices.Repeat([]byte{floor}, side)
		for column := range side {
			cells = append(cells, cell{row, column})
		}
	}
	rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	var starts, rest []cell
	for _, c := range cells {
		if len(starts) < fighters && !slices.ContainsFunc(starts, c.beside) {
			starts = append(starts, c)
		} else {
			rest = append(rest, c)
		}
	}
	// Later starts were chosen to avoid earlier ones, which must not tell on the seats.
	rng.Shuffle(len(starts), func(i, j int) { starts[i], starts[j] = starts[j], starts[i] })
	open := len(cells)
	for _, c := range rest[:len(cells)/5] {
		if a[c[0]][c[1]] = wall; len(a.distances(starts[0])) == open-1 {
			open--
		} else {
			a[c[0]][c[1]] = floor
		}
	}
	return a, starts
}

func (a arena) open(c cell) bool {
	return min(c[0], c[1]) >= 0 && max(c[0], c[1]) < len(a) && a[c[0]][c[1]] != wall
}

// distances returns the steps to each cell that can be reached from the nearest of some cells.
func (a arena) distances(from ...cell) map[cell]int {
	steps := make(map[cell]int, len(a)*len(a))
	for _, c := range from {
		steps[c] = 0
	}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		for _, d := range directions {
			next := queue[0].plus(d.step)
			if _, seen := steps[next]; !seen && a.open(next) {
				steps[next] = steps[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return steps
}
