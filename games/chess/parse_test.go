package chess

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

const crowded = `
	....k..r
	......P.
	........
	B..pP...
	........
	..n...N.
	.P.B....
	RN..K..R w KQ d6`

func TestSpellings(t *testing.T) {
	for want, spellings := range map[string]string{
		"b2b4":  "B2B4|B2b4|b2-b4|b2 b4|b2->b4|b4.| b4 |B4|Pb4|1. b4|12...b4!?|♙b4",
		"g3f5":  "Nf5|nf5|NF5|Ng3-f5|Ngf5|N3f5|♘f5|Nf5+",
		"e5d6":  "exd6|ed6|EXD6|e5xd6|exd6 e.p.|exd6ep+|Pxd6|e5:d6",
		"e1g1":  "O-O|0-0|o-o|OO|O-O+|E1G1|e1h1|5. 0-0",
		"g7g8q": "g7g8|g7-g8Q|g8|g8=Q+|g8Q|g8(Q)|g8/q",
		"g7h8n": "G7H8N|gxh8=N|gh8n",
		"g7g8b": "g8b|g8=B",
		"b2c3":  "bxc3|b2xc3|B2C3",
		"d2c3":  "Bdxc3|bdc3|B2c3|Bd2xc3",
		"d2h6":  "Bh6|bh6|BH6",
		"d2c1":  "Bc1|bc1",
		"a5b6":  "Bb6|bb6",
	} {
		for spelling := range strings.SplitSeq(spellings, "|") {
			s := diagram(crowded)
			require.NoError(t, boardtest.Try(s, spelling))
			require.Equal(t, []string{want}, s.uciLog, spelling)
		}
	}
}

func TestRefusals(t *testing.T) {
	for code, cases := range map[string]map[string]string{
		games.CodeUnreadable: {
			"":                       `no "move"`,
			"I play b2b4":            "not a chess move",
			"b2b4 e8d7":              "not a chess move",
			"b2b9":                   "not a chess move",
			"0000":                   "not a chess move",
			"xc3":                    "not a chess move",
			"g8=K":                   "not a chess move",
			strings.Repeat("b4", 99): "not a chess move",
			"Bxc3":                   "ambiguous; send d2c3 or a5c3",
			"bc3":                    "ambiguous; send b2c3 or d2c3 or a5c3",
		},
		games.CodeIllegal: {
			"b2b5":  "your pawn on b2 cannot make that move. Legal moves: a1a2",
			"h8h1":  "you have no piece on h8",
			"Qb2b4": "you have no queen on b2",
			"Qd4":   "no queen of yours can move to d4",
			"c3":    "no pawn of yours on the c-file",
			"bxc1":  "no pawn of yours on the b-file", // a bishop could go there, but that would be a guess
			"Ke2":   "your king would be in check",
			"O-O-O": "castling needs",
			"b2b4q": "last rank",
		},
	} {
		for move, message := range cases {
			boardtest.RequireRefusal(t, boardtest.Try(diagram(crowded), move), code, message)
		}
	}
}

func FuzzSpelling(f *testing.F) {
	for _, seed := range []string{"Bxc3", "1... ♘f5+", "e1h1", "gxh8=N", "0-0", "\u212af1"} {
		f.Add(seed)
	}
	s := diagram(crowded)
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := s.parse(text, s.legal); err == nil {
			require.Contains(t, s.legal, m)
		}
	})
}
