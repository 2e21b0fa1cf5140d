package chess

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/agentarcade/arcade/games"
)

// pgnColumns is the longest line of moves that PGN's export format allows.
const pgnColumns = 79

// Record writes the game as PGN.
func (s *state) Record(info games.RecordInfo) games.Record {
	score, termination := "*", "unterminated"
	if info.Result != nil {
		score, termination = "1/2-1/2", "normal"
		if winner, won := info.Result.Winner(); won {
			score = [...]string{"1-0", "0-1"}[winner]
		}
		if info.Result.Reason == games.ReasonTimeout {
			termination = "time forfeit"
		}
	}
	var b strings.Builder
	for _, tag := range [][2]string{
		{"Event", "Arcade match"}, {"Site", "?"}, {"Date", info.Started.UTC().Format("2006.01.02")}, {"Round", "-"},
		{"White", info.Names[white]}, {"Black", info.Names[black]}, {"Result", score}, {"Termination", termination},
	} {
		fmt.Fprintf(&b, "[%s \"%s\"]\n", tag[0], pgnString(tag[1]))
	}

	column := pgnColumns
	write := func(token string) {
		gap := " "
		if column += 1 + len(token); column > pgnColumns {
			gap, column = "\n", len(token)
		}
		b.WriteString(gap + token)
	}
	for ply, san := range s.sanLog {
		if ply%2 == 0 {
			san = fmt.Sprintf("%d. %s", ply/2+1, san)
		}
		write(san)
	}
	write(score)
	return games.Record{Extension: "pgn", MediaType: "application/vnd.chess-pgn", Text: b.String() + "\n"}
}

// pgnString escapes a tag's value. PGN cannot hold a line break or other unprintable character there.
func pgnString(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r == '"' || r == '\\' {
			b.WriteByte('\\')
		} else if !unicode.IsPrint(r) {
			r = ' '
		}
		b.WriteRune(r)
	}
	return b.String()
}
