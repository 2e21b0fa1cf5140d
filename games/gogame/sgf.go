package gogame

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/agentarcade/arcade/games"
)

const sgfMovesPerLine = 12

// Record writes the game as SGF.
func (s *state) Record(info games.RecordInfo) games.Record {
	var b strings.Builder
	fmt.Fprintf(&b, "(;FF[4]GM[1]CA[UTF-8]SZ[%d]KM[%g]RU[Chinese]DT[%s]\nPB[%s]PW[%s]",
		size, komi, info.Started.UTC().Format("2006-01-02"), sgfText(info.Names[black]), sgfText(info.Names[white]))
	if info.Result != nil {
		fmt.Fprintf(&b, "RE[%s]", s.sgfResult(info.Result))
	}
	for i, p := range s.moves {
		if i%sgfMovesPerLine == 0 {
			b.WriteByte('\n')
		}
		var where []byte
		if p != pass { // SGF counts rows from the top
			where = []byte{'a' + byte(p.column()), 'a' + byte(size-1-p.row())}
		}
		fmt.Fprintf(&b, ";%c[%s]", "BW"[i%2], where)
	}
	return games.Record{Extension: "sgf", MediaType: "application/x-go-sgf", Text: b.String() + ")\n"}
}

func (s *state) sgfResult(result *games.Result) string {
	winner, won := result.Winner()
	if !won {
		return "0"
	}
	how := "F"
	switch {
	case result.Reason == games.ReasonResignation:
		how = "R"
	case result.Reason == games.ReasonTimeout:
		how = "T"
	case s.result != nil:
		how = fmt.Sprint(s.lead(winner))
	}
	return fmt.Sprintf("%c+%s", "BW"[winner], how)
}

// sgfText escapes a value of SGF's one-line text type.
func sgfText(text string) string {
	return strings.NewReplacer(`\`, `\\`, `]`, `\]`).Replace(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text))
}
