package problems

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Params holds a problem's parameters by name: a number, or the index of a choice of wording.
type Params map[string]int

// A statement is a problem's text, which also declares its parameters: {k:2..9} is a number in that range,
// and {order:rising|falling} is a choice. No choice may begin with another.
type statement struct {
	// texts has the text before each slot, and then the text after the last.
	texts []string
	slots []slot
}

type slot struct {
	name      string
	low, high int
	choices   []string
}

var (
	slotPattern  = regexp.MustCompile(`\{(\w+):(?:(-?\d+)\.\.(-?\d+)|([^}]+))\}`)
	valuePattern = regexp.MustCompile(`^-?\d+`)
)

// says parses a statement, whose lines may be broken and indented at will.
func says(text string) statement {
	text = strings.Join(strings.Fields(text), " ")
	s := statement{texts: slotPattern.Split(text, -1)}
	for _, m := range slotPattern.FindAllStringSubmatch(text, -1) {
		next := slot{name: m[1]}
		if m[4] != "" {
			next.choices = strings.Split(m[4], "|")
			next.high = len(next.choices) - 1
		} else {
			next.low, _ = strconv.Atoi(m[2]) // the pattern admits digits alone
			next.high, _ = strconv.Atoi(m[3])
		}
		s.slots = append(s.slots, next)
	}
	return s
}

func (s statement) draw(r *rand.Rand) Params {
	params := Params{}
	for _, slot := range s.slots {
		params[slot.name] = between(r, slot.low, slot.high)
	}
	return params
}

func (s statement) write(params Params) string {
	var out strings.Builder
	for i, slot := range s.slots {
		out.WriteString(s.texts[i])
		if slot.choices != nil {
			out.WriteString(slot.choices[params[slot.name]])
		} else {
			out.WriteString(strconv.Itoa(params[slot.name]))
		}
	}
	return out.String() + s.texts[len(s.slots)]
}

// ReadParams recovers the parameters from the description of one of the family's problems. Views do not list
// them, so the house bot reads the words as any player does.
func (f *Family) ReadParams(description string) (Params, bool) {
	params := Params{}
	rest := description
	for i, slot := range f.statement.slots {
		rest = strings.TrimPrefix(rest, f.statement.texts[i])
		word := valuePattern.FindString(rest)
		value, _ := strconv.Atoi(word) // a mismatch shows in the comparison below
		if slot.choices != nil {
			value = max(0, slices.IndexFunc(slot.choices, func(c string) bool { return strings.HasPrefix(rest, c) }))
			word = slot.choices[value]
		}
		params[slot.name], rest = value, strings.TrimPrefix(rest, word)
	}
	return params, f.statement.write(params) == description
}
