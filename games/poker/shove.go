package poker

import (
	"slices"
	"sync"
)

// chipStep is the unit in which stacks are tabled. Every blind is a multiple of it.
const chipStep = 10

// startingEquities approximates, in equally likely bands, the equity of two cards against two random ones.
var startingEquities = []float64{.34, .36, .38, .40, .42, .43, .45, .46, .48, .49, .50, .52, .53, .55, .56, .58, .59, .62, .65, .73}

// An outlook holds the chance of winning the match against an opponent who is all in on every hand, by the
// hand's number, the small blinds that the bot is to post in it (1 or 2), and its stack.
type outlook [maxHands + 2][3][2*startingChips/chipStep + 1]float64

var againstShoves = sync.OnceValue(func() *outlook {
	var o outlook
	for number := maxHands; number >= 1; number-- {
		for blinds := 1; blinds <= 2; blinds++ {
			for step := range o[number][blinds] {
				for _, equity := range startingEquities {
					folding, calling := o.choices(number, blinds, step*chipStep, blinds*bigBlind(number)/2, equity)
					o[number][blinds][step] += max(folding, calling) / float64(len(startingEquities))
				}
			}
		}
	}
	return &o
})

// choices returns the chances of winning the match by giving up what is in the pot, and by staking the stack.
func (o *outlook) choices(number, blinds, stack, inPot int, equity float64) (folding, calling float64) {
	after := func(chips int) float64 {
		switch {
		case chips <= 0, number == maxHands && chips < startingChips:
			return 0
		case chips >= 2*startingChips, number == maxHands && chips > startingChips:
			return 1
		case number == maxHands:
			return 0.5
		}
		return o[number+1][3-blinds][chips/chipStep]
	}
	stake := min(stack, 2*startingChips-stack)
	return after(stack - min(inPot, stake)), equity*after(stack+stake) + (1-equity)*after(stack-stake)
}

// facesShover reports whether the opponent's first action has been all in, or a raise as good as that, in two
// thirds of its hands. A call of the bot's own all-in tells nothing, and is not counted.
func (v *botView) facesShover() bool {
	hands := [][]eventView{v.HandHistory}
	for _, h := range v.MatchHistory {
		hands = append(hands, h.Actions)
	}
	acted, shoved := 0, 0
	for _, events := range hands {
		i := 2 + slices.IndexFunc(events[2:], func(e eventView) bool { return e.Player != v.Me })
		if i < 2 || events[i-1].AllIn {
			continue
		}
		acted++
		if e := events[i]; e.Action == raise && (e.AllIn || e.Amount >= startingChips/2) {
			shoved++
		}
	}
	return shoved > 0 && 3*shoved >= 2*acted
}

// worthTheStack decides a hand against a shover, where anything between folding and all in only wastes chips.
func (v *botView) worthTheStack(equityPercent int) bool {
	blinds := 2
	if v.Dealer == v.Me {
		blinds = 1
	}
	bet := v.Bets[v.Me]
	folding, calling := againstShoves().choices(v.HandNumber, blinds, v.Chips[v.Me]+bet, bet, float64(equityPercent)/100)
	return calling > folding
}
