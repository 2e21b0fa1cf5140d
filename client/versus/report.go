package versus

import (
	"math"
	"slices"
	"time"

	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/games"
)

// A Report is the outcome of a batch.
type Report struct {
	Game string `json:"game"`
	// Planned games are either Counted, LeftOut (by cause) or were never begun.
	Planned int            `json:"planned"`
	Counted int            `json:"counted"`
	LeftOut map[string]int `json:"left_out"`
	Totals  [2]Total       `json:"players"`
	Games   []Game         `json:"games"`
}

// A Total is one contender's record in the games that count. Tokens and provider retries cover every game, since
// they were spent all the same.
type Total struct {
	Name   string `json:"name"`
	Wins   int    `json:"wins"`
	Draws  int    `json:"draws"`
	Losses int    `json:"losses"`
	// WinRate is nil if no game counts.
	WinRate *Rate `json:"win_rate"`
	Counts
	// Latency is nil for a bot.
	Latency *Latency `json:"latency_ms"`
}

// A Rate is a share with its 95% Wilson score interval.
type Rate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// wilson returns the rate of wins in n games, or nil for no games.
func wilson(wins, n int) *Rate {
	if n == 0 {
		return nil
	}
	const z = 1.959964
	p, total := float64(wins)/float64(n), float64(n)
	center, spread := p+z*z/(2*total), z*math.Sqrt(p*(1-p)/total+z*z/(4*total*total))
	scale := 1 + z*z/total
	round := func(x float64) float64 { return math.Abs(math.Round(x*1e4) / 1e4) }
	return &Rate{round(p), round((center - spread) / scale), round((center + spread) / scale)}
}

// A Latency is the time that answers took, in milliseconds, by nearest rank.
type Latency struct {
	Median int64 `json:"median"`
	P95    int64 `json:"p95"`
}

func latencyOf(times []time.Duration) *Latency {
	if len(times) == 0 {
		return nil
	}
	times = slices.Sorted(slices.Values(times))
	rank := func(percent int) int64 { return times[(len(times)*percent+99)/100-1].Milliseconds() }
	return &Latency{rank(50), rank(95)}
}

func (b Batch) report(played []Game) Report {
	r := Report{Game: b.Join.Game, Planned: b.Games, LeftOut: map[string]int{}, Games: played}
	for _, game := range played {
		if game.LeftOut == "" {
			r.Counted++
		} else {
			r.LeftOut[game.LeftOut]++
		}
	}
	for i, contender := range b.Contenders {
		total := Total{Name: contender.Name}
		for _, game := range played {
			total.add(game.Sides[i])
		}
		total.WinRate, total.Latency = wilson(total.Wins, r.Counted), latencyOf(total.Latencies)
		r.Totals[i] = total
	}
	return r
}

func (t *Total) add(side Side) {
	switch side.Result {
	case games.Win:
		t.Wins++
	case games.Draw:
		t.Draws++
	case games.Loss:
		t.Losses++
	default:
		t.Add(model.Stats{InputTokens: side.InputTokens, OutputTokens: side.OutputTokens, ProviderRetries: side.ProviderRetries})
		return
	}
	t.MissedWins += side.MissedWins
	t.MissedBlocks += side.MissedBlocks
	t.Add(side.Stats)
}
