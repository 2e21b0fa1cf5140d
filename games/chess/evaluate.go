package chess

// worth is in hundredths of a pawn.
var worth = [...]int{pawn: 100, knight: 310, bishop: 320, rook: 500, queen: 900, king: 0}

// endgameBelow is the opposing material under which a king is of more use in the middle than in shelter.
const endgameBelow = 1600

// placed is a piece's worth on each square: pieces like the middle, and pawns like to advance.
var placed = func() (table [len(letters)][64]int) {
	for s := range square(64) {
		advance := []int{0, 0, 4, 10, 20, 40, 80, 0}[s.rank()]
		if s.file() == 3 || s.file() == 4 {
			advance += 8 * min(s.rank()-1, 2)
		}
		middle := centrality(s)
		for k, bonus := range [...]int{pawn: advance, knight: 8 * middle, bishop: 5 * middle, rook: 2 * middle, queen: middle} {
			table[white.piece(kind(k))][s] = worth[k] + bonus
			table[black.piece(kind(k))][at(s.file(), 7-s.rank())] = worth[k] + bonus
		}
	}
	return table
}()

// centrality runs from 0 in a corner to 6 in the middle.
func centrality(s square) int { return min(s.file(), 7-s.file()) + min(s.rank(), 7-s.rank()) }

// evaluate scores a position for the side to move.
func evaluate(p *position) int {
	var material [2]int
	for s, piece := range &p.board {
		if piece != 0 {
			material[piece.color()] += placed[piece][s]
		}
	}
	score := material
	for c := range color(2) {
		ours, theirs := p.kings[c], p.kings[c.other()]
		if material[c.other()] >= endgameBelow {
			score[c] -= 12 * centrality(ours)
			continue
		}
		score[c] += 6 * centrality(ours)
		if material[c] > material[c.other()]+worth[bishop] {
			// Mate lies beyond the search, so reward its preparation: their king in a corner, and ours near it.
			files, ranks := ours.file()-theirs.file(), ours.rank()-theirs.rank()
			score[c] -= 15*centrality(theirs) + 10*(max(files, -files)+max(ranks, -ranks))
		}
	}
	return score[p.turn] - score[p.turn.other()]
}
