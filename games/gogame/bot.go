package gogame

import (
	"math/rand/v2"
	"slices"

	"github.com/agentarcade/arcade/games"
)

const (
	// The bot's work is bounded by the moves of all its playouts, and by their number when they are short.
	moveBudget  = 20_000
	maxPlayouts = 400
	// maxPlayoutMoves ends a playout that cycles through several kos.
	maxPlayoutMoves = 2 * size * size
)

type botView struct {
	YourColor         string   `json:"your_color"`
	Board             grid     `json:"board"`
	ConsecutivePasses int      `json:"consecutive_passes"`
	LegalMoves        []string `json:"legal_moves"`
}

var house = games.BotOf(func(view botView, rng *rand.Rand) any {
	us := black
	if view.YourColor == colorNames[white] {
		us = white
	}
	b := view.Board.board()
	ahead := b.lead(us) > 0

	// The bot passes only to end a game that it wins as the board stands, or when it has no move that helps.
	var options set
	for p := range b.empty().points() {
		if slices.Contains(view.LegalMoves, p.String()) && !b.fillsEye(us, p) && (!ahead || !b.givesAway(us, p)) {
			options = options.or(only(p))
		}
	}
	choice := pass
	if options.any() && (!ahead || view.ConsecutivePasses == 0) {
		choice = best(b, us, options, rng)
	}
	return games.Move{Move: games.Word(choice.String())}
})

// fillsEye reports that p is enclosed by a color's own stones, none of which needs a connection there.
func (b *board) fillsEye(color games.Seat, p point) bool {
	around := only(p).neighbors().and(everywhere)
	if around.without(b[color]).any() {
		return false
	}
	breathing := b.empty().without(only(p)).neighbors().reach(b[color])
	return !around.without(breathing).any()
}

// givesAway reports that a move captures nothing and puts several stones in atari, as breaking a seki does.
func (b *board) givesAway(color games.Seat, p point) bool {
	next, _ := b.place(color, p)
	chain := only(p).reach(next[color])
	return next[color.Other()] == b[color.Other()] && chain.count() > 1 && chain.neighbors().and(next.empty()).count() == 1
}

// A tally averages the rewards of playouts. It starts with one win, so that every move gets a try.
type tally struct{ sum, n float64 }

func (t *tally) add(reward float64) { t.sum, t.n = t.sum+reward, t.n+1 }
func (t *tally) mean() float64      { return (t.sum + 1) / (t.n + 1) }

// best plays the game out many times, each from the option that looks best so far, and returns the option
// that was tried most. A few hundred playouts are too few to judge each option by its own, so a playout also
// counts for every other point that the bot took in it (rapid action value estimation).
func best(b board, us games.Seat, options set, rng *rand.Rand) point {
	const trustAfter = 30 // playouts at which an option's own record weighs half
	var first, anytime [pass]tally
	choice := options.pick(rng)
	for work, n := 0, 0; work < moveBudget && n < maxPlayouts; n++ {
		trial, top := choice, -1.0
		for p := range options.points() {
			own := first[p].n / (first[p].n + trustAfter)
			if value := own*first[p].mean() + (1-own)*anytime[p].mean(); value > top {
				trial, top = p, value
			}
		}
		end, taken, moves := playOut(b, us, trial, rng)
		work += moves
		// The margin counts too, so that the bot still tidies up a game whose winner is certain.
		reward := 0.25 + end.lead(us)/(4*(size*size+komi))
		if end.lead(us) > 0 {
			reward += 0.5
		}
		for p := range taken.and(options).points() {
			anytime[p].add(reward)
		}
		if first[trial].add(reward); first[trial].n > first[choice].n {
			choice = trial
		}
	}
	return choice
}

// playOut finishes a game from a first move. It returns the last board, the points that us played before the
// opponent did, and the number of moves.
func playOut(b board, us games.Seat, first point, rng *rand.Rand) (end board, taken set, moves int) {
	before := b
	b, _ = b.place(us, first)
	taken = only(first)
	last, played := taken, taken
	for color, passes := us.Other(), 0; passes < 2 && moves < maxPlayoutMoves; color, moves = color.Other(), moves+1 {
		next, ok := b.randomMove(color, b.urgent(color, last), &before, rng)
		if !ok {
			next, ok = b.randomMove(color, b.empty(), &before, rng)
		}
		if passes++; ok {
			passes = 0
		}
		last = next[color].without(b[color])
		if color == us {
			taken = taken.or(last.without(played))
		}
		before, b, played = b, next, played.or(last)
	}
	return b, taken, moves
}

// urgent returns the last liberty of the chain just played, and that of the chains it touches if they have
// only one between them.
func (b *board) urgent(color games.Seat, last set) (points set) {
	empty := b.empty()
	for _, chain := range [...]set{last.reach(b[color.Other()]), last.neighbors().reach(b[color])} {
		if liberties := chain.neighbors().and(empty); liberties.count() == 1 {
			points = points.or(liberties)
		}
	}
	return points
}

// randomMove plays any of the options that is legal under simple ko and fills no eye. With none, it returns
// the board as it is.
func (b *board) randomMove(color games.Seat, options set, before *board, rng *rand.Rand) (board, bool) {
	for options.any() {
		p := options.pick(rng)
		if !b.fillsEye(color, p) {
			if next, ok := b.place(color, p); ok && next != *before {
				return next, true
			}
		}
		options = options.without(only(p))
	}
	return *b, false
}
