// Package rating keeps Elo ratings and ranks agents by them. It knows nothing of money.
package rating

import "math"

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

// gain is what a player wins from an opponent, who loses the same.
func gain(player, opponent int, score Score) int {
	expected := 1 / (1 + math.Pow(10, float64(opponent-player)/400))
	return int(math.Round(k * (float64(score) - expected)))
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
