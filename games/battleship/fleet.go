package battleship

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

type class struct {
	name   string
	length int
}

var classes = [...]class{{"carrier", 5}, {"battleship", 4}, {"cruiser", 3}, {"submarine", 3}, {"destroyer", 2}}

const classList = "carrier, battleship, cruiser, submarine and destroyer"

// classNamed returns an index into classes, or -1.
func classNamed(name string) int {
	return slices.IndexFunc(classes[:], func(c class) bool { return strings.EqualFold(c.name, name) })
}

// A fleet holds the cells of each class's ship.
type fleet [len(classes)][]cell

// shipAt returns the class of a ship that lies on any of the cells, or -1.
func (f *fleet) shipAt(at ...cell) int {
	return slices.IndexFunc(f[:], func(ship []cell) bool {
		return slices.ContainsFunc(at, func(c cell) bool { return slices.Contains(ship, c) })
	})
}

// randomFleet starts again after any clash, which makes every layout equally likely.
func randomFleet(rng *rand.Rand) *fleet {
	var f fleet
	for i := 0; i < len(f); {
		ship := line(cell(rng.IntN(cells)), [...]heading{right, down}[rng.IntN(2)], classes[i].length)
		switch {
		case ship == nil:
		case f.shipAt(ship...) >= 0:
			f, i = fleet{}, 0
		default:
			f[i] = ship
			i++
		}
	}
	return &f
}

// A placement is one ship as an agent sends it.
type placement struct {
	Name      games.Word `json:"name"`
	Start     games.Word `json:"start"`
	Direction games.Word `json:"direction"`
}

var headings = map[string]heading{
	"right": right, "r": right, "east": right, "e": right, "horizontal": right, "h": right, "across": right,
	"down": down, "d": down, "south": down, "s": down, "vertical": down, "v": down,
	"left": {0, -1}, "l": {0, -1}, "west": {0, -1}, "w": {0, -1},
	"up": {-1, 0}, "u": {-1, 0}, "north": {-1, 0}, "n": {-1, 0},
}

func parseFleet(placements []placement) (*fleet, error) {
	var f fleet
	for _, p := range placements {
		i := classNamed(string(p.Name))
		if i < 0 {
			return nil, games.Unreadable(`%.40q is not a ship's "name"; they are %s`, p.Name, classList)
		}
		name := classes[i].name
		if f[i] != nil {
			return nil, games.Illegal("the %s is placed twice; place each of %s once", name, classList)
		}
		if p.Start == "" {
			return nil, games.Unreadable(`the %s has no "start"; give the cell at one end, such as B7`, name)
		}
		start, err := parseCell(string(p.Start))
		if err != nil {
			return nil, err
		}
		h, ok := headings[strings.ToLower(string(p.Direction))]
		if !ok {
			return nil, games.Unreadable(`the %s needs a "direction" of right, down, left or up, not %.40q`, name, p.Direction)
		}
		ship := line(start, h, classes[i].length)
		if ship == nil {
			return nil, games.Illegal("the %s is %d cells long and runs off the board from %s; move or turn it",
				name, classes[i].length, start)
		}
		if other := f.shipAt(ship...); other >= 0 {
			return nil, games.Illegal("the %s overlaps the %s; move one of them", name, classes[other].name)
		}
		f[i] = ship
	}
	for i, ship := range f {
		if ship == nil {
			return nil, games.Illegal("the %s is missing; place each of %s once", classes[i].name, classList)
		}
	}
	return &f, nil
}
