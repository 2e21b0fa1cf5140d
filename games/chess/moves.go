package chess

// A step is a change of file and rank.
type step [2]int

var (
	straight = []step{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
	diagonal = []step{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}
	anyWay   = append(straight[:4:4], diagonal...)

	// rays lists, for a sliding piece on a square, the squares in each direction from near to far.
	rays = [king][64][][]square{bishop: slides(diagonal), rook: slides(straight), queen: slides(anyWay)}

	knightJumps = jumps([]step{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}})
	kingSteps   = jumps(anyWay)
	pawnAttacks = [2][64][]square{white: jumps([]step{{-1, 1}, {1, 1}}), black: jumps([]step{{-1, -1}, {1, -1}})}
)

func slides(steps []step) (table [64][][]square) {
	for from := range square(64) {
		for _, d := range steps {
			var ray []square
			for f, r := from.file()+d[0], from.rank()+d[1]; min(f, r) >= 0 && max(f, r) < 8; f, r = f+d[0], r+d[1] {
				ray = append(ray, at(f, r))
			}
			if ray != nil {
				table[from] = append(table[from], ray)
			}
		}
	}
	return table
}

func jumps(steps []step) (table [64][]square) {
	for from, rays := range slides(steps) {
		for _, ray := range rays {
			table[from] = append(table[from], ray[0])
		}
	}
	return table
}

func (p *position) attacked(s square, by color) bool {
	return p.seenBy(s, by, bishop) || p.seenBy(s, by, rook) ||
		p.anyHolds(knightJumps[s], by.piece(knight)) ||
		p.anyHolds(pawnAttacks[by.other()][s], by.piece(pawn)) ||
		p.anyHolds(kingSteps[s], by.piece(king))
}

// seenBy reports that a slider of one kind, or a queen moving like it, reaches a square.
func (p *position) seenBy(s square, by color, slider kind) bool {
	for _, ray := range rays[slider][s] {
		for _, from := range ray {
			if first := p.board[from]; first == by.piece(slider) || first == by.piece(queen) {
				return true
			} else if first != 0 {
				break
			}
		}
	}
	return false
}

func (p *position) anyHolds(squares []square, wanted piece) bool {
	for _, s := range squares {
		if p.board[s] == wanted {
			return true
		}
	}
	return false
}

// legalMoves lists the legal moves, in the space of buffer.
func (p *position) legalMoves(buffer []move) []move {
	moves := p.candidates(buffer[:0])
	legal := moves[:0]
	checked, ourKing := p.inCheck(), p.kings[p.turn]
	for _, m := range moves {
		// Only a piece in line with its king can uncover it, so most moves need no trial.
		if checked || m.to == p.enPassant || inLine(m.from, ourKing) {
			if _, safe := p.after(m); !safe {
				continue
			}
		}
		legal = append(legal, m)
	}
	return legal
}

func inLine(a, b square) bool {
	files, ranks := a.file()-b.file(), a.rank()-b.rank()
	return files == 0 || ranks == 0 || files == ranks || files == -ranks
}

// candidates appends the moves that are legal unless they leave the mover's king in check.
func (p *position) candidates(moves []move) []move {
	for from := range square(64) {
		if !p.turn.owns(p.board[from]) {
			continue
		}
		switch k := p.board[from].kind(); k {
		case pawn:
			moves = p.pawnMoves(moves, from)
		case knight:
			moves = p.jumpMoves(moves, from, knightJumps[from])
		case king:
			moves = p.castlingMoves(p.jumpMoves(moves, from, kingSteps[from]), from)
		default:
			moves = p.slideMoves(moves, from, rays[k][from])
		}
	}
	return moves
}

func (p *position) jumpMoves(moves []move, from square, targets []square) []move {
	for _, to := range targets {
		if !p.turn.owns(p.board[to]) {
			moves = append(moves, move{from: from, to: to})
		}
	}
	return moves
}

func (p *position) slideMoves(moves []move, from square, rays [][]square) []move {
	for _, ray := range rays {
		for _, to := range ray {
			met := p.board[to]
			if !p.turn.owns(met) {
				moves = append(moves, move{from: from, to: to})
			}
			if met != 0 {
				break
			}
		}
	}
	return moves
}

func (p *position) pawnMoves(moves []move, from square) []move {
	add := func(to square) {
		if to.rank() != p.turn.other().home().rank() {
			moves = append(moves, move{from: from, to: to})
			return
		}
		for k := queen; k >= knight; k-- {
			moves = append(moves, move{from, to, k})
		}
	}
	forward := p.turn.forward()
	if p.board[from+forward] == 0 {
		add(from + forward)
		if unmoved := (from - forward).rank() == p.turn.home().rank(); unmoved && p.board[from+2*forward] == 0 {
			add(from + 2*forward)
		}
	}
	for _, to := range pawnAttacks[p.turn][from] {
		if to == p.enPassant || p.turn.other().owns(p.board[to]) {
			add(to)
		}
	}
	return moves
}

func (p *position) castlingMoves(moves []move, from square) []move {
	ours := p.castling >> (2 * p.turn)
	open := func(way square) bool {
		return p.board[from+way] == 0 && p.board[from+2*way] == 0 && !p.inCheck() && !p.attacked(from+way, p.turn.other())
	}
	if ours&whiteShort != 0 && open(1) {
		moves = append(moves, move{from: from, to: from + 2})
	}
	if ours&whiteLong != 0 && p.board[from-3] == 0 && open(-1) {
		moves = append(moves, move{from: from, to: from - 2})
	}
	return moves
}
