package chess

// plainUCI holds every pair of squares, so that listing the legal moves allocates no strings.
var plainUCI = func() string {
	var all []byte
	for pair := range 64 * 64 {
		all = append(all, square(pair/64).String()+square(pair%64).String()...)
	}
	return string(all)
}()

func (m move) uci() string {
	i := 4 * (64*int(m.from) + int(m.to))
	if m.promotion != none {
		return plainUCI[i:i+4] + string(letters[black.piece(m.promotion)])
	}
	return plainUCI[i : i+4]
}

func uciList(moves []move) []string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = m.uci()
	}
	return names
}

// san writes one of the legal moves in standard algebraic notation, without the mark for check or mate.
func (p *position) san(m move, legal []move) string {
	if p.castles(m) {
		if m.to > m.from {
			return "O-O"
		}
		return "O-O-O"
	}
	out := make([]byte, 0, 8)
	uci := m.uci()
	if k := p.board[m.from].kind(); k != pawn {
		out = append(append(out, letters[k]), p.origin(m, legal)...)
	} else if p.captures(m) {
		out = append(out, uci[0])
	}
	if p.captures(m) {
		out = append(out, 'x')
	}
	out = append(out, uci[2:4]...)
	if m.promotion != none {
		out = append(out, '=', letters[m.promotion])
	}
	return string(out)
}

// origin returns as much of a move's first square as tells it from the same move by a like piece.
func (p *position) origin(m move, legal []move) string {
	var rival, sameFile, sameRank bool
	for _, o := range legal {
		if o.to == m.to && o.from != m.from && p.board[o.from] == p.board[m.from] {
			rival = true
			sameFile = sameFile || o.from.file() == m.from.file()
			sameRank = sameRank || o.from.rank() == m.from.rank()
		}
	}
	switch from := m.uci()[:2]; {
	case !rival:
		return ""
	case !sameFile:
		return from[:1]
	case !sameRank:
		return from[1:]
	default:
		return from
	}
}
