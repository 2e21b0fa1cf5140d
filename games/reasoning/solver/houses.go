package solver

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

const (
	maxHouses = 8
	maxItems  = 40
)

// phrases gives the meaning of a clue about two residents, who live in houses x and y. The first phrase that
// the clue contains counts.
var phrases = []struct {
	text  string
	holds func(x, y int) bool
}{
	{" lives immediately to the left of ", func(x, y int) bool { return x+1 == y }},
	{" lives somewhere to the left of ", func(x, y int) bool { return x < y }},
	{" lives next to ", func(x, y int) bool { return max(x-y, y-x) == 1 }},
	{" exactly one house between ", func(x, y int) bool { return max(x-y, y-x) == 2 }},
	{" exactly two houses between ", func(x, y int) bool { return max(x-y, y-x) == 3 }},
	{" is not the ", func(x, y int) bool { return x != y }},
	{" is the ", func(x, y int) bool { return x == y }},
}

// A link limits another item: with this one in house h, the other is in one of the houses in byte h of allows.
type link struct {
	other  int
	allows uint64
}

// places holds, as bits, the houses that are left for each item.
type places [maxItems]uint8

type street struct {
	houses int
	// items holds the values of one line of the prompt after another.
	items []string
	index map[string]int
	links [maxItems][]link
	start places
	// asked is the first item of the line that the answer lists.
	asked   int
	answers []string
}

func orders(lines []string) []string {
	s := street{index: map[string]int{}}
	for _, line := range lines {
		name, values, _ := strings.Cut(line, ": ")
		if name, ok := strings.CutPrefix(name, "- "); ok {
			if strings.HasPrefix(lines[len(lines)-1], "Answer with the "+name+" ") {
				s.asked = len(s.items)
			}
			if !s.addItems(strings.Split(values, ", ")) {
				return nil
			}
		} else if clue, ok := numbered(line); ok && !s.addClue(clue) {
			return nil
		}
	}
	if len(s.items) > 0 {
		s.search(s.start, 0)
	}
	return s.answers
}

func (s *street) addItems(values []string) bool {
	first := len(s.items)
	if first > 0 && len(values) != s.houses || len(values) > maxHouses || first+len(values) > maxItems {
		return false
	}
	s.houses, s.items = len(values), append(s.items, values...)
	for i, value := range values {
		s.index[value], s.start[first+i] = first+i, 1<<s.houses-1
	}
	return true
}

func (s *street) addClue(clue string) bool {
	var named []int
	for word := range strings.SplitSeq(clue, " ") {
		if item, ok := s.index[word]; ok {
			named = append(named, item)
		}
	}
	if len(named) == 1 {
		if strings.HasSuffix(clue, " lives at one end of the row") {
			s.start[named[0]] &= 1 | 1<<(s.houses-1)
			return true
		}
		_, number, _ := strings.Cut(clue, " lives in house ")
		house, err := strconv.Atoi(number)
		s.start[named[0]] &= 1 << max(house-1, 0)
		return err == nil
	}
	for _, phrase := range phrases {
		if len(named) == 2 && strings.Contains(clue, phrase.text) {
			s.link(named[0], named[1], phrase.holds)
			return true
		}
	}
	return false
}

func (s *street) link(first, second int, holds func(x, y int) bool) {
	var forward, backward uint64
	for x := range s.houses {
		for y := range s.houses {
			if holds(x, y) {
				forward, backward = forward|1<<(8*x+y), backward|1<<(8*y+x)
			}
		}
	}
	s.links[first] = append(s.links[first], link{second, forward})
	s.links[second] = append(s.links[second], link{first, backward})
}

// search tries each house for the most constrained of the items that are not yet in the set placed.
func (s *street) search(left places, placed uint64) {
	item, best := -1, 0
	for i := range s.items {
		if placed>>i&1 == 1 {
			continue
		}
		choices := bits.OnesCount8(left[i])
		if choices <= 1 {
			item = i
			break
		}
		if urgency := 60 * (1 + len(s.links[i])) / choices; urgency > best {
			item, best = i, urgency
		}
	}
	if item < 0 {
		order := make([]string, s.houses)
		for i := s.asked; i < s.asked+s.houses; i++ {
			order[bits.TrailingZeros8(left[i])] = s.items[i]
		}
		s.answers = append(s.answers, strings.Join(order, ", "))
		return
	}
	for houses := left[item]; houses != 0 && len(s.answers) < 2; houses &= houses - 1 {
		house, next := bits.TrailingZeros8(houses), left
		line := item - item%s.houses
		for i := line; i < line+s.houses; i++ {
			next[i] &^= 1 << house
		}
		next[item] = 1 << house
		for _, l := range s.links[item] {
			next[l.other] &= uint8(l.allows >> (8 * house))
		}
		if !slices.Contains(next[:len(s.items)], 0) {
			s.search(next, placed|1<<item)
		}
	}
}
