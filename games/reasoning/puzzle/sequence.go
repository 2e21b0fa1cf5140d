package puzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// termsShown makes the next term certain. Each family obeys a linear recurrence whose polynomial has the
// factor x-1, of order 4 (order 6 for interleaved sequences). The difference between two rules of different
// families therefore obeys one of order at most 4+6-1, so rules that agree on nine terms agree for ever. Two
// interleaved rules need only three terms of each strand.
const termsShown = 9

// maxTerm keeps the arithmetic within reach of a player without a calculator.
const maxTerm = 200_000

const families = `The terms a(1), a(2), ... follow a rule from one of these families, in which p, q and r are whole numbers from -9 to 9, and c and d are any whole numbers:
- a(n) is a polynomial in n of degree at most 3.
- a(n) = p*a(n-1) + q*a(n-2) + d*n + c, from n = 3 on.
- a(n) = p*a(n-1) + q*a(n-2) + r*a(n-3) + c, from n = 4 on.
- a(n) = p*a(n-2) + c, from n = 3 on, with one p and c for odd n and another p and c for even n.
`

// A recurrence is a(n) = p*a(n-1) + q*a(n-2) + r*a(n-3) + d*n + c.
type recurrence struct{ p, q, r, d, c int }

// A rule has a recurrence for even n and one for odd n, which are the same unless it is interleaved.
type rule [2]recurrence

func plain(r recurrence) rule { return rule{r, r} }

// nonzero returns a number from -limit to limit.
func nonzero(limit int, rng *rand.Rand) int { return (1 + rng.IntN(limit)) * (1 - 2*rng.IntN(2)) }

func easyRule(rng *rand.Rand) rule {
	switch rng.IntN(4) {
	case 0: // a quadratic
		return plain(recurrence{p: 1, d: nonzero(9, rng), c: nonzero(20, rng)})
	case 1:
		return plain(recurrence{p: [...]int{2, 3, -2}[rng.IntN(3)], c: nonzero(20, rng)})
	case 2:
		return plain(recurrence{p: 1, q: 1, c: rng.IntN(11) - 5})
	}
	return rule{{q: 1, c: nonzero(15, rng)}, {q: 1 + rng.IntN(3), c: nonzero(9, rng)}}
}

func hardRule(rng *rand.Rand) rule {
	if rng.IntN(2) == 0 {
		return plain(recurrence{p: nonzero(3, rng), q: nonzero(4, rng), d: nonzero(9, rng), c: nonzero(20, rng)})
	}
	return plain(recurrence{p: nonzero(3, rng), q: nonzero(3, rng), r: nonzero(4, rng), c: nonzero(20, rng)})
}

// order is the number of terms that start the sequence.
func (r recurrence) order() int {
	switch {
	case r.r != 0:
		return 3
	case r.q != 0:
		return 2
	}
	return 1
}

func (r recurrence) String() string {
	var sum []string
	for i, k := range [...]int{r.p, r.q, r.r, r.d, r.c} {
		if k != 0 {
			sum = append(sum, strconv.Itoa(k)+[...]string{"*a(n-1)", "*a(n-2)", "*a(n-3)", "*n", ""}[i])
		}
	}
	return "a(n) = " + strings.NewReplacer("+ -", "- ").Replace(strings.Join(sum, " + "))
}

func (r rule) String() string {
	if r[0] == r[1] {
		return r[0].String() + "."
	}
	return fmt.Sprintf("%s for odd n, and %s for even n.", r[1], r[0])
}

// terms returns the terms to show and the next one.
func (r rule) terms(rng *rand.Rand) []int {
	const pad = 2 // a[pad+n] is a(n), so that a(2) may look three terms back
	a := make([]int, pad+termsShown+2)
	for n := 1; n <= termsShown+1; n++ {
		if i, k := pad+n, r[n%2]; n <= k.order() {
			a[i] = rng.IntN(41) - 10
		} else {
			a[i] = k.p*a[i-1] + k.q*a[i-2] + k.r*a[i-3] + k.d*n + k.c
		}
	}
	return a[pad+1:]
}

func newSequence(newRule func(*rand.Rand) rule, rng *rand.Rand) Puzzle {
	for {
		r := newRule(rng)
		terms := r.terms(rng)
		// Repeated terms are the mark of a rule that has collapsed into a simpler one.
		distinct := slices.Compact(slices.Sorted(slices.Values(terms)))
		if len(distinct) < len(terms) || distinct[0] < -maxTerm || distinct[len(distinct)-1] > maxTerm {
			continue
		}
		words := make([]string, len(terms))
		for i, term := range terms {
			words[i] = strconv.Itoa(term)
		}
		return Puzzle{
			Kind: Sequence,
			Prompt: "Sequence: " + strings.Join(words[:termsShown], ", ") + "\n" + families +
				"What is the next term? Answer with a whole number.",
			Answer:      words[termsShown],
			Explanation: r.String(),
		}
	}
}
