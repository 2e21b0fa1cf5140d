package adventure

import (
	"fmt"
	"slices"

	"github.com/agentarcade/arcade/games"
)

const (
	weaponDamage   = 5
	weaknessDamage = 10
	smashFactor    = 3
	armourBlocks   = 1
	potionHeals    = 20
)

func (s *state) weapons() []item {
	return slices.DeleteFunc(slices.Clone(s.inventory), func(it item) bool { return it.Kind != kindWeapon })
}

func (s *state) chooseWeapon(words []string) (string, error) {
	weapons := s.weapons()
	i, err := choose(words, weapons, "among your weapons")
	return weapons[i].Name, err // there is always the sword
}

func (s *state) wield(words []string) (deed, error) {
	weapon, err := s.chooseWeapon(words)
	if err != nil {
		return deed{}, err
	}
	s.weapon = weapon
	return deed{"wield " + weapon, "You ready the " + weapon + "."}, nil
}

func (s *state) attack(words []string) (deed, error) {
	m, weapon := s.here.monster, s.weapon
	if m == nil {
		return deed{}, games.Illegal("there is nothing here to attack; the exits are %s", s.exitList())
	}
	if i := slices.IndexFunc(words, func(word string) bool { return word == "with" || word == "using" }); i >= 0 {
		var err error
		if weapon, err = s.chooseWeapon(words[i+1:]); err != nil {
			return deed{}, err
		}
		words = words[:i]
	}
	if !means(words, m.name, "monster") {
		return deed{}, games.Illegal(`only the %s can be attacked; send "attack" or "attack with %s"`, m.name, weapon)
	}
	damage := weaponDamage
	if weapon == m.weakness {
		damage = weaknessDamage
	}
	s.weapon, m.health = weapon, max(0, m.health-damage)
	output := fmt.Sprintf("Your %s hits the %s for %d.", weapon, m.name, damage)
	if m.health == 0 {
		s.here.monster = nil
		output += " It falls."
	}
	return deed{"attack with " + weapon, output + s.monsterActs(false)}, nil
}

func (s *state) defend() (deed, error) {
	if s.here.monster == nil {
		return deed{}, games.Illegal("there is nothing here to defend against; the exits are %s", s.exitList())
	}
	return deed{"defend", "You brace yourself." + s.monsterActs(true)}, nil
}

func (s *state) drink(words []string) (deed, error) {
	i := indexOfKind(s.inventory, kindPotion)
	switch {
	case i < 0:
		return deed{}, games.Illegal("you carry no potion; take one first")
	case !means(words, s.inventory[i].Name, "health"):
		return deed{}, games.Illegal(`only a potion can be drunk; send "drink potion"`)
	case s.health == maxHealth:
		return deed{}, games.Illegal("you are unhurt; keep the potion and choose from legal_moves")
	}
	healed := min(potionHeals, maxHealth-s.health)
	s.health, s.inventory = s.health+healed, slices.Delete(s.inventory, i, i+1)
	return deed{"drink potion", fmt.Sprintf("You regain %d health.", healed) + s.monsterActs(false)}, nil
}

// harm is what a monster's intent would cost a player.
func harm(intent string, damage int, defending, armoured bool) int {
	switch {
	case intent == intentRecover, intent == intentSmash && defending:
		return 0
	case intent == intentSmash:
		damage *= smashFactor
	case defending:
		damage = (damage + 1) / 2
	}
	if armoured {
		damage -= armourBlocks
	}
	return damage
}

// monsterActs lets the room's monster, if there is one, do what it intended, and returns the sentences for that.
func (s *state) monsterActs(defending bool) string {
	m := s.here.monster
	if m == nil {
		return ""
	}
	intent := m.intent()
	m.script = append(m.script[1:], intent)
	switch {
	case intent == intentRecover:
		return " The " + m.name + " catches its breath."
	case intent == intentSmash && defending:
		return " You turn the smash aside."
	}
	return " The " + m.name + "'s " + intent + " lands." +
		s.hurt(harm(intent, m.damage, defending, hasKind(s.inventory, kindArmour)))
}

func (s *state) hurt(damage int) string {
	if s.health = max(0, s.health-damage); s.health == 0 {
		return fmt.Sprintf(" You lose %d health, and die.", damage)
	}
	return fmt.Sprintf(" You lose %d health.", damage)
}
