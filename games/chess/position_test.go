package chess

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// fromFEN reads the first four fields of a FEN.
func fromFEN(fen string) position {
	parts := strings.Fields(fen)
	p := position{turn: color(strings.Index("wb", parts[1])), enPassant: noSquare}
	for row, symbols := range strings.Split(parts[0], "/") {
		s := at(0, 7-row)
		for _, symbol := range symbols {
			if symbol >= '1' && symbol <= '8' {
				s += square(symbol - '0')
				continue
			}
			p.board[s] = piece(strings.IndexRune(letters, symbol))
			if p.board[s].kind() == king {
				p.kings[p.board[s].color()] = s
			}
			s++
		}
	}
	for i, right := range "KQkq" {
		if strings.ContainsRune(parts[2], right) {
			p.castling |= 1 << i
		}
	}
	if parts[3] != "-" {
		p.allowEnPassant(at(offset(parts[3], 'a'), offset(parts[3][1:], '1')))
	}
	return p
}

func perft(p *position, depth int) int {
	moves := p.legalMoves(make([]move, 0, 64))
	if depth == 1 {
		return len(moves)
	}
	n := 0
	for _, m := range moves {
		next, _ := p.after(m)
		n += perft(&next, depth-1)
	}
	return n
}

// The six positions and counts that chess programmers check move generators with.
func TestPerft(t *testing.T) {
	for fen, counts := range map[string][]int{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -":                {20, 400, 8902, 197281},
		"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -":    {48, 2039, 97862},
		"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -":                               {14, 191, 2812, 43238, 674624},
		"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -":        {6, 264, 9467, 422333},
		"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -":               {44, 1486, 62379},
		"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -": {46, 2079, 89890},
	} {
		p := fromFEN(fen)
		require.Equal(t, fen+" 0 1", p.fen(0, 1))
		for i, want := range counts {
			require.Equal(t, want, perft(&p, i+1), "%s at depth %d", fen, i+1)
		}
	}
}
