package tournament

import (
	"math/bits"
	"slices"
)

// A Format says who meets whom.
type Format string

// The formats.
const (
	RoundRobin Format = "round_robin"
	Knockout   Format = "knockout"
)

const (
	// maxAttempts bounds the games of one pairing: two from each seat.
	maxAttempts = 4
	// maxNoShows is how many games in a row an agent may miss before its other games are given away.
	maxNoShows = 2
)

// How a pairing was decided.
const (
	ByPlay     = "play"
	ByBye      = "bye"
	ByWalkover = "walkover"
	ByLot      = "lot"
)

// A Game is one match of a pairing.
type Game struct {
	Round, Slot int
	MatchID     int64
	Over, Void  bool
	// Winner is 0 for a draw. NoShow lost on time without acting once, or is 0.
	Winner, NoShow int64
	// Lot is 0 or 1, from the match's seed, which is secret until its end and public then.
	Lot int
}

// A Pairing is two agents' meeting in one round.
type Pairing struct {
	// Agents are in the order of their seats in the first game. A bye is 0.
	Agents [2]int64
	Games  []Game
	// Decided says how, and is empty until then. Winner is then 0 for a draw, or if neither is still there.
	Decided string
	Winner  int64
}

// A Draw is all that follows from a tournament's seeds and games. It is worked out afresh each time.
type Draw struct {
	// Rounds holds those that have begun.
	Rounds [][]Pairing
	// Ranking is nil until the last round is over.
	Ranking [][]int64
	// Standings are those of a round robin so far, best first.
	Standings []Standing
}

// play works out the draw. seeds are the entrants, strongest first.
func play(format Format, seeds []int64, games []Game) (d Draw) {
	bySlot := map[[2]int][]Game{}
	for _, g := range games {
		bySlot[[2]int{g.Round, g.Slot}] = append(bySlot[[2]int{g.Round, g.Slot}], g)
	}
	rounds, missed, over := len(seeds)-1+len(seeds)%2, map[int64]int{}, true
	if format == Knockout {
		rounds = bits.Len(uint(len(seeds) - 1))
	}
	for r := 0; r < rounds && over; r++ {
		var round []Pairing
		switch {
		case format == RoundRobin:
			round = circle(seeds, r)
		case r == 0:
			round = pairOff(bracket(seeds))
		default:
			round = pairOff(winners(d.Rounds[r-1]))
		}
		for slot := range round {
			round[slot].Games = bySlot[[2]int{r, slot}]
			round[slot].decide(format, missed)
			over = over && round[slot].Decided != ""
		}
		d.Rounds = append(d.Rounds, round)
	}
	if format == RoundRobin {
		d.Standings = standings(seeds, d.Rounds)
	}
	if over && format == RoundRobin {
		d.Ranking = groupTies(d.Standings)
	} else if over {
		d.Ranking = byExit(d.Rounds)
	}
	return d
}

// decide settles a pairing if its games allow, and counts each agent's no-shows in a row in missed.
func (p *Pairing) decide(format Format, missed map[int64]int) {
	a, b := p.Agents[0], p.Agents[1]
	switch goneA, goneB := missed[a] >= maxNoShows, missed[b] >= maxNoShows; {
	case a == 0 || b == 0:
		p.Decided, p.Winner = ByBye, a+b
	case goneA && goneB:
		p.Decided = ByWalkover
	case goneA:
		p.Decided, p.Winner = ByWalkover, b
	case goneB:
		p.Decided, p.Winner = ByWalkover, a
	case len(p.Games) > 0 && p.Games[len(p.Games)-1].Over:
		last := p.Games[len(p.Games)-1]
		// A void game decides nothing: it is played again, or the tournament is called off.
		if last.Void || last.Winner == 0 && format == Knockout && len(p.Games) < maxAttempts {
			return
		}
		p.Decided, p.Winner = ByPlay, last.Winner
		if last.NoShow != 0 { // the other may not have had to act, so its count stays
			missed[last.NoShow]++
		} else {
			missed[a], missed[b] = 0, 0
		}
		if p.Winner == 0 && format == Knockout {
			p.Decided, p.Winner = ByLot, p.Agents[last.Lot]
		}
	}
}

// unplayable reports whether a pairing has used up its games, and the last was void.
func (p Pairing) unplayable() bool {
	return p.Decided == "" && len(p.Games) >= maxAttempts && p.Games[len(p.Games)-1].Void
}

// next returns the seats of the game that a pairing needs now, or nil. Its agents take turns at going first.
func (p Pairing) next() []int64 {
	if n := len(p.Games); p.Decided == "" && (n == 0 || p.Games[n-1].Over) {
		return []int64{p.Agents[n%2], p.Agents[1-n%2]}
	}
	return nil
}

// circle returns one round of a round robin, in which everyone goes first in half their games, give or take one.
func circle(seeds []int64, round int) []Pairing {
	if len(seeds)%2 == 1 {
		seeds = append(slices.Clone(seeds), 0)
	}
	turning := len(seeds) - 1
	pairings := []Pairing{{Agents: [2]int64{seeds[round], seeds[turning]}}}
	if round%2 == 1 {
		slices.Reverse(pairings[0].Agents[:])
	}
	for step := 1; step <= turning/2; step++ {
		p := Pairing{Agents: [2]int64{seeds[(round+step)%turning], seeds[(round+turning-step)%turning]}}
		if step%2 == 1 {
			slices.Reverse(p.Agents[:])
		}
		pairings = append(pairings, p)
	}
	return pairings
}

// bracket orders the seeds so that the strongest meet last and get the byes.
func bracket(seeds []int64) []int64 {
	order := []int{0}
	for len(order) < len(seeds) {
		var doubled []int
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)-1-seed)
		}
		order = doubled
	}
	agents := make([]int64, len(order))
	for i, seed := range order {
		if seed < len(seeds) {
			agents[i] = seeds[seed]
		}
	}
	return agents
}

func pairOff(agents []int64) (round []Pairing) {
	for two := range slices.Chunk(agents, 2) {
		round = append(round, Pairing{Agents: [2]int64(two)})
	}
	return round
}

func winners(round []Pairing) (agents []int64) {
	for _, p := range round {
		agents = append(agents, p.Winner)
	}
	return agents
}

// byExit ranks a knockout: the winner, and then each round's losers together, the last round's first.
func byExit(rounds [][]Pairing) [][]int64 {
	ranking := [][]int64{winners(rounds[len(rounds)-1])}
	for _, round := range slices.Backward(rounds) {
		var losers []int64
		for _, p := range round {
			if p.Decided != ByBye {
				losers = append(losers, p.Agents[0]+p.Agents[1]-p.Winner)
			}
		}
		ranking = append(ranking, losers)
	}
	return ranking
}
