package chess

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

// maxMoveBytes is well above the longest spelling, such as "123... ♙e5 x d6 e.p.+!?".
const maxMoveBytes = 48

var (
	// decoration is a move number, an en passant note, or marks for check and quality.
	decoration = regexp.MustCompile(`^\d*(?:\.+|…)|(?i:[+# ]*e\.?p\.?)?[+#!?. ]*$`)
	symbols    = strings.NewReplacer(
		" ", "", "-", "", "–", "", "—", "", ">", "", "→", "", "×", "x", ":", "x",
		"♙", "P", "♘", "N", "♗", "B", "♖", "R", "♕", "Q", "♔", "K",
		"♟", "P", "♞", "N", "♝", "B", "♜", "R", "♛", "Q", "♚", "K")
	castlingForm = regexp.MustCompile(`^[o0]{2,3}$`)
	// moveForm captures piece, file, rank, capture sign, target and promotion. A leading b is taken as a
	// file where it can be one; readings decides whether it is a bishop.
	moveForm = regexp.MustCompile(`^([pnbrqk])??([a-h])?([1-8])?(x)?([a-h][1-8])(?:[=/(]?([nbrq])\)?)?$`)
)

var kindNames = [...]string{"piece", "pawn", "knight", "bishop", "rook", "queen", "king"}

// A reading is what a spelling says about a move.
type reading struct {
	kind       kind // none for any
	file, rank int  // of the first square; negative for any
	to         square
	promotion  kind
	castling   bool
}

// parse finds the one legal move that text names.
func (p *position) parse(text string, legal []move) (move, error) {
	if i := slices.IndexFunc(legal, func(m move) bool { return m.uci() == text }); i >= 0 {
		return legal[i], nil
	}
	readings := p.readings(text, legal)
	if len(readings) == 0 {
		return move{}, games.Unreadable("%.48q is not a chess move; send one move and nothing else, in UCI (%s) or SAN (%s)",
			text, legal[0].uci(), p.san(legal[0], legal))
	}
	switch found := p.matching(legal, readings...); len(found) {
	case 0:
		return move{}, games.Illegal("%q is illegal: %s. Legal moves: %s",
			text, p.whyIllegal(readings), strings.Join(uciList(legal), " "))
	case 1:
		return found[0], nil
	default:
		return move{}, games.Unreadable("%q is ambiguous; send %s", text, strings.Join(uciList(found), " or "))
	}
}

// readings returns the meanings that text can have. Case matters only for b, both a file and the bishop.
func (p *position) readings(text string, legal []move) []reading {
	if len(text) > maxMoveBytes {
		return nil
	}
	text = symbols.Replace(decoration.ReplaceAllString(text, ""))
	lower := strings.ToLower(text)
	if castlingForm.MatchString(lower) {
		return []reading{p.castlingReading(len(lower) == 2)}
	}
	parts := moveForm.FindStringSubmatch(lower)
	if parts == nil {
		return nil
	}
	r := reading{
		kind: kindOf(parts[1]), file: offset(parts[2], 'a'), rank: offset(parts[3], '1'),
		to: at(offset(parts[5], 'a'), offset(parts[5][1:], '1')), promotion: kindOf(parts[6]),
	}
	capture := parts[4] != ""
	asBishop := reading{kind: bishop, file: -1, rank: r.rank, to: r.to, promotion: r.promotion}
	leadingB := r.kind == none && r.file == 1
	capitalB := leadingB && text[0] == 'B' && text != strings.ToUpper(text)

	switch {
	case r.kind == none && r.file < 0 && (capture || r.rank >= 0):
		return nil
	case r.file >= 0 && r.rank >= 0: // two squares
		if capitalB && len(p.matching(legal, asBishop)) > 0 {
			return []reading{asBishop}
		}
		// Some programs castle by moving the king onto its rook.
		if from := at(r.file, r.rank); r.kind == none && r.promotion == none && from == p.kings[p.turn] &&
			from == p.turn.home()+4 && (r.to == from+3 || r.to == from-4) && p.board[r.to] == p.turn.piece(rook) {
			r = p.castlingReading(r.to > from)
		}
		return []reading{r}
	case r.kind > pawn:
		return []reading{r}
	}

	r.kind = pawn
	if r.file < 0 && !capture {
		r.file = r.to.file()
	}
	pawnCanTake := r.to.file() == 0 || r.to.file() == 2
	switch {
	case !leadingB || r.promotion != none:
		return []reading{r}
	case capitalB || !pawnCanTake:
		return []reading{asBishop}
	case text[0] == 'b' && capture: // correct SAN for the pawn, so never the bishop
		return []reading{r}
	}
	return []reading{r, asBishop}
}

func (p *position) castlingReading(short bool) reading {
	r := reading{kind: king, file: -1, rank: -1, to: p.turn.home() + 2, castling: true}
	if short {
		r.to += 4
	}
	return r
}

func kindOf(letter string) kind { return kind(strings.Index(letters, strings.ToUpper(letter))) }

func offset(symbol string, first byte) int {
	if symbol == "" {
		return -1
	}
	return int(symbol[0] - first)
}

// matching returns the moves that fit any of the readings.
func (p *position) matching(moves []move, readings ...reading) []move {
	var found []move
	for _, m := range moves {
		if slices.ContainsFunc(readings, func(r reading) bool { return r.fits(p, m) }) {
			found = append(found, m)
		}
	}
	return found
}

func (r reading) fits(p *position, m move) bool {
	return m.to == r.to &&
		(r.kind == none || r.kind == p.board[m.from].kind()) &&
		(r.file < 0 || r.file == m.from.file()) &&
		(r.rank < 0 || r.rank == m.from.rank()) &&
		(r.promotion == m.promotion || r.promotion == none && m.promotion == queen) &&
		(!r.castling || p.castles(m))
}

func (p *position) whyIllegal(readings []reading) string {
	r := readings[len(readings)-1]
	switch {
	case r.castling:
		return "castling needs an unmoved king and rook, empty squares between them, and no check on the king's way"
	case len(p.matching(p.candidates(nil), readings...)) > 0:
		return "your king would be in check"
	case r.promotion != none && r.to.rank() != p.turn.other().home().rank():
		return "only a pawn that reaches the last rank is promoted"
	case r.file < 0 && r.rank < 0:
		return fmt.Sprintf("no %s of yours can move to %s", kindNames[r.kind], r.to)
	case r.file < 0:
		return fmt.Sprintf("no %s of yours on rank %d can move to %s", kindNames[r.kind], r.rank+1, r.to)
	case r.rank < 0:
		return fmt.Sprintf("no %s of yours on the %c-file can move to %s", kindNames[r.kind], 'a'+r.file, r.to)
	}
	from := at(r.file, r.rank)
	if there := p.board[from]; p.turn.owns(there) && (r.kind == none || r.kind == there.kind()) {
		return fmt.Sprintf("your %s on %s cannot make that move", kindNames[there.kind()], from)
	}
	return fmt.Sprintf("you have no %s on %s", kindNames[r.kind], from)
}
