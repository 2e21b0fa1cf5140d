package tron

import (
	"math/bits"
	"math/rand/v2"

	"github.com/agentarcade/arcade/games"
)

const (
	searchRounds = 3
	// survival outweighs any difference in territory.
	survival = 10_000
	infinity = 100 * survival
	// drawValue makes the bot risk a draw only when it is clearly behind.
	drawValue = -20
)

type botView struct {
	Board  []string       `json:"board"`
	You    games.PlayerID `json:"your_player_id"`
	Cycles map[games.PlayerID]struct {
		Head    cell   `json:"head"`
		Heading string `json:"heading"`
	} `json:"cycles"`
}

// house looks a few rounds ahead as if its rival could see each of its moves, and plays for territory.
func house(view botView, rng *rand.Rand) any {
	var free grid
	for row, marks := range view.Board {
		for col, mark := range marks {
			if mark == freeMark {
				free.add(cell{row, col})
			}
		}
	}
	me := view.Cycles[view.You]
	var rival cell
	for id, c := range view.Cycles {
		if id != view.You {
			rival = c.Head
		}
	}
	move, best := "straight", -infinity
	for _, i := range rng.Perm(int(directions)) {
		d := direction(i)
		target := me.Head.step(d)
		if !free.has(target) || d.reverse().String() == me.Heading {
			continue
		}
		// Among equals, hugging a wall keeps the free space in one piece.
		value := int(directions)*worstReply(&free, target, rival, searchRounds, -infinity, infinity) - exits(&free, target)
		if value > best {
			move, best = d.String(), value
		}
	}
	return games.Move{Move: games.Word(move)}
}

func exits(free *grid, c cell) int {
	n := 0
	for d := range directions {
		if free.has(c.step(d)) {
			n++
		}
	}
	return n
}

// bestMove is the value of a position for me, by alpha-beta search.
func bestMove(free *grid, me, rival cell, rounds, alpha, beta int) int {
	switch stuck, rivalStuck := exits(free, me) == 0, exits(free, rival) == 0; {
	case stuck && rivalStuck:
		return drawValue
	case stuck:
		return -survival - rounds
	case rounds == 0:
		return territory(*free, me, rival)
	}
	for d := up; d < directions && alpha < beta; d++ {
		if target := me.step(d); free.has(target) {
			alpha = max(alpha, worstReply(free, target, rival, rounds, alpha, beta))
		}
	}
	return alpha
}

// worstReply is the value of moving to the free cell me, against the rival's best move of the same round.
func worstReply(free *grid, me, rival cell, rounds, alpha, beta int) int {
	beta = min(beta, survival+rounds)
	free.remove(me)
	for d := up; d < directions && alpha < beta; d++ {
		if target := rival.step(d); free.has(target) {
			free.remove(target)
			beta = min(beta, bestMove(free, me, target, rounds-1, alpha, beta))
			free.add(target)
		}
	}
	free.add(me)
	return beta
}

// territory is the number of cells that I reach first, less the number that the rival does.
func territory(free grid, me, rival cell) int {
	var mine, theirs grid
	mine.add(me)
	theirs.add(rival)
	for lead := 0; ; {
		gained, lost := spread(&mine, &free), spread(&theirs, &free)
		if gained+lost == 0 {
			return lead
		}
		lead += gained - lost
	}
}

// spread moves a frontier one step into the free cells, takes them, and counts them.
func spread(frontier, free *grid) int {
	var above uint16
	n := 0
	for row, here := range frontier {
		next := above | here<<1 | here>>1
		if row+1 < height {
			next |= frontier[row+1]
		}
		next &= free[row]
		free[row] &^= next
		frontier[row], above = next, here
		n += bits.OnesCount16(next)
	}
	return n
}
