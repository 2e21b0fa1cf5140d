package chess

import "strconv"

// A color is also the seat that plays it.
type color uint8

const (
	white color = iota
	black
)

func (c color) other() color { return c ^ 1 }

// forward is the step from a square to the one in front of it.
func (c color) forward() square { return 8 - 16*square(c) }

// home is the a-file square of the color's back rank.
func (c color) home() square { return 56 * square(c) }

type kind uint8

const (
	none kind = iota
	pawn
	knight
	bishop
	rook
	queen
	king
)

// A piece is a kind with its color in the fourth bit. Zero is an empty square.
type piece uint8

// letters is indexed by piece.
const letters = ".PNBRQK..pnbrqk"

func (c color) piece(k kind) piece { return piece(c)<<3 | piece(k) }
func (c color) owns(p piece) bool  { return p != 0 && p.color() == c }
func (p piece) kind() kind         { return kind(p & 7) }
func (p piece) color() color       { return color(p >> 3) }

// A square counts from a1 = 0 along the ranks to h8 = 63.
type square int8

const noSquare square = -1

func at(file, rank int) square  { return square(rank*8 + file) }
func (s square) file() int      { return int(s & 7) }
func (s square) rank() int      { return int(s >> 3) }
func (s square) String() string { return string([]byte{'a' + byte(s.file()), '1' + byte(s.rank())}) }

// rights holds a bit for each castling that is still allowed, in FEN's order.
type rights uint8

const (
	whiteShort rights = 1 << iota
	whiteLong
	blackShort
	blackLong
)

// rightsLost says which rights end when a move starts or lands on a square.
var rightsLost = [64]rights{
	0: whiteLong, 4: whiteShort | whiteLong, 7: whiteShort,
	56: blackLong, 60: blackShort | blackLong, 63: blackShort,
}

// Castling is written as the king's move.
type move struct {
	from, to  square
	promotion kind
}

// A position holds exactly what the repetition rule compares, so == is that rule.
type position struct {
	board    [64]piece
	kings    [2]square
	turn     color
	castling rights
	// enPassant is set only when the capture is legal.
	enPassant square
}

func opening() position {
	p := position{kings: [2]square{4, 60}, castling: whiteShort | whiteLong | blackShort | blackLong, enPassant: noSquare}
	for file, k := range []kind{rook, knight, bishop, queen, king, bishop, knight, rook} {
		p.board[at(file, 0)], p.board[at(file, 1)] = white.piece(k), white.piece(pawn)
		p.board[at(file, 7)], p.board[at(file, 6)] = black.piece(k), black.piece(pawn)
	}
	return p
}

// after returns the position that a move leads to, and whether the mover's king is safe in it.
func (p *position) after(m move) (position, bool) {
	us, moved := p.turn, p.board[m.from]
	next := *p
	next.board[m.from], next.board[m.to] = 0, moved
	next.turn, next.enPassant = us.other(), noSquare
	next.castling &^= rightsLost[m.from] | rightsLost[m.to]
	switch {
	case m.promotion != none:
		next.board[m.to] = us.piece(m.promotion)
	case moved.kind() == pawn && m.to == p.enPassant:
		next.board[m.to-us.forward()] = 0
	case moved.kind() == pawn && m.to-m.from == 2*us.forward():
		next.allowEnPassant(m.from + us.forward())
	case moved.kind() == king:
		next.kings[us] = m.to
		if p.castles(m) {
			corner := us.home()
			if m.to > m.from {
				corner += 7
			}
			next.board[corner], next.board[(m.from+m.to)/2] = 0, us.piece(rook)
		}
	}
	return next, !next.attacked(next.kings[us], us.other())
}

func (p *position) allowEnPassant(target square) {
	p.enPassant = target
	for _, from := range pawnAttacks[p.turn.other()][target] {
		if p.board[from] == p.turn.piece(pawn) {
			if _, safe := p.after(move{from: from, to: target}); safe {
				return
			}
		}
	}
	p.enPassant = noSquare
}

func (p *position) castles(m move) bool {
	return p.board[m.from].kind() == king && (m.to-m.from == 2 || m.from-m.to == 2)
}

func (p *position) captures(m move) bool {
	return p.board[m.to] != 0 || m.to == p.enPassant && p.board[m.from].kind() == pawn
}

func (p *position) inCheck() bool { return p.attacked(p.kings[p.turn], p.turn.other()) }

// insufficient reports that neither side has the material to mate.
func (p *position) insufficient() bool { return !p.canMate(white) && !p.canMate(black) }

// canMate reports whether the material allows c to mate, with the other side's help. A lone knight needs an
// enemy man beside the king that is not a queen, which could always take it. Bishops on one color need an enemy
// man on the other that cannot step in between: a pawn, a knight or a bishop.
func (p *position) canMate(c color) bool {
	var own, enemy [king + 1]int
	var bishopsOn [2]int
	for s := range square(64) {
		man := p.board[s]
		if man.kind() == bishop {
			bishopsOn[(s.file()+s.rank())%2]++
		}
		if !c.owns(man) {
			enemy[man.kind()]++
		} else if own[man.kind()]++; own[pawn]+own[rook]+own[queen] > 0 {
			return true
		}
	}
	if own[knight] > 0 {
		return own[knight]+own[bishop] > 1 || enemy[pawn]+enemy[knight]+enemy[bishop]+enemy[rook] > 0
	}
	return own[bishop] > 0 && enemy[pawn]+enemy[knight]+min(bishopsOn[0], bishopsOn[1]) > 0
}

func (p *position) fen(quietPlies, moveNumber int) string {
	out := make([]byte, 0, 96)
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			switch piece := p.board[at(file, rank)]; {
			case piece != 0:
				out = append(out, letters[piece])
			case file > 0 && p.board[at(file-1, rank)] == 0:
				out[len(out)-1]++
			default:
				out = append(out, '1')
			}
		}
		out = append(out, '/')
	}
	out = append(out[:len(out)-1], ' ', "wb"[p.turn], ' ')
	for i := range 4 {
		if p.castling&(1<<i) != 0 {
			out = append(out, "KQkq"[i])
		}
	}
	if p.castling == 0 {
		out = append(out, '-')
	}
	if p.enPassant == noSquare {
		out = append(out, " -"...)
	} else {
		out = append(append(out, ' '), p.enPassant.String()...)
	}
	out = strconv.AppendInt(append(out, ' '), int64(quietPlies), 10)
	return string(strconv.AppendInt(append(out, ' '), int64(moveNumber), 10))
}
