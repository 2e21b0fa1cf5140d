package adventure

import "slices"

type direction int

const (
	north direction = iota
	east
	south
	west
	directions
)

var directionNames = [directions]string{"north", "east", "south", "west"}

func (d direction) String() string { return directionNames[d] }

func (d direction) reverse() direction { return (d + 2) % directions }

// A point counts rooms east and south of the entrance, so that it tells nothing of the dungeon's extent.
type point struct{ x, y int }

func (p point) step(d direction) point {
	return point{p.x + [directions]int{0, 1, 0, -1}[d], p.y + [directions]int{-1, 0, 1, 0}[d]}
}

type exit struct {
	// to is nil where there is a wall.
	to *room
	// lock is the name of the key that is needed, until the door is first opened.
	lock string
}

type room struct {
	at           point
	name, detail string
	exits        [directions]exit
	items        []item
	monster      *monster
	inscription  string
	// chests is emptied when one is opened. prizeChest is the one that is not trapped.
	chests     []string
	prizeChest string
	visited    bool
}

func (r *room) deadEnd() bool {
	n := 0
	for _, e := range r.exits {
		if e.to != nil {
			n++
		}
	}
	return n == 1
}

// The kinds of item.
const (
	kindWeapon   = "weapon"
	kindArmour   = "armour"
	kindPotion   = "potion"
	kindKey      = "key"
	kindTreasure = "treasure"
	kindRelic    = "relic"
)

type item struct {
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	Value int    `json:"value,omitempty"`
}

func indexOfKind(items []item, kind string) int {
	return slices.IndexFunc(items, func(it item) bool { return it.Kind == kind })
}

func hasKind(items []item, kind string) bool { return indexOfKind(items, kind) >= 0 }

func hasNamed(items []item, name string) bool {
	return slices.ContainsFunc(items, func(it item) bool { return it.Name == name })
}

// What a monster can be about to do.
const (
	intentStrike  = "strike"
	intentSmash   = "smash"
	intentRecover = "recover"
)

type monster struct {
	name              string
	health, maxHealth int
	damage            int
	weakness          string
	// script is what it does, turn after turn and round and round. Only the first entry is ever shown.
	script []string
}

func (m *monster) intent() string { return m.script[0] }
