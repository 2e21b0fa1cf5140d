package tournament

import (
	"cmp"
	"slices"
)

// A Standing is an agent's line in a round robin. The fields after AgentID rank it, in their order. All are
// multiples of a quarter, which floats hold exactly.
type Standing struct {
	AgentID int64   `json:"agent_id"`
	Points  float64 `json:"points" doc:"1 for a win and a half for a draw. A bye scores nothing."`
	// HeadToHead is the points scored against those with the same Points.
	HeadToHead float64 `json:"head_to_head"`
	// SonnebornBerger is the Points of those it beat, and half of those it drew with.
	SonnebornBerger float64 `json:"sonneborn_berger"`
	Wins            int     `json:"wins"`
}

func (s Standing) compare(other Standing) int {
	return -cmp.Or(cmp.Compare(s.Points, other.Points), cmp.Compare(s.HeadToHead, other.HeadToHead),
		cmp.Compare(s.SonnebornBerger, other.SonnebornBerger), cmp.Compare(s.Wins, other.Wins))
}

func standings(seeds []int64, rounds [][]Pairing) []Standing {
	table := make([]Standing, len(seeds))
	line := map[int64]*Standing{}
	for i, agent := range seeds {
		table[i].AgentID, line[agent] = agent, &table[i]
	}
	eachScore := func(count func(own, other *Standing, score float64)) {
		for _, p := range slices.Concat(rounds...) {
			for seat, agent := range p.Agents {
				if p.Decided != ByBye && p.Winner == agent && agent != 0 {
					count(line[agent], line[p.Agents[1-seat]], 1)
				} else if p.Decided == ByPlay && p.Winner == 0 {
					count(line[agent], line[p.Agents[1-seat]], 0.5)
				}
			}
		}
	}
	eachScore(func(own, _ *Standing, score float64) { own.Points, own.Wins = own.Points+score, own.Wins+int(score) })
	eachScore(func(own, other *Standing, score float64) {
		if own.SonnebornBerger += score * other.Points; own.Points == other.Points {
			own.HeadToHead += score
		}
	})
	slices.SortStableFunc(table, Standing.compare)
	return table
}

func groupTies(table []Standing) (ranking [][]int64) {
	for i, s := range table {
		if i == 0 || s.compare(table[i-1]) != 0 {
			ranking = append(ranking, nil)
		}
		ranking[len(ranking)-1] = append(ranking[len(ranking)-1], s.AgentID)
	}
	return ranking
}
