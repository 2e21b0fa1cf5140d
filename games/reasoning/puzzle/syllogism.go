package puzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

type syllogismShape struct {
	terms, premises, options int
	// needed is the least number of premises that the right option cannot do without.
	needed   int
	compound bool
}

// Nouns are made up, so that knowledge of the world neither helps nor misleads. No two in a puzzle share an onset.
var (
	onsets = strings.Fields("bl br dr fl gl gr kr pl qu sk sn thr tw v wr z")
	rimes  = strings.Fields("arbs eeks elms imps ints oggs oobs orfs ulbs urns azzles ibbets umpets ondles")
)

func newSyllogism(shape syllogismShape, rng *rand.Rand) Puzzle {
	for {
		premises := randomPremises(shape, rng)
		d := draw(shape.terms, premises, -1)
		// Options share one form, so that the form of the right one does not give it away.
		var follow, others []statement
		for _, s := range simpleStatements(shape.terms, form(rng.IntN(int(bothAre)))) {
			if d.entails(s) {
				follow = append(follow, s)
			} else {
				others = append(others, s)
			}
		}
		if len(others) < shape.options-1 {
			continue
		}
		lacking := make([]diagram, len(premises))
		for i := range premises {
			lacking[i] = draw(shape.terms, premises, i)
		}
		for _, right := range sample(follow, len(follow), rng) {
			var needed []string
			for i, d := range lacking {
				if !d.entails(right) {
					needed = append(needed, strconv.Itoa(i+1))
				}
			}
			if len(needed) >= shape.needed {
				at := rng.IntN(shape.options)
				options := slices.Insert(sample(others, shape.options-1, rng), at, right)
				p := writeSyllogism(shape.terms, premises, options, rng)
				p.Answer = p.Choices[at]
				p.Explanation = fmt.Sprintf("Every proof of %s needs premises %s.",
					p.Answer, strings.Join(needed, ", "))
				return p
			}
		}
	}
}

// Universal forms make chains, so they are drawn more often.
var (
	simpleForms   = []form{allAre, allAre, allAre, noneAre, someAre, someAreNot}
	compoundForms = append([]form{allAre, bothAre, bothAre, bothAreNot, allAreEither, allAreEither, othersAre}, simpleForms...)
)

// randomPremises returns premises that can all hold, each saying something that those before it do not.
// There may be fewer than the shape asks for, if they leave little more to say.
func randomPremises(shape syllogismShape, rng *rand.Rand) []statement {
	forms := simpleForms
	if shape.compound {
		forms = compoundForms
	}
	premises := make([]statement, 0, shape.premises)
	d := draw(shape.terms, nil, -1)
	for tries := 0; len(premises) < shape.premises && tries < 10*shape.premises; tries++ {
		n := shape.terms
		s := statement{forms[rng.IntN(len(forms))], rng.IntN(n), rng.IntN(n), rng.IntN(n)}
		if s.x != s.y && s.y != s.z && s.z != s.x && !d.decides(s.subject()) {
			premises = append(premises, s)
			d.add(s)
		}
	}
	return premises
}

// simpleStatements lists what can be said in one form, without repeating a statement the other way round.
func simpleStatements(terms int, f form) []statement {
	list := make([]statement, 0, terms*terms)
	for x := range terms {
		for y := range terms {
			if x < y || x > y && (f == allAre || f == someAreNot) {
				list = append(list, statement{form: f, x: x, y: y})
			}
		}
	}
	return list
}

func writeSyllogism(terms int, premises, options []statement, rng *rand.Rand) Puzzle {
	nouns := sample(onsets, terms, rng)
	for i := range nouns {
		nouns[i] += rimes[rng.IntN(len(rimes))]
	}
	p := Puzzle{Kind: Syllogism}
	var b strings.Builder
	b.WriteString("Take these premises as true. Every kind of thing named has at least one member, " +
		"and \"some\" means at least one, possibly all.\n")
	for i, s := range premises {
		fmt.Fprintf(&b, "%d. %s\n", i+1, s.words(nouns))
	}
	b.WriteString("Exactly one of these statements must then be true. Which?\n")
	for i, s := range options {
		p.Choices = append(p.Choices, string(rune('A'+i)))
		fmt.Fprintf(&b, "%s) %s\n", p.Choices[i], s.words(nouns))
	}
	b.WriteString("Answer with its letter.")
	p.Prompt = b.String()
	return p
}
