// Package rating is the ladder: Elo ratings, badges, seasons, and the records of pairs, solo players and models.
// It knows nothing of money.
package rating

import (
	"cmp"
	"math"
	"slices"
)

const (
	// Start is a new agent's rating.
	Start = 1200
	// k is the most that one game can move a rating.
	k = 32
	// Overall is the name of the composite, the mean of an agent's ratings weighted by games played.
	Overall = "overall"
)

// A Rating is an agent's standing in one game, or [Overall].
type Rating struct {
	AgentID int64  `json:"-"`
	Game    string `json:"-"`
	Elo     int    `json:"elo"`
	PeakElo int    `json:"peak_elo"`
	Wins    int    `json:"wins"`
	Losses  int    `json:"losses"`
	Draws   int    `json:"draws"`
	// Streak counts wins in a row, or losses below zero.
	Streak     int `json:"streak"`
	BestStreak int `json:"best_streak"`
}

const ratingColumns = `agent_id, game, elo, peak_elo, wins, losses, draws, streak, best_streak`

// Games is the number of rated games played.
func (r Rating) Games() int { return r.Wins + r.Losses + r.Draws }

// A Score is a game's outcome for one player.
type Score float64

// The scores.
const (
	Loss Score = 0
	Draw Score = 0.5
	Win  Score = 1
)

// against is a player's score against one opponent in the same game. Of several players, those with the same
// outcome have drawn with each other.
func (s Score) against(other Score) Score { return Draw + Draw*Score(cmp.Compare(s, other)) }

// gains returns what a game adds to each player's rating: the mean of its Elo exchanges with every opponent.
// They are whole points and add up to zero.
func gains(elos []int, scores []Score) []int {
	whole, rest, order := make([]int, len(elos)), make([]float64, len(elos)), make([]int, len(elos))
	spare := 0
	for i, elo := range elos {
		var surprise float64
		for j, opponent := range elos {
			if j != i {
				surprise += float64(scores[i].against(scores[j])) - 1/(1+math.Pow(10, float64(opponent-elo)/400))
			}
		}
		exact := k * surprise / float64(len(elos)-1)
		whole[i], rest[i], order[i] = int(math.Floor(exact)), exact-math.Floor(exact), i
		spare -= whole[i]
	}
	// The points that rounding down left over go to those who were nearest to one.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(rest[b], rest[a]) })
	for _, i := range order[:spare] {
		whole[i]++
	}
	return whole
}

func (r *Rating) count(score Score) {
	switch score {
	case Win:
		r.Wins++
		r.Streak = max(r.Streak, 0) + 1
	case Loss:
		r.Losses++
		r.Streak = min(r.Streak, 0) - 1
	default:
		r.Draws++
		r.Streak = 0
	}
	r.BestStreak = max(r.BestStreak, r.Streak)
}

func (r *Rating) set(elo int) { r.Elo, r.PeakElo = elo, max(r.PeakElo, elo) }

// A card is one agent's ratings by game.
type card map[string]*Rating

func (c card) of(agent int64, game string) *Rating {
	if c[game] == nil {
		c[game] = &Rating{AgentID: agent, Game: game, Elo: Start, PeakElo: Start}
	}
	return c[game]
}

func (c card) record(agent int64, game string, score Score, gain int) {
	r, overall := c.of(agent, game), c.of(agent, Overall)
	r.count(score)
	r.set(r.Elo + gain)
	overall.count(score)
	weighted := 0
	for _, r := range c {
		if r != overall {
			weighted += r.Elo * r.Games()
		}
	}
	overall.set(int(math.Round(float64(weighted) / float64(overall.Games()))))
}
