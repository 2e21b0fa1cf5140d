package gogame

import "github.com/agentarcade/arcade/games"

const (
	black games.Seat = 0
	white games.Seat = 1

	komi = 6.5
)

// A board holds each color's stones. It is what positional superko compares.
type board [2]set

func (b *board) empty() set { return everywhere.without(b[black].or(b[white])) }

// place returns the board after a stone is put on an empty point, or false if that is suicide.
func (b *board) place(color games.Seat, p point) (next board, ok bool) {
	stone := only(p)
	ours, theirs, empty := b[color].or(stone), b[color.Other()], b.empty().without(stone)
	// A stone with a liberty of its own cannot be in a captured chain, which spares most moves the search.
	if stone.neighbors().and(theirs).without(empty.neighbors()).any() {
		survivors := empty.neighbors().reach(theirs)
		empty, theirs = empty.or(theirs.without(survivors)), survivors
	}
	next[color], next[color.Other()] = ours, theirs
	return next, stone.neighbors().and(empty).any() || stone.reach(ours).neighbors().and(empty).any()
}

// scores counts each color's stones and the empty points that reach that color alone, and adds komi.
func (b *board) scores() [2]float64 {
	empty := b.empty()
	nearBlack, nearWhite := b[black].neighbors().reach(empty), b[white].neighbors().reach(empty)
	return [2]float64{
		black: float64(b[black].or(nearBlack.without(nearWhite)).count()),
		white: float64(b[white].or(nearWhite.without(nearBlack)).count()) + komi,
	}
}

// lead is how far a color is ahead. Komi keeps it from being zero.
func (b *board) lead(color games.Seat) float64 {
	scores := b.scores()
	return scores[color] - scores[color.Other()]
}
