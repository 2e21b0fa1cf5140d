package adventure

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

// An explorer is the house bot, which knows nothing but these fields of its view.
type explorer struct {
	CurrentRoom string     `json:"current_room"`
	Health      int        `json:"health"`
	Items       []item     `json:"items"`
	MoveCount   int        `json:"move_count"`
	Rooms       []roomView `json:"rooms"`
}

// reserve is the health that the bot keeps for the keepers while it does not have the relic.
const reserve = 35

// house takes what it finds, always walks to the nearest thing left to do, and then goes home.
func house(e explorer, rng *rand.Rand) any { return action{Command: games.Word(e.choose(rng))} }

func (e *explorer) choose(rng *rand.Rand) string {
	here := e.room(e.CurrentRoom)
	if here.Monster != nil {
		return e.fight(here)
	}
	if e.Health <= maxHealth-potionHeals && hasKind(e.Items, kindPotion) {
		return "drink potion"
	}
	// No way home is longer than the dungeon has rooms.
	if hurry := hasKind(e.Items, kindRelic) && e.MoveCount+2*roomCount > maxCommands; !hurry {
		if command := e.nearest(here, e.errand, rng); command != "" {
			return command
		}
	}
	home := func(r *roomView) string {
		if r.X != 0 || r.Y != 0 {
			return ""
		}
		return "out"
	}
	return e.nearest(here, home, rng)
}

func (e *explorer) room(name string) *roomView {
	return &e.Rooms[slices.IndexFunc(e.Rooms, func(r roomView) bool { return r.Name == name })]
}

// nearest returns the command that task gives for here, or else the first step to the nearest room for which
// it gives one.
func (e *explorer) nearest(here *roomView, task func(*roomView) string, rng *rand.Rand) string {
	firstStep := map[*roomView]string{here: ""}
	for queue := []*roomView{here}; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if command := task(r); command != "" && r == here {
			return command
		} else if command != "" {
			return firstStep[r]
		}
		for _, way := range shuffled(r.Exits, rng) {
			if way.To == "" || r.Monster != nil {
				continue
			}
			next := e.room(way.To)
			if _, seen := firstStep[next]; !seen {
				firstStep[next], queue = cmp.Or(firstStep[r], way.Direction), append(queue, next)
			}
		}
	}
	return ""
}

// errand returns a command that is worth giving in a room, or "".
func (e *explorer) errand(r *roomView) string {
	if r.Monster != nil {
		if e.worthFighting(r) {
			return "attack"
		}
		return ""
	}
	if len(r.Items) > 0 {
		return "take all"
	}
	safe := slices.DeleteFunc(slices.Clone(r.Chests), func(chest string) bool {
		return slices.ContainsFunc(e.Rooms, func(r roomView) bool { return strings.Contains(r.Inscription, chest) })
	})
	if len(safe) == 1 {
		return "open " + safe[0]
	}
	for _, way := range r.Exits {
		if way.To == "" && (way.Lock == "" || hasNamed(e.Items, way.Lock)) {
			return way.Direction
		}
	}
	return ""
}

// weaponFor returns the best weapon against a monster, and the number of attacks that it needs.
func (e *explorer) weaponFor(m *monsterView) (string, int) {
	weapon, damage := sword, weaponDamage
	if hasNamed(e.Items, m.Weakness) {
		weapon, damage = m.Weakness, weaknessDamage
	}
	return weapon, (m.Health + damage - 1) / damage
}

// worthFighting stays true as a fight goes on, since each attack lowers the worst case by at least its cost.
func (e *explorer) worthFighting(r *roomView) bool {
	if !hasKind(r.Items, kindTreasure) {
		return true
	}
	weapon, attacks := e.weaponFor(r.Monster)
	left := e.Health - (attacks-1)*harm(intentStrike, r.Monster.Damage, false, hasKind(e.Items, kindArmour))
	if hasKind(e.Items, kindPotion) {
		left += potionHeals / 2
	}
	return weapon != sword && (left > reserve || left > potionHeals/2 && hasKind(e.Items, kindRelic))
}

func (e *explorer) fight(here *roomView) string {
	m := here.Monster
	weapon, attacks := e.weaponFor(m)
	switch {
	case !e.worthFighting(here):
		return "flee"
	case attacks == 1:
	case m.Intent == intentSmash:
		return "defend"
	case e.Health <= 3*m.Damage && hasKind(e.Items, kindPotion):
		return "drink potion"
	}
	return "attack with " + weapon
}
