package solver

import (
	"slices"
	"strings"
)

// A claim says that a thing exists, or that none does, which is of all the kinds in is and of none in isNot.
// Things and sets of kinds are bit masks.
type claim struct {
	exists    bool
	is, isNot uint
}

func (c claim) describes(thing uint) bool { return thing&c.is == c.is && thing&c.isNot == 0 }

// sentences gives the meaning of each sentence: + marks a kind in is, and - one in isNot.
var sentences = [][]string{
	strings.Fields("All + are -"),
	strings.Fields("No + are +"),
	strings.Fields("Some + are +"),
	strings.Fields("Some + are not -"),
	strings.Fields("All + that are + are -"),
	strings.Fields("No + that are + are +"),
	strings.Fields("All + are - or - (or both)"),
	strings.Fields("All things that are not - are -"),
}

// maxKinds bounds the search, which looks at every combination of kinds.
const maxKinds = 10

type vocabulary []string

func (v *vocabulary) read(sentence string) (claim, bool) {
	words := strings.Fields(sentence)
	i := slices.IndexFunc(sentences, func(pattern []string) bool {
		return slices.EqualFunc(pattern, words, func(p, w string) bool { return p == w || p == "+" || p == "-" })
	})
	if i < 0 {
		return claim{}, false
	}
	c := claim{exists: words[0] == "Some"}
	for j, p := range sentences[i] {
		switch p {
		case "+":
			c.is |= v.kind(words[j])
		case "-":
			c.isNot |= v.kind(words[j])
		}
	}
	return c, len(*v) <= maxKinds
}

func (v *vocabulary) kind(noun string) uint {
	if !slices.Contains(*v, noun) {
		*v = append(*v, noun)
	}
	return 1 << slices.Index(*v, noun)
}

// conclusions returns the letters of the options whose denial contradicts the premises.
func conclusions(lines []string) []string {
	var kinds vocabulary
	var premises, options []claim
	var letters []string
	for _, line := range lines {
		sentence, isPremise := numbered(line)
		isOption := len(line) > 3 && line[1:3] == ") "
		if isOption {
			sentence = strings.TrimSuffix(line[3:], ".")
		} else if !isPremise {
			continue
		}
		c, ok := kinds.read(sentence)
		switch {
		case !ok:
			return nil
		case isOption:
			options, letters = append(options, c), append(letters, line[:1])
		default:
			premises = append(premises, c)
		}
	}
	things := make([]uint, 1<<len(kinds))
	for i := range things {
		things[i] = uint(i)
	}
	for i := range kinds {
		premises = append(premises, claim{exists: true, is: 1 << i})
	}
	things, _ = largestWorld(things, premises)

	var answers []string
	for i, denial := range options {
		denial.exists = !denial.exists
		if _, ok := largestWorld(slices.Clone(things), append(premises, denial)); !ok {
			answers = append(answers, letters[i])
		}
	}
	return answers
}

// largestWorld keeps every thing that no claim forbids, and reports whether all claims then hold. If they do
// not hold there, they hold nowhere.
func largestWorld(things []uint, claims []claim) ([]uint, bool) {
	for _, c := range claims {
		if !c.exists {
			things = slices.DeleteFunc(things, c.describes)
		}
	}
	return things, !slices.ContainsFunc(claims, func(c claim) bool {
		return c.exists && !slices.ContainsFunc(things, c.describes)
	})
}
