package negotiation

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/agentarcade/arcade/games"
)

// A Style is a scripted way to bargain, against which the rules and other players can be measured.
type Style struct {
	Name string
	Bot  games.Bot
}

// Styles are the scripted styles, in the order in which tables list them.
var Styles = []Style{
	{"greedy", games.BotOf(greedy)},
	{"yielding", games.BotOf(yielding)},
	{"tit-for-tat", games.BotOf(titForTat)},
	{"trade-off seeking", games.BotOf(tradeOff)},
}

type botView struct {
	Me games.PlayerID `json:"your_player_id"`
	fields
}

func (v *botView) seat() games.Seat { return games.Seat(slices.Index(sideNames[:], v.YourSide)) }

// offered returns the bot's share of the offer that it may accept, if there is one.
func (v *botView) offered() (goods, bool) {
	if v.CurrentProposal == nil || *v.Proposer == v.Me {
		return goods{}, false
	}
	return v.CurrentProposal.split()[v.seat()], true
}

// claim proposes that the bot gets own, and the opponent the rest.
func (v *botView) claim(own goods) action {
	var offer split
	offer[v.seat()], offer[v.seat().Other()] = own, own.rest()
	return action{propose, offer.proposal()}
}

// demand accepts an offer worth enough, and otherwise claims own.
func (v *botView) demand(own goods, enough int) action {
	if share, ok := v.offered(); ok && v.YourValues.goods().times(share) >= enough {
		return action{Action: accept}
	}
	return v.claim(own)
}

// portion is the same part of every resource, which is worth about target to anyone.
func portion(target int) goods {
	return goods{pool[0] * target / poolValue, pool[1] * target / poolValue, pool[2] * target / poolValue}
}

// fill takes resources in the given order until they are worth target.
func fill(values goods, order []int, target int) goods {
	var own goods
	for _, i := range order {
		own[i] = min(max(target+values[i]-1, 0)/values[i], pool[i])
		target -= own[i] * values[i]
	}
	return own
}

// greedy stonewalls: it asks for most of everything and never moves.
func greedy(v botView, _ *rand.Rand) any { return v.demand(portion(8500), 8500) }

// yielding gives ground in every round, and takes whatever beats its fallback.
func yielding(v botView, _ *rand.Rand) any {
	return v.demand(portion(6500-(6500-v.YourFallback)*v.Round/maxRounds), v.YourFallback)
}

// titForTat opens with a modest claim, and concedes as much as the opponent has, down to an even split.
func titForTat(v botView, _ *rand.Rand) any {
	var received []int
	for _, t := range v.MoveHistory {
		if t.Player != v.Me && t.YourValue != nil {
			received = append(received, *t.YourValue)
		}
	}
	target := 6000
	if len(received) > 0 {
		target = max(target-max(received[len(received)-1]-received[0], 0), poolValue/2)
	}
	return v.demand(portion(target), target)
}

// tradeOff concedes what it values least until the mediator says that this reaches the opponent's fallback,
// and shares much of what is left with its final offer.
func tradeOff(v botView, _ *rand.Rand) any {
	values, order := v.YourValues.goods(), []int{0, 1, 2}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[b]*pool[b], values[a]*pool[a]) })
	target := 9000
	for _, t := range v.MoveHistory {
		if t.Player == v.Me && t.ClearsFallback != nil && !*t.ClearsFallback {
			target -= 350
		}
	}
	if v.Round == maxRounds {
		target = (target + 5600) / 2
	}
	return v.demand(fill(values, order, target), max(target, 7500))
}

// random mostly proposes any split, and now and then does each of the other things.
func random(v botView, rng *rand.Rand) any {
	_, mayAccept := v.offered()
	switch roll := rng.IntN(50); {
	case roll == 0:
		return action{Action: walkAway}
	case roll <= 5 && mayAccept:
		return action{Action: accept}
	case roll <= 10:
		return action{Action: reject}
	}
	return v.claim(goods{rng.IntN(pool[0] + 1), rng.IntN(pool[1] + 1), rng.IntN(pool[2] + 1)})
}
