package games

import "slices"

// An Outcome is how a match ended for one seat.
type Outcome string

// The outcomes that a game can give.
const (
	Win  Outcome = "win"
	Loss Outcome = "loss"
	Draw Outcome = "draw"
)

// Reasons for endings that no engine decides.
const (
	ReasonResignation = "resignation"
	ReasonTimeout     = "timeout"
)

// A Result is how a match ended.
type Result struct {
	// Outcomes has one entry per seat.
	Outcomes []Outcome
	// Reason is a stable name such as "checkmate".
	Reason string
}

// Won is the result of a game for two that winner has won.
func Won(winner Seat, reason string) *Result {
	outcomes := []Outcome{Loss, Loss}
	outcomes[winner] = Win
	return &Result{Outcomes: outcomes, Reason: reason}
}

// Drawn is the result of a drawn game for two.
func Drawn(reason string) *Result {
	return &Result{Outcomes: []Outcome{Draw, Draw}, Reason: reason}
}

// Compared is the result of a game for two from a comparison of seat 0's score with seat 1's, as
// cmp.Compare gives it.
func Compared(order int, reason string) *Result {
	switch {
	case order > 0:
		return Won(0, reason)
	case order < 0:
		return Won(1, reason)
	}
	return Drawn(reason)
}

// Ranked is the result of a game for any number in which the highest score wins, and equal highest scores draw.
// Seats that are out lose whatever their score.
func Ranked(scores []int64, out []bool, reason string) *Result {
	var best []int
	for seat, score := range scores {
		switch {
		case out[seat]:
		case best == nil || score > scores[best[0]]:
			best = []int{seat}
		case score == scores[best[0]]:
			best = append(best, seat)
		}
	}
	outcomes := slices.Repeat([]Outcome{Loss}, len(scores))
	for _, seat := range best {
		outcomes[seat] = Draw
	}
	if len(best) == 1 {
		outcomes[best[0]] = Win
	}
	return &Result{Outcomes: outcomes, Reason: reason}
}

// Winner returns the seat that won, if exactly one did.
func (r *Result) Winner() (Seat, bool) {
	i := slices.Index(r.Outcomes, Win)
	if i < 0 || slices.Contains(r.Outcomes[i+1:], Win) {
		return Spectator, false
	}
	return Seat(i), true
}
