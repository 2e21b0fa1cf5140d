package gogame

import (
	"iter"
	"math/bits"
	"math/rand/v2"
)

const (
	size = 9
	// stride leaves a spare column, so that a shift sideways cannot reach the next row.
	stride = size + 1
)

// A point is row*stride + column, counted from A1.
type point int

const pass point = size * stride

func at(column, row int) point { return point(row*stride + column) }
func (p point) column() int    { return int(p) % stride }
func (p point) row() int       { return int(p) / stride }

// A set has one bit for each point. Whole chains and regions then grow by a few shifts.
type set struct{ lo, hi uint64 }

var everywhere = func() (s set) {
	for i := range size * size {
		s = s.or(only(at(i%size, i/size)))
	}
	return s
}()

// A shift by 64 or more gives zero, so one of the two words stays empty.
func only(p point) set { return set{1 << uint(p), 1 << uint(p-64)} }

func (s set) or(t set) set      { return set{s.lo | t.lo, s.hi | t.hi} }
func (s set) and(t set) set     { return set{s.lo & t.lo, s.hi & t.hi} }
func (s set) without(t set) set { return set{s.lo &^ t.lo, s.hi &^ t.hi} }
func (s set) any() bool         { return s.lo|s.hi != 0 }
func (s set) has(p point) bool  { return s.and(only(p)).any() }
func (s set) count() int        { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }

// neighbors returns all that lies next to a point of s. That includes bits off the board, so callers mask it.
func (s set) neighbors() set {
	return set{
		s.lo<<1 | s.lo>>1 | s.hi<<63 | s.lo<<stride | s.lo>>stride | s.hi<<(64-stride),
		s.hi<<1 | s.hi>>1 | s.lo>>63 | s.hi<<stride | s.hi>>stride | s.lo>>(64-stride),
	}
}

// reach returns the points of within that a path through within joins to a point of s.
func (s set) reach(within set) set {
	s = s.and(within)
	for {
		grown := s.or(s.neighbors().and(within))
		if grown == s {
			return s
		}
		s = grown
	}
}

func (s set) points() iter.Seq[point] {
	return func(yield func(point) bool) {
		for i, word := range [...]uint64{s.lo, s.hi} {
			for ; word != 0; word &= word - 1 {
				if !yield(point(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// pick draws a point of a set that is not empty.
func (s set) pick(rng *rand.Rand) point {
	n, word, base := rng.IntN(s.count()), s.lo, 0
	if low := bits.OnesCount64(s.lo); n >= low {
		n, word, base = n-low, s.hi, 64
	}
	for range n {
		word &= word - 1
	}
	return point(base + bits.TrailingZeros64(word))
}
