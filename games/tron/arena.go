package tron

import "math/rand/v2"

// One side is even and the other odd, so a cell and its opposite differ in chessboard colour. The cycles
// start on opposite cells and change colour at each step. So they never enter one cell together, and nobody
// can force a draw by ramming.
const (
	width  = 16
	height = 15
)

// A cell is a row and a column, counted from the top left.
type cell [2]int

func (c cell) inside() bool { return c[0] >= 0 && c[0] < height && c[1] >= 0 && c[1] < width }

// opposite is where half a turn of the arena takes c.
func (c cell) opposite() cell { return cell{height - 1 - c[0], width - 1 - c[1]} }

func (c cell) step(d direction) cell { return cell{c[0] + steps[d][0], c[1] + steps[d][1]} }

type direction int

const (
	up direction = iota
	right
	down
	left
	directions
)

var (
	steps          = [directions]cell{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}
	directionNames = [directions]string{"up", "right", "down", "left"}
)

func (d direction) String() string { return directionNames[d] }

func (d direction) reverse() direction { return (d + 2) % directions }

// A grid is a set of cells, one bit for each.
type grid [height]uint16

func (g *grid) has(c cell) bool { return c.inside() && g[c[0]]>>c[1]&1 == 1 }

func (g *grid) add(c cell) { g[c[0]] |= 1 << c[1] }

func (g *grid) remove(c cell) { g[c[0]] &^= 1 << c[1] }

// An arena is the opening position for seat 0. Seat 1 has the same, turned by half a turn.
type arena struct {
	start   cell
	heading direction
	walls   []cell
}

// runway is how many cells ahead of a start are free, so that one late move does not lose the match.
const runway = 3

func newArena(rng *rand.Rand) arena {
	a := arena{
		start:   cell{runway + rng.IntN(height-2*runway), runway + rng.IntN(3)},
		heading: direction(rng.IntN(int(directions))),
	}
	// Three steps from the innermost column would meet the rival's runway.
	if a.heading == right {
		a.start[1] -= 2
	}
	if rng.IntN(2) == 0 {
		a.start, a.heading = a.start.opposite(), a.heading.reverse()
	}

	var taken grid
	for c, i := a.start, 0; i <= runway; c, i = c.step(a.heading), i+1 {
		taken.add(c)
		taken.add(c.opposite())
	}
	for range 2 + rng.IntN(3) {
		c, along := cell{rng.IntN(height), rng.IntN(width)}, direction(rng.IntN(int(directions)))
		for n := 1 + rng.IntN(3); n > 0 && c.inside() && !taken.has(c); n, c = n-1, c.step(along) {
			taken.add(c)
			taken.add(c.opposite())
			a.walls = append(a.walls, c, c.opposite())
		}
	}
	return a
}
