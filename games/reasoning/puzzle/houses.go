package puzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A trait is something in which the residents all differ. No value appears in two traits.
type trait struct {
	name string
	// resident names somebody by a value.
	resident string
	values   []string
}

var allTraits = []trait{
	{"job", "the %s", strings.Fields("baker dentist farmer judge nurse pilot plumber sailor tailor welder")},
	{"pet", "the %s owner", strings.Fields("cat dog ferret gecko hamster parrot pony rabbit snake turtle")},
	{"drink", "the %s drinker", strings.Fields("cider cocoa coffee cola juice kefir lemonade milk tea water")},
	{"instrument", "the %s player", strings.Fields("banjo cello drum flute guitar harp oboe piano trumpet violin")},
	{"sport", "the %s fan", strings.Fields("archery boxing cricket fencing golf hockey judo rowing rugby tennis")},
	{"flower", "the %s grower", strings.Fields("aster dahlia daisy iris lily orchid peony poppy rose tulip")},
	{"food", "the %s eater", strings.Fields("curry noodle omelette pasta pizza salad soup stew sushi taco")},
	{"vehicle", "the %s driver", strings.Fields("bus jeep limousine scooter taxi tractor tram truck van wagon")},
}

// relationOdds favours the clues that take work to use.
var relationOdds = []relation{
	same, same, differs, directlyLeft, directlyLeft, somewhereLeft, somewhereLeft,
	nextTo, nextTo, oneBetween, oneBetween, twoBetween, inHouse, atEnd,
}

// newHouses generates a puzzle that asks for the order of trait 0.
func newHouses(houses, traitCount int, rng *rand.Rand) Puzzle {
	solution := street{houses: houses, traits: traitCount}
	traits := sample(allTraits, traitCount, rng)
	rows := make([][]string, traitCount)
	for t := range traits {
		traits[t].values = sample(traits[t].values, houses, rng)
		slices.Sort(traits[t].values)
		rows[t] = make([]string, houses)
		for v, house := range rng.Perm(houses) {
			solution.places[t*houses+v], rows[t][house] = 1<<house, traits[t].values[v]
		}
	}
	clues := solution.chooseClues(rng)

	var prompt, explanation strings.Builder
	fmt.Fprintf(&prompt, "%d houses stand in a row, numbered 1 to %d from left to right, with one resident each. "+
		"Each of these belongs to exactly one resident, and each resident has one from each line:\n", houses, houses)
	explanation.WriteString("From house 1 on.")
	for _, t := range rng.Perm(traitCount) {
		fmt.Fprintf(&prompt, "- %s: %s\n", traits[t].name, strings.Join(traits[t].values, Separator))
		fmt.Fprintf(&explanation, " By %s: %s.", traits[t].name, strings.Join(rows[t], Separator))
	}
	for i, c := range sample(clues, len(clues), rng) {
		words := c.words(traits)
		fmt.Fprintf(&prompt, "%d. T%s.\n", i+1, words[1:])
	}
	fmt.Fprintf(&prompt, "Answer with the %s in each house, from 1 to %d, separated by commas.", traits[0].name, houses)
	return Puzzle{
		Kind: Constraint, Prompt: prompt.String(), Choices: traits[0].values,
		Answer: strings.Join(rows[0], Separator), Explanation: explanation.String(),
	}
}

// chooseClues adds true clues until deduction solves the street, then drops each that it can do without.
func (s *street) chooseClues(rng *rand.Rand) []clue {
	blank := street{houses: s.houses, traits: s.traits}
	for i := range blank.places {
		blank.places[i] = s.everyHouse()
	}
	var clues []clue
	for known := blank; ; {
		c := s.trueClue(rng)
		if !known.apply(c) && (rng.IntN(2) == 0 || slices.Contains(clues, c)) {
			continue // a clue that tells nothing yet may help later, so some are kept
		}
		if clues = append(clues, c); known.deduce(clues) {
			break
		}
	}
	// Going from the first, needed holds what the clues kept so far tell, which saves deducing it again.
	needed := blank
	for i := 0; i < len(clues); {
		rest := slices.Delete(slices.Clone(clues), i, i+1)
		if known := needed; known.deduce(rest) {
			clues = rest
		} else {
			i++
			needed.deduce(clues[:i])
		}
	}
	return clues
}

// trueClue returns a clue that holds in a solved street. None gives away a house of trait 0.
func (s *street) trueClue(rng *rand.Rand) clue {
	items := s.houses * s.traits
	for c := (clue{relation: relationOdds[rng.IntN(len(relationOdds))]}); ; {
		c.x, c.y = rng.IntN(items), rng.IntN(items)
		pointless := c.x == c.y || c.relation == differs && c.x/s.houses == c.y/s.houses
		if c.relation == inHouse {
			c.y, pointless = c.y%s.houses, c.x < s.houses
		}
		if x, _ := s.narrow(c, s.places[c.x], s.places[c.y]); x != 0 && !pointless {
			return c
		}
	}
}

// words always begins with "the".
func (c clue) words(traits []trait) string {
	houses := len(traits[0].values)
	resident := func(item int) string {
		t := traits[item/houses]
		return fmt.Sprintf(t.resident, t.values[item%houses])
	}
	switch c.relation {
	case inHouse:
		return fmt.Sprintf("%s lives in house %d", resident(c.x), c.y+1)
	case atEnd:
		return resident(c.x) + " lives at one end of the row"
	}
	return fmt.Sprintf([...]string{
		same:          "%s is %s",
		differs:       "%s is not %s",
		directlyLeft:  "%s lives immediately to the left of %s",
		somewhereLeft: "%s lives somewhere to the left of %s",
		nextTo:        "%s lives next to %s",
		oneBetween:    "there is exactly one house between %s and %s",
		twoBetween:    "there are exactly two houses between %s and %s",
	}[c.relation], resident(c.x), resident(c.y))
}
