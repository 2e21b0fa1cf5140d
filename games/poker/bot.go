package poker

import (
	"math/rand/v2"
	"strconv"

	"github.com/agentarcade/arcade/games"
)

// equityTrials deals leave a standard error of under three points of equity.
const equityTrials = 320

type botView struct {
	Me games.PlayerID `json:"your_player_id"`
	fields
}

func raiseTo(amount int) action {
	return action{Action: raise, Amount: games.Word(strconv.Itoa(amount))}
}

// random picks among the legal actions, and a raise's amount among the legal amounts.
func random(v botView, rng *rand.Rand) any {
	verb := v.LegalActions[rng.IntN(len(v.LegalActions))]
	if verb == raise {
		return raiseTo(*v.MinRaise + rng.IntN(*v.MaxRaise-*v.MinRaise+1))
	}
	return action{Action: games.Word(verb)}
}

// house bets its equity against the hands that the opponent's raises suggest, bluffs now and then, and
// plays for the match rather than for chips.
func house(v botView, rng *rand.Rand) any {
	giveUp := action{Action: check}
	if v.ToCall > 0 {
		giveUp.Action = fold
	}
	mine := v.Chips[v.Me]
	if mine-v.blindsToCome(true) > startingChips {
		return giveUp // folding every hand from here wins
	}
	theirs := 2*startingChips - mine - v.Pot
	if theirs+v.Pot-v.blindsToCome(false) > startingChips && v.ToCall > 0 {
		return action{Action: allIn} // a fold would let the opponent do that
	}

	equity := v.equity(rng)
	potAfterCall := v.Pot + v.ToCall - v.uncallable()
	if v.MinRaise != nil {
		opening := v.ToCall == 0 || len(v.HandHistory) == 2
		strong := equity >= 76 || opening && equity >= 56
		if strong || opening && rng.IntN(6) == 0 {
			amount := v.Bets[v.Me] + v.ToCall + potAfterCall*(2+rng.IntN(3))/4
			return raiseTo(min(max(amount, *v.MinRaise), *v.MaxRaise))
		}
	}
	// A call that stakes the match needs more than the pot's odds: a better spot is likely to come.
	margin := 3 * (maxHands - v.HandNumber) * v.ToCall / (2 * (mine + v.Bets[v.Me]))
	if v.ToCall > 0 && equity >= 100*v.ToCall/potAfterCall+margin {
		return action{Action: call}
	}
	return giveUp
}

// uncallable is the part of the opponent's bet that the bot's chips cannot match.
func (v *botView) uncallable() int {
	highest := 0
	for _, bet := range v.Bets {
		highest = max(highest, bet)
	}
	return highest - v.Bets[v.Me] - v.ToCall
}

// blindsToCome sums the blinds of the later hands, for the bot or else for its opponent.
func (v *botView) blindsToCome(own bool) int {
	total, deals := 0, (v.Dealer == v.Me) == own
	for number := v.HandNumber + 1; number <= maxHands; number++ {
		if deals = !deals; deals {
			total += bigBlind(number) / 2
		} else {
			total += bigBlind(number)
		}
	}
	return total
}

// candidates says that the opponent's hand is like the best of so many random ones. Each raise adds one,
// unless the opponent raises so often that a raise means nothing.
func (v *botView) candidates() int {
	count := func(events []eventView) (raises, actions int) {
		for _, e := range events[2:] {
			if e.Player != v.Me {
				actions++
				if e.Action == raise {
					raises++
				}
			}
		}
		return raises, actions
	}
	now, _ := count(v.HandHistory)
	raises, actions := 0, 0
	for _, h := range v.MatchHistory {
		r, a := count(h.Actions)
		raises, actions = raises+r, actions+a
	}
	if raises >= 2 && 5*raises >= 2*actions {
		return 1
	}
	return 1 + min(now, 3)
}

// equity estimates the bot's share of the pot at a showdown, in percent.
func (v *botView) equity(rng *rand.Rand) int {
	hole, board := parseSet(v.HoleCards[v.Me]), parseSet(v.CommunityCards)
	deck := make([]cardSet, 0, deckSize)
	for c := range Card(deckSize) {
		if setOf(c)&(hole|board) == 0 {
			deck = append(deck, setOf(c))
		}
	}
	candidates, halves := v.candidates(), 0
	for range equityTrials {
		rest := deck
		draw := func(n int) (cards cardSet) {
			for range n {
				i := rng.IntN(len(rest))
				rest[0], rest[i] = rest[i], rest[0]
				cards, rest = cards|rest[0], rest[1:]
			}
			return cards
		}
		rival := draw(2)
		for range candidates - 1 {
			if other := draw(2); (other | board).strength() > (rival | board).strength() {
				rival = other
			}
		}
		full := board | draw(5-len(v.CommunityCards))
		if own, theirs := (hole | full).strength(), (rival | full).strength(); own > theirs {
			halves += 2
		} else if own == theirs {
			halves++
		}
	}
	return 50 * halves / equityTrials
}

func parseSet(names []string) cardSet {
	var set cardSet
	for _, name := range names {
		if c, err := parseCard(name); err == nil {
			set |= setOf(c)
		}
	}
	return set
}
