package chess

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/agentarcade/arcade/games"
)

const (
	// nodeBudget bounds the search by work, so that it plays the same on any machine.
	nodeBudget = 5000
	// maxSearchPlies bounds a line, captures included.
	maxSearchPlies = 24

	mate     = 100_000
	infinity = 2 * mate
	// drawBelow is the score at which the bot takes a draw on offer.
	drawBelow = -150
)

// house replays the view's moves, since a FEN does not tell which positions would repeat.
func house(raw json.RawMessage, rng *rand.Rand) (json.RawMessage, error) {
	var view struct {
		MoveHistory   []string        `json:"move_history"`
		DrawOfferedBy *games.PlayerID `json:"draw_offered_by"`
	}
	if err := json.Unmarshal(raw, &view); err != nil {
		return nil, fmt.Errorf("read the view: %w", err)
	}
	s := newState(nil, opening())
	for _, text := range view.MoveHistory {
		m, err := s.parse(text, s.legal)
		if err != nil {
			return nil, fmt.Errorf("replay the view's moves: %w", err)
		}
		if s.play(m); s.result != nil {
			return nil, errors.New("the game is over")
		}
	}
	best, score := choose(s, rng)
	if view.DrawOfferedBy != nil && score <= drawBelow {
		return json.RawMessage(`{"accept_draw":true}`), nil
	}
	return json.Marshal(games.Move{Move: games.Word(best.uci())})
}

type search struct {
	game  *state
	nodes int
	// Each ply has its own space for moves and for the position after one, so that nodes allocate nothing.
	buffers [maxSearchPlies][]move
	line    [maxSearchPlies]position
}

// choose deepens an alpha-beta search until the budget is spent. Chance picks among equal moves.
func choose(game *state, rng *rand.Rand) (move, int) {
	moves := slices.Clone(game.legal)
	rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	s := search{game: game}
	score := evaluate(&game.position)
	for depth := 0; depth < maxSearchPlies && score < mate-maxSearchPlies; depth++ {
		alpha := -infinity
		for i, m := range moves {
			s.line[0], _ = game.after(m)
			value := -s.value(&s.line[0], depth, 1, -infinity, -alpha)
			if s.nodes > nodeBudget {
				return moves[0], score
			}
			// The best so far goes first, so a pass that is cut short has still improved on the last.
			if value > alpha {
				alpha, score = value, value
				copy(moves[1:], moves[:i])
				moves[0] = m
			}
		}
	}
	return moves[0], score
}

// value scores p for the side to move. Below depth 1 it follows only captures, promotions and checks' answers.
func (s *search) value(p *position, depth, ply, alpha, beta int) int {
	s.nodes++
	if s.nodes > nodeBudget || ply == maxSearchPlies {
		return evaluate(p)
	}
	if ply <= 2 && (s.game.timesSeen(p) > 0 || p.insufficient()) {
		return 0
	}
	checked := p.inCheck()
	quiet := depth <= 0 && !checked
	if quiet {
		if alpha = max(alpha, evaluate(p)); alpha >= beta {
			return alpha
		}
	}
	moves := p.candidates(s.buffers[ply][:0])
	s.buffers[ply] = moves
	forcing := forcingFirst(p, moves)
	if quiet {
		moves = moves[:forcing]
	}
	stuck, next := !quiet, &s.line[ply]
	for _, m := range moves {
		var safe bool
		if *next, safe = p.after(m); !safe {
			continue
		}
		stuck = false
		if alpha = max(alpha, -s.value(next, depth-1, ply+1, -beta, -alpha)); alpha >= beta || s.nodes > nodeBudget {
			break
		}
	}
	switch {
	case stuck && checked:
		return ply - mate
	case stuck:
		return 0
	}
	return alpha
}

// forcingFirst brings captures and promotions to the front, the most promising first, and counts them.
func forcingFirst(p *position, moves []move) int {
	n := 0
	for i, m := range moves {
		if p.board[m.to] != 0 || m.promotion == queen {
			moves[n], moves[i] = m, moves[n]
			n++
		}
	}
	gain := func(m move) int {
		return worth[p.board[m.to].kind()] + worth[m.promotion] - int(p.board[m.from].kind())
	}
	slices.SortStableFunc(moves[:n], func(a, b move) int { return gain(b) - gain(a) })
	return n
}
