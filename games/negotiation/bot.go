package negotiation

import "math/rand/v2"

const (
	// sure is the chance of winning, in percent, at which the bot ends the talks or risks an offer.
	sure            = 92
	probeCandidates = 16
	// The bot expects the opponent's final offer to be worth something in this range to it.
	stingiest, kindest = 3500, 7000
)

var orders = [][]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// A suspect is a profile that the opponent may have, with the fallbacks from low up to but not including
// high that fit it. Each of those is as likely as any other suspect's.
type suspect struct {
	values    goods
	low, high int
}

// reachedBy counts the suspect's fallbacks that are at most worth.
func (s suspect) reachedBy(worth int) int { return min(max(worth+1, s.low), s.high) - s.low }

// A belief is all that the mediator's answers leave possible. It ignores the opponent's offers and
// messages, which may be bluffs.
type belief struct {
	own      goods
	suspects []suspect
	total    int
}

func believe(v *botView) belief {
	b := belief{own: v.YourValues.goods()}
	for _, values := range profiles {
		if canMeet(b.own, values) {
			b.suspects = append(b.suspects, suspect{values, minFallback, maxFallback + 1})
		}
	}
	for _, t := range v.MoveHistory {
		if t.Player != v.Me || t.ClearsFallback == nil {
			continue
		}
		given, left := t.Proposal.split()[v.seat().Other()], b.suspects[:0]
		for _, s := range b.suspects {
			if limit := s.low + s.reachedBy(s.values.times(given)); *t.ClearsFallback {
				s.high = limit
			} else {
				s.low = limit
			}
			if s.low < s.high {
				left = append(left, s)
			}
		}
		b.suspects = left
	}
	for _, s := range b.suspects {
		b.total += s.high - s.low
	}
	return b
}

// odds returns the chances, in percent, that keeping share wins and that the rest reaches the fallback.
func (b belief) odds(share goods) (wins, clears int) {
	kept, given := b.own.times(share), share.rest()
	for _, s := range b.suspects {
		worth := s.values.times(given)
		if kept > worth {
			wins += s.high - s.low
		}
		clears += s.reachedBy(worth)
	}
	return 100 * wins / b.total, 100 * clears / b.total
}

// house spends nine rounds on offers that teach it the most, and the last on the one likeliest to win.
func house(v botView, rng *rand.Rand) any {
	b := believe(&v)
	if share, ok := v.offered(); ok {
		if wins, _ := b.odds(share); wins >= sure {
			return action{Action: accept}
		}
	}
	below := 0
	for _, s := range b.suspects {
		below += s.reachedBy(v.YourFallback - walkPenalty - 1)
	}
	switch {
	case 100*below >= sure*b.total:
		return action{Action: walkAway}
	case v.Round < maxRounds:
		return v.claim(b.probe(rng))
	}
	return v.claim(b.finalOffer())
}

// probe looks for a share that is safe to offer, and about which the mediator's answer is hardest to foresee.
func (b belief) probe(rng *rand.Rand) goods {
	best, bestDoubt := portion(6000), -1
	for range probeCandidates {
		share := fill(b.own, orders[rng.IntN(len(orders))], 4000+rng.IntN(5000))
		if wins, clears := b.odds(share); wins >= sure && min(clears, 100-clears) > bestDoubt {
			best, bestDoubt = share, min(clears, 100-clears)
		}
	}
	return best
}

// finalOffer weighs the chance that an offer is imposed against the chance that it then loses.
func (b belief) finalOffer() goods {
	best, bestGain := portion(poolValue/2), int64(0)
	for _, order := range orders {
		for target := 5400; target <= 8000; target += 100 {
			share := fill(b.own, order, target)
			kept, given := b.own.times(share), share.rest()
			var gain int64
			for _, s := range b.suspects {
				worth := s.values.times(given)
				imposed := int64(s.reachedBy(worth) * (min(worth, kindest) - stingiest))
				// An offer that is not imposed still wins about one match in four.
				if kept >= worth {
					gain += 3 * imposed
				} else {
					gain -= imposed
				}
			}
			if gain > bestGain {
				best, bestGain = share, gain
			}
		}
	}
	return best
}
