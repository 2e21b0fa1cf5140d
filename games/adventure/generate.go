package adventure

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A tier bounds a monster's strength.
type tier struct {
	minHealth, maxHealth, damage int
	names                        []string
}

// Every dungeon can be won with the sword alone and no potion. Only keepers must be fought: one for each key,
// and the relic's. A player who defends against each smash and otherwise attacks is struck by at most two in
// three of the attacks that a keeper survives, which is 2*3 + 3*3 + 4*4 + 5*5 = 56 of 60 health. That takes
// at most 44 commands, and five walks of at most 23 steps, four takes and the way out make 164 of 200.
var keepers = [zoneCount]tier{
	{16, 20, 3, vermin},
	{21, 25, 3, brutes},
	{26, 30, 4, undead},
	{36, 40, 5, overlords},
}

// Hoarders sit on treasure in dead ends, so they never have to be fought.
var hoarder = tier{31, 50, 7, beasts}

// Every dungeon holds the same worth, so that scores from different seeds can be ranked together.
const (
	hoards     = 3
	hoardValue = 60
	chestValue = 70
	potions    = 2
)

var looseValues = []int{10, 15, 20, 30, 35, 40}

// shuffled returns a copy of a list in random order.
func shuffled[T any](list []T, rng *rand.Rand) []T {
	list = slices.Clone(list)
	rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

func pick[T any](list []T, rng *rand.Rand) T { return list[rng.IntN(len(list))] }

// generate returns a dungeon's rooms, the entrance first.
func generate(rng *rand.Rand) []*room {
	keys := shuffled(keyNames, rng)
	for {
		if l := dig(keys, rng); l != nil && l.furnish(keys, rng) {
			l.decorate(rng)
			return l
		}
	}
}

// furnish places monsters and things. It reports false if the layout has too few dead ends.
func (l layout) furnish(keys []string, rng *rand.Rand) bool {
	// A keeper is never just behind a locked door or in the entrance.
	for z, keeper := range keepers {
		r, prize := pick(l.zone(z)[1:], rng), item{Name: keys[z], Kind: kindKey}
		if z == zoneCount-1 {
			prize = item{Name: pick(relicNames, rng), Kind: kindRelic}
		}
		r.monster, r.items = keeper.spawn(pick(keeper.names, rng), rng), []item{prize}
	}

	lairs := slices.DeleteFunc(shuffled(l[1:], rng), func(r *room) bool { return r.monster != nil || !r.deadEnd() })
	if len(lairs) < hoards {
		return false
	}
	materials, valuables := shuffled(materialNames, rng), shuffled(valuableNames, rng)
	treasure := func(i, value int) item { return item{materials[i] + " " + valuables[i], kindTreasure, value} }
	for i, name := range shuffled(hoarder.names, rng)[:hoards] {
		lairs[i].monster, lairs[i].items = hoarder.spawn(name, rng), []item{treasure(i, hoardValue)}
	}

	unguarded := func(rooms []*room) []*room {
		return slices.DeleteFunc(shuffled(rooms, rng), func(r *room) bool { return r.monster != nil })
	}
	// Arms lie early, where they can still be of use.
	early := unguarded(l[1 : roomCount-roomsPerZone])
	for i, weapon := range foundWeapons {
		early[i].items = []item{{Name: weapon, Kind: kindWeapon}}
	}
	early[len(foundWeapons)].items = []item{{Name: pick(armourNames, rng), Kind: kindArmour}}

	quiet := unguarded(l[1:])
	for i, value := range looseValues {
		quiet[i].items = append(quiet[i].items, treasure(hoards+i, value))
	}
	quiet = quiet[len(looseValues):]
	for _, r := range quiet[:potions] {
		r.items = append(r.items, item{Name: "healing potion", Kind: kindPotion})
	}

	vault, scribbled := quiet[potions], quiet[potions+1:]
	chests := shuffled(chestNames, rng)[:3]
	vault.chests, vault.prizeChest = slices.Sorted(slices.Values(chests)), chests[0]
	for i, trapped := range chests[1:] {
		scribbled[i].inscription = fmt.Sprintf(pick(warnings, rng), trapped)
	}
	return true
}

func (t tier) spawn(name string, rng *rand.Rand) *monster {
	health := t.minHealth + rng.IntN(t.maxHealth-t.minHealth+1)
	m := &monster{name: name, health: health, maxHealth: health, damage: t.damage, weakness: pick(foundWeapons, rng)}
	for range 4 {
		m.script = append(m.script, slices.Repeat([]string{intentStrike}, 1+rng.IntN(2))...)
		m.script = append(m.script, intentSmash, intentRecover)
	}
	start := rng.IntN(len(m.script))
	m.script = slices.Concat(m.script[start:], m.script[:start])
	return m
}

func (l layout) decorate(rng *rand.Rand) {
	moods, scenes := shuffled(moodNames, rng), shuffled(roomScenes, rng)
	for i, r := range l {
		r.name, r.detail = moods[i]+" "+scenes[i].name, scenes[i].detail
	}
	l[0].name, l[0].detail = "Entrance", "Daylight falls through the gate that leads out."
}
