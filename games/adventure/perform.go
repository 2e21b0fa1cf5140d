package adventure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

const trapDamage = 12

// A deed is a command in its plainest spelling, and what came of it.
type deed struct{ action, output string }

// perform carries out a command. Like everything that it calls, it changes nothing if it refuses.
func (s *state) perform(c command) (deed, error) {
	switch c.verb {
	case verbGo:
		return s.travel(c.object)
	case verbTake:
		return s.take(c.object)
	case verbAttack:
		return s.attack(c.object)
	case verbDefend:
		return s.defend()
	case verbFlee:
		if s.here.monster == nil {
			return deed{}, games.Illegal("there is nothing to flee from; the exits are %s", s.exitList())
		}
		return s.walk(s.back)
	case verbDrink:
		return s.drink(c.object)
	case verbOpen:
		return s.open(c.object)
	case verbUse:
		return s.use(c.object)
	case verbWield:
		return s.wield(c.object)
	case verbLook:
		return deed{"look", s.here.describe()}, nil
	case verbInventory:
		return deed{"inventory", "You carry: " + names(s.inventory) + "."}, nil
	}
	return deed{"help", helpText}, nil
}

func (s *state) exitList() string {
	var open []string
	for d, e := range s.here.exits {
		if e.to != nil {
			open = append(open, directionNames[d])
		}
	}
	return strings.Join(open, ", ")
}

// barred returns a refusal if a monster is here.
func (s *state) barred() error {
	if m := s.here.monster; m != nil {
		return games.Illegal("the %s is in the way; attack, defend, or flee %s", m.name, s.back)
	}
	return nil
}

func (s *state) travel(words []string) (deed, error) {
	if len(words) != 1 || ways[words[0]] == "" {
		return deed{}, games.Unreadable("go takes one direction; the exits here are %s", s.exitList())
	}
	way := ways[words[0]]
	switch d := slices.Index(directionNames[:], way); {
	case way == "out":
		return s.leave()
	case way == "back" && len(s.visited) > 1:
		return s.walk(s.back)
	case d >= 0 && s.here.exits[d].to != nil:
		return s.walk(direction(d))
	}
	return deed{}, games.Illegal("there is no way %s; the exits here are %s", way, s.exitList())
}

func (s *state) walk(d direction) (deed, error) {
	if err := s.barred(); err != nil && d != s.back {
		return deed{}, err
	}
	e := s.here.exits[d]
	var output string
	if e.lock != "" {
		if !hasNamed(s.inventory, e.lock) {
			return deed{}, games.Illegal("the door %s needs the %s; find and take it first", d, e.lock)
		}
		connect(s.here, d, e.to, "")
		output = "The " + e.lock + " turns in the lock. "
	}
	if m := s.here.monster; m != nil {
		m.health = m.maxHealth
		output = "You flee, and the " + m.name + " licks its wounds. "
	}
	s.back = d.reverse()
	s.enter(e.to)
	return deed{"go " + d.String(), output + "You go " + d.String() + " to the " + e.to.name + "."}, nil
}

func (s *state) leave() (deed, error) {
	if s.here != s.rooms[0] || !hasKind(s.inventory, kindRelic) {
		return deed{}, games.Illegal("you can go out only from the Entrance, and only with the relic; the exits here are %s",
			s.exitList())
	}
	s.victory = true
	return deed{"out", "The gate swings open, and you carry the relic into the daylight. You have won."}, nil
}

func (s *state) take(words []string) (deed, error) {
	if err := s.barred(); err != nil {
		return deed{}, err
	}
	from, to, action := 0, len(s.here.items), "take all"
	if object := strings.Join(words, " "); to == 0 || object != "all" && object != "everything" {
		i, err := choose(words, s.here.items, "here to take")
		if err != nil {
			return deed{}, err
		}
		from, to, action = i, i+1, "take "+s.here.items[i].Name
	}
	taken := s.here.items[from:to]
	for _, it := range taken {
		s.inventory, s.treasure = append(s.inventory, it), s.treasure+it.Value
	}
	output := "You take: " + describeItems(taken) + "."
	if hasKind(taken, kindRelic) {
		output += " Now carry the relic to the Entrance and go out."
	}
	s.here.items = slices.Delete(s.here.items, from, to)
	return deed{action, output}, nil
}

var errKeysTurnThemselves = games.Illegal("doors need no command: walk through one while you carry its key, as in %s",
	exampleAction)

func (s *state) open(words []string) (deed, error) {
	if slices.ContainsFunc(words, func(word string) bool { return word == "door" || ways[word] != "" }) {
		return deed{}, errKeysTurnThemselves
	}
	chests := make([]item, len(s.here.chests))
	for i, name := range s.here.chests {
		chests[i].Name = name
	}
	i, err := choose(words, chests, "here to open")
	if err != nil {
		return deed{}, err
	}
	name := chests[i].Name
	s.here.chests = nil
	if name != s.here.prizeChest {
		return deed{"open " + name, "Needles spring from the " + name + ", and all three chests sink into the floor." +
			s.hurt(trapDamage)}, nil
	}
	coins := item{"old coins", kindTreasure, chestValue}
	s.inventory, s.treasure = append(s.inventory, coins), s.treasure+coins.Value
	return deed{"open " + name, fmt.Sprintf("You take %s worth %d from the %s, and all three chests sink into the floor.",
		coins.Name, coins.Value, name)}, nil
}

func (s *state) use(words []string) (deed, error) {
	target := []string(nil)
	if i := slices.Index(words, "on"); i >= 0 {
		words, target = words[:i], words[i+1:]
	}
	i, err := choose(words, s.inventory, "in your pack")
	if err != nil {
		return deed{}, err
	}
	switch it := s.inventory[i]; {
	case it.Kind == kindPotion:
		return s.drink(nil)
	case it.Kind == kindKey:
		return deed{}, errKeysTurnThemselves
	case it.Kind != kindWeapon:
		return deed{}, games.Illegal("the %s needs only to be carried; choose from legal_moves", it.Name)
	case s.here.monster == nil && target == nil:
		return s.wield(words)
	}
	return s.attack(slices.Concat(target, []string{"with"}, words))
}
