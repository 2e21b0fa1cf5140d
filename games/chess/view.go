package chess

import (
	"strconv"
	"strings"

	"github.com/agentarcade/arcade/games"
)

// recentPlies bounds the moves that the text repeats.
const recentPlies = 10

var (
	colorNames  = [...]string{"white", "black"}
	colorTitles = [...]string{"White", "Black"}
	// cells is indexed by piece. An empty square is null.
	cells = func() (cells [len(letters)]*string) {
		for p := 1; p < len(letters); p++ {
			cells[p] = new(letters[p : p+1])
		}
		return cells
	}()
)

type fields struct {
	YourColor       string          `json:"your_color,omitempty"`
	FEN             string          `json:"fen"`
	Board           [8][8]*string   `json:"board"`
	InCheck         bool            `json:"in_check"`
	Castling        castlingFields  `json:"castling"`
	EnPassantTarget *[2]int         `json:"en_passant_target"`
	DrawOfferedBy   *games.PlayerID `json:"draw_offered_by"`
	Move            string          `json:"move,omitempty"`
	SAN             string          `json:"san,omitempty"`
	MoveCount       int             `json:"move_count"`
	MoveHistory     []string        `json:"move_history"`
}

type castlingFields struct {
	WhiteKing  bool `json:"white_king"`
	WhiteQueen bool `json:"white_queen"`
	BlackKing  bool `json:"black_king"`
	BlackQueen bool `json:"black_queen"`
}

func (s *state) View(seat games.Seat) games.View {
	plies := len(s.uciLog)
	f := &fields{
		FEN:         s.fen(len(s.earlier), plies/2+1),
		InCheck:     s.inCheck(),
		MoveCount:   plies,
		MoveHistory: s.uciLog,
		Castling: castlingFields{
			s.castling&whiteShort != 0, s.castling&whiteLong != 0, s.castling&blackShort != 0, s.castling&blackLong != 0,
		},
	}
	for sq := range square(64) {
		f.Board[7-sq.rank()][sq.file()] = cells[s.board[sq]]
	}
	if seat >= 0 {
		f.YourColor = colorNames[seat]
	}
	if s.enPassant != noSquare {
		f.EnPassantTarget = &[2]int{7 - s.enPassant.rank(), s.enPassant.file()}
	}
	if s.drawOffered {
		f.DrawOfferedBy = &s.players[s.turn.other()]
	}
	if plies > 0 {
		f.Move, f.SAN = s.uciLog[plies-1], s.sanLog[plies-1]
	}
	view := games.View{Fields: f, Text: s.text(seat, f)}
	if s.result == nil && seat == games.Seat(s.turn) {
		view.LegalMoves = uciList(s.legal)
		view.Example = games.Move{Move: games.Word(view.LegalMoves[0])}
	}
	return view
}

func (s *state) text(seat games.Seat, f *fields) string {
	var b strings.Builder
	b.Grow(512)
	say := func(parts ...string) {
		for _, part := range parts {
			b.WriteString(part)
		}
	}
	if seat >= 0 {
		say("You play ", colorTitles[seat], ". ")
	}
	say("Capitals are White.\n")
	for rank := 7; rank >= 0; rank-- {
		row := []byte("1 . . . . . . . .\n")
		row[0] += byte(rank)
		for file := range 8 {
			row[2+2*file] = letters[s.board[at(file, rank)]]
		}
		b.Write(row)
	}
	say("  a b c d e f g h\nFEN: ", f.FEN, "\n")
	if len(s.sanLog) > 0 {
		say("Last moves:")
		for ply := max(0, len(s.sanLog)-recentPlies) &^ 1; ply < len(s.sanLog); ply++ {
			if ply%2 == 0 {
				say(" ", strconv.Itoa(ply/2+1), ".")
			}
			say(" ", s.sanLog[ply])
		}
		say("\n")
	}
	if s.result != nil {
		outcome := "Drawn"
		if winner, won := s.result.Winner(); won {
			outcome = colorTitles[winner] + " wins"
		}
		say(outcome, " by ", strings.ReplaceAll(s.result.Reason, "_", " "), ".")
		return b.String()
	}
	say(colorTitles[s.turn], " to move")
	if f.InCheck {
		say(", in check")
	}
	say(".")
	if s.drawOffered {
		say(" ", colorTitles[s.turn.other()], ` offers a draw: {"accept_draw": true} accepts, and a move declines.`)
	}
	return b.String()
}
