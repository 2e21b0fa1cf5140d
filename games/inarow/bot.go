package inarow

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/agentarcade/arcade/games"
)

const (
	won      = 10_000
	infinity = 2 * won
)

// house searches to the variant's depth. Chance picks among equal moves.
func (g *geometry) house(view fields, rng *rand.Rand) any {
	var b board
	for cell, mark := range slices.Concat(view.Board...) {
		for seat := range games.Seat(2) {
			if mark != nil && *mark == marks[seat] {
				b = b.with(seat, cell)
			}
		}
	}
	us := games.Seat(view.MoveCount & 1)
	best, alpha := 0, -infinity
	for _, move := range rng.Perm(g.choices) {
		if cell := g.target(b, move); cell != noCell {
			if value := g.value(b, us, cell, g.Depth, alpha, infinity); value > alpha {
				best, alpha = move, value
			}
		}
	}
	return map[string]int{"move": best}
}

// value scores marking a cell, for the seat that does it. A sooner win is worth more.
func (g *geometry) value(b board, us games.Seat, cell, depth, alpha, beta int) int {
	if g.completes(b[us], cell) {
		return won + depth
	}
	b = b.with(us, cell)
	if depth == 1 || bits.OnesCount64(b[0]|b[1]) == g.Rows*g.Columns {
		return g.promise(b, us)
	}
	for _, reply := range g.order {
		if cell := g.target(b, reply); cell != noCell {
			if beta = min(beta, -g.value(b, us.Other(), cell, depth-1, -beta, -alpha)); beta <= alpha {
				break
			}
		}
	}
	return beta
}

// promise weighs the lines that only one seat can still complete, by how far along they are.
func (g *geometry) promise(b board, us games.Seat) int {
	sum := 0
	for _, line := range g.lines {
		ours, theirs := bits.OnesCount64(line&b[us]), bits.OnesCount64(line&b[us.Other()])
		if ours == 0 || theirs == 0 {
			sum += ours*ours - theirs*theirs
		}
	}
	return sum
}
