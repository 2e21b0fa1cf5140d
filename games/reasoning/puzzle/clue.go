package puzzle

import "math/bits"

const (
	maxHouses = 6
	maxTraits = 5
)

// A relation is what a clue says of the houses of two residents, or of one.
type relation int

const (
	same relation = iota
	differs
	directlyLeft
	somewhereLeft
	nextTo
	oneBetween
	twoBetween
	inHouse
	atEnd
)

// A clue names residents by an item: trait*houses + value. For inHouse, y is a house; for atEnd it is unused.
type clue struct {
	relation relation
	x, y     int
}

// A street holds, as bits, the houses in which each item may still be.
type street struct {
	houses, traits int
	places         [maxHouses * maxTraits]uint8
}

func (s *street) everyHouse() uint8 { return 1<<s.houses - 1 }

// narrow returns what a clue leaves of the places x and y of its two items.
func (s *street) narrow(c clue, x, y uint8) (uint8, uint8) {
	switch c.relation {
	case same:
		return x & y, x & y
	case differs:
		return x &^ settled(y), y &^ settled(x)
	case directlyLeft:
		return x & (y >> 1), y & (x << 1)
	case somewhereLeft:
		return x & (1<<bits.Len8(y>>1) - 1), y &^ (x ^ (x - 1))
	case inHouse:
		return x & (1 << c.y), y
	case atEnd:
		return x & (1 | 1<<(s.houses-1)), y
	}
	gap := c.relation - nextTo + 1
	return x & (y<<gap | y>>gap), y & (x<<gap | x>>gap)
}

// settled returns places if it is a single house, and otherwise none.
func settled(places uint8) uint8 {
	if places&(places-1) != 0 {
		return 0
	}
	return places
}

// apply narrows the street by one clue, and reports whether that changed it.
func (s *street) apply(c clue) bool {
	x, y := s.places[c.x], s.places[c.y]
	newX, newY := s.narrow(c, x, y)
	if newX != x {
		s.places[c.x] = newX
	}
	if newY != y {
		s.places[c.y] = newY
	}
	return newX != x || newY != y
}

// eliminate uses the fact that each house has exactly one item of a trait, and reports whether that helped.
func eliminate(trait []uint8) (changed bool) {
	var taken, once, twice uint8
	for _, places := range trait {
		taken, once, twice = taken|settled(places), once|places, twice|once&places
	}
	for i, places := range trait {
		narrowed := places &^ taken
		if only := places &^ twice; only != 0 {
			narrowed = only
		}
		if settled(places) == 0 && narrowed != places {
			trait[i], changed = narrowed, true
		}
	}
	return changed
}

// deduce narrows the street as far as it can without guessing, and reports whether every item is placed.
// Each step is forced, so a street that it solves has no other solution.
func (s *street) deduce(clues []clue) bool {
	items := s.places[:s.houses*s.traits]
	for changed := true; changed; {
		changed = false
		for _, c := range clues {
			changed = s.apply(c) || changed
		}
		for i := 0; i < len(items); i += s.houses {
			changed = eliminate(items[i:i+s.houses]) || changed
		}
	}
	for _, places := range items {
		if settled(places) == 0 {
			return false
		}
	}
	return true
}
