// Package inarow is the engine of games in which two players mark cells until one has enough in a row.
package inarow

import (
	_ "embed" // for the shared rules
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agentarcade/arcade/games"
)

//go:embed fields.md
var sharedRules string

// A Variant is a board of at most 64 cells and the way to play on it.
type Variant struct {
	Rows, Columns int
	// Run is the number in a row that wins.
	Run int
	// Gravity makes a move name a column, and its mark fall to the lowest free cell. Without it a move names
	// a cell. Both count from 0, cells row by row from the top left.
	Gravity bool
	// Depth is how many moves the house bot looks ahead, which bounds its work.
	Depth int
}

// Game completes a game that has its name, version and texts, and adds the state's fields to its rules.
// Seat 0 plays X.
func (v Variant) Game(game games.Game) *games.Game {
	g := newGeometry(v)
	game.Rules += sharedRules
	game.Seats, game.MaxActions = 2, v.Rows*v.Columns
	game.House, game.Random = games.BotOf(g.house), games.RandomMove
	game.New = func(setup games.Setup) (games.State, error) {
		return &state{geometry: g, players: setup.Players, moves: []int{}, misses: misses{[]miss{}, []miss{}}}, nil
	}
	game.ActionSchema = fmt.Appendf(nil, `{"type":"object","required":["move"],"properties":{"move":`+
		`{"type":["integer","string"],"minimum":0,"maximum":%[2]d,"description":"A %[1]s from 0 to %[2]d."}}}`,
		g.noun, g.choices-1)
	return &game
}

type state struct {
	*geometry
	players []games.PlayerID
	board   board
	moves   []int
	misses  misses
	result  *games.Result
}

type misses struct {
	MissedWins   []miss `json:"missed_wins"`
	MissedBlocks []miss `json:"missed_blocks"`
}

// A miss is a move that passed over a win, or over a block of the opponent's win.
type miss struct {
	MoveNumber int            `json:"move_number"` // from 1
	PlayerID   games.PlayerID `json:"player_id"`
	Played     int            `json:"played"`
	Missed     []int          `json:"missed"`
}

func (s *state) turn() games.Seat { return games.Seat(len(s.moves) % 2) }

func (s *state) ToAct() []games.Seat {
	if s.result != nil {
		return nil
	}
	return []games.Seat{s.turn()}
}

func (s *state) Result() *games.Result { return s.result }

func (s *state) Apply(_ games.Seat, action json.RawMessage) error {
	text, err := games.DecodeMove(action, `{"move": 3}`)
	if err != nil {
		return err
	}
	move, err := s.parse(text)
	if err != nil {
		return err
	}
	us, cell := s.turn(), s.target(s.board, move)
	s.noteMiss(move)
	s.board, s.moves = s.board.with(us, cell), append(s.moves, move)
	switch {
	case s.completes(s.board[us], cell):
		s.result = games.Won(us, "line")
	case len(s.moves) == s.Rows*s.Columns:
		s.result = games.Drawn("board_full")
	}
	return nil
}

var moveForm = regexp.MustCompile(`^([a-z]*) *(-?\d{1,9})(?:\.0+)?$`)

// parse returns the legal move that text names, such as 3, 3.0 or "column 3".
func (s *state) parse(text string) (int, error) {
	choices := func() string { return strings.Join(s.legalMoves(), ", ") }
	parts := moveForm.FindStringSubmatch(strings.ToLower(text))
	if parts == nil || parts[1] != "" && parts[1] != s.noun {
		return 0, games.Unreadable("%.20q is not the number of a %s; send one of %s", text, s.noun, choices())
	}
	move, _ := strconv.Atoi(parts[2]) // the form allows only a short integer
	switch {
	case move < 0 || move >= s.choices:
		return 0, games.Illegal("there is no %s %d, as they count from 0 to %d; send one of %s", s.noun, move, s.choices-1, choices())
	case s.target(s.board, move) == noCell:
		return 0, games.Illegal("%s %d is not free; send one of %s", s.noun, move, choices())
	}
	return move, nil
}

func (s *state) legalMoves() []string {
	moves := make([]string, 0, s.choices)
	for move := range s.choices {
		if s.target(s.board, move) != noCell {
			moves = append(moves, strconv.Itoa(move))
		}
	}
	return moves
}

// noteMiss judges a move before it is played. A player who could win had no need to block.
func (s *state) noteMiss(move int) {
	list, better := &s.misses.MissedWins, s.winningMoves(s.board, s.turn())
	if len(better) == 0 {
		list, better = &s.misses.MissedBlocks, s.winningMoves(s.board, s.turn().Other())
	}
	if len(better) > 0 && !slices.Contains(better, move) {
		*list = append(*list, miss{MoveNumber: len(s.moves) + 1, PlayerID: s.players[s.turn()], Played: move, Missed: better})
	}
}
