package negotiation

import "math/rand/v2"

const (
	// poolValue is what the whole pool is worth to each player, so that scores can be compared.
	poolValue = 10_000
	// All of one resource is worth from minStake to maxStake.
	minStake, maxStake = 1000, 7000
	// minJointValue is the least that two scores sum to when each resource goes to whoever values it more.
	minJointValue = 12_000
	// A fallback is below half of poolValue, so an even split always reaches it.
	minFallback, maxFallback = 3500, 4999
)

var (
	resources = [...]string{"gold", "wood", "stone"}
	pool      = goods{100, 200, 150}
	// profiles lists every set of unit values that a player can have.
	profiles = listProfiles()
)

// goods has a number for each resource: an amount, or the value of one unit.
type goods [len(resources)]int

func (g goods) times(h goods) int { return g[0]*h[0] + g[1]*h[1] + g[2]*h[2] }

// rest is what remains of the pool without g.
func (g goods) rest() goods { return goods{pool[0] - g[0], pool[1] - g[1], pool[2] - g[2]} }

// A split gives each seat its part of the pool.
type split [2]goods

func listProfiles() []goods {
	var all []goods
	for gold := minStake; gold <= maxStake; gold += pool[0] {
		for wood := minStake; wood <= maxStake; wood += pool[1] {
			if stone := poolValue - gold - wood; stone >= minStake && stone <= maxStake && stone%pool[2] == 0 {
				all = append(all, goods{gold / pool[0], wood / pool[1], stone / pool[2]})
			}
		}
	}
	return all
}

// canMeet says whether two profiles differ enough for trade-offs to matter.
func canMeet(a, b goods) bool {
	return pool.times(goods{max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2])}) >= minJointValue
}

// drawInterests draws both seats afresh until they fit, so that neither is favoured.
func drawInterests(rng *rand.Rand) (values [2]goods, fallbacks [2]int) {
	for !canMeet(values[0], values[1]) || fallbacks[0] == fallbacks[1] {
		for seat := range values {
			values[seat] = profiles[rng.IntN(len(profiles))]
			fallbacks[seat] = minFallback + rng.IntN(maxFallback-minFallback+1)
		}
	}
	return values, fallbacks
}
