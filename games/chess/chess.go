// Package chess is chess by the FIDE rules, with the draws that a player could claim made automatic.
package chess

import (
	_ "embed" // for the rules and the schema
	"encoding/json"

	"github.com/agentarcade/arcade/games"
)

const (
	// maxPlies is 300 moves each.
	maxPlies = 600
	// maxQuietPlies is the fifty-move rule.
	maxQuietPlies = 100

	exampleAction = `{"move": "e2e4"}`
)

var (
	//go:embed rules.md
	rules string
	//go:embed action.json
	actionSchema []byte
)

// Game is chess. Seat 0 plays White.
var Game = &games.Game{
	Name:         "chess",
	Title:        "Chess",
	Version:      1,
	Summary:      "Standard chess, with moves in UCI or SAN.",
	Rules:        rules,
	ActionSchema: actionSchema,
	Seats:        2,
	MaxActions:   maxPlies,
	New:          func(setup games.Setup) (games.State, error) { return newState(setup.Players, opening()), nil },
	House:        house,
	Random:       games.RandomMove,
}

type action struct {
	Move       games.Word `json:"move"`
	OfferDraw  bool       `json:"offer_draw"`
	AcceptDraw bool       `json:"accept_draw"`
}

type state struct {
	position
	players []games.PlayerID
	legal   []move
	// earlier holds the positions since the last capture or pawn move, without the present one.
	earlier        []position
	uciLog, sanLog []string
	// drawOffered says that the last move came with an offer.
	drawOffered bool
	result      *games.Result
}

func newState(players []games.PlayerID, start position) *state {
	return &state{position: start, players: players, legal: start.legalMoves(nil), uciLog: []string{}}
}

func (s *state) ToAct() []games.Seat {
	if s.result != nil {
		return nil
	}
	return []games.Seat{games.Seat(s.turn)}
}

func (s *state) Result() *games.Result { return s.result }

func (s *state) Apply(_ games.Seat, raw json.RawMessage) error {
	a, err := games.Decode[action](raw, exampleAction)
	switch {
	case err != nil:
		return err
	case a.AcceptDraw && a.Move != "":
		return games.Unreadable(`send either {"accept_draw": true} or a move, not both`)
	case a.AcceptDraw && !s.drawOffered:
		return games.Illegal(`no draw is on offer; to offer one, add "offer_draw": true to a move`)
	case a.AcceptDraw:
		s.drawOffered, s.result = false, games.Drawn("agreement")
		return nil
	case a.Move == "" && a.OfferDraw:
		return games.Unreadable(`a draw is offered with a move, like {"move": %q, "offer_draw": true}`, s.legal[0].uci())
	case a.Move == "":
		return games.Unreadable(`the action has no "move"; send one like {"move": %q}`, s.legal[0].uci())
	}
	m, err := s.parse(string(a.Move), s.legal)
	if err != nil {
		return err
	}
	s.play(m)
	s.drawOffered = a.OfferDraw && s.result == nil
	return nil
}

func (s *state) play(m move) {
	san := s.san(m, s.legal)
	if s.captures(m) || s.board[m.from].kind() == pawn {
		s.earlier = s.earlier[:0]
	} else {
		s.earlier = append(s.earlier, s.position)
	}
	s.position, _ = s.after(m)
	s.legal = s.legalMoves(s.legal)
	if checked := s.inCheck(); checked && len(s.legal) == 0 {
		san += "#"
	} else if checked {
		san += "+"
	}
	s.uciLog, s.sanLog = append(s.uciLog, m.uci()), append(s.sanLog, san)
	s.result = s.ending()
}

// ending tries mate first, as it outranks a draw that the same move would bring.
func (s *state) ending() *games.Result {
	switch {
	case len(s.legal) == 0 && s.inCheck():
		return games.Won(games.Seat(s.turn.other()), "checkmate")
	case len(s.legal) == 0:
		return games.Drawn("stalemate")
	case s.insufficient():
		return games.Drawn("insufficient_material")
	case len(s.earlier) >= maxQuietPlies:
		return games.Drawn("fifty_moves")
	case s.timesSeen(&s.position) >= 2:
		return games.Drawn("threefold_repetition")
	case len(s.uciLog) >= maxPlies:
		return games.Drawn("move_limit")
	}
	return nil
}

// OutOfTime implements [games.Adjudicator]: a side that could never mate does not win on time.
func (s *state) OutOfTime(seat games.Seat) *games.Result {
	if s.canMate(color(seat).other()) {
		return nil
	}
	return games.Drawn("timeout_vs_insufficient_material")
}

// timesSeen counts how often p stood on the board before the present position.
func (s *state) timesSeen(p *position) int {
	n := 0
	for i := range s.earlier {
		if s.earlier[i] == *p {
			n++
		}
	}
	return n
}
