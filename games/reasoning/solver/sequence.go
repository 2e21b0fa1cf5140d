package solver

import (
	"slices"
	"strconv"
	"strings"
)

// maxFactor bounds p, q and r, as the prompt says.
const maxFactor = 9

// nextTerms tries every rule of every family that the prompt names.
func nextTerms(line string) []string {
	var a []int
	for word := range strings.SplitSeq(strings.TrimPrefix(line, "Sequence: "), ", ") {
		term, err := strconv.Atoi(word)
		if err != nil {
			return nil
		}
		a = append(a, term)
	}
	if len(a) < 6 {
		return nil
	}
	var odd, even []int
	for i, term := range a {
		if i%2 == 0 {
			odd = append(odd, term)
		} else {
			even = append(even, term)
		}
	}
	last, before := odd, even
	if len(a)%2 == 0 {
		last, before = even, odd
	}

	next := polynomial(a, 3)
	if len(strand(last)) > 0 {
		next = append(next, strand(before)...)
	}
	rest := make([]int, 0, len(a))
	for p := -maxFactor; p <= maxFactor; p++ {
		for q := -maxFactor; q <= maxFactor; q++ {
			rest = rest[:0]
			for i := 2; i < len(a); i++ {
				rest = append(rest, a[i]-p*a[i-1]-q*a[i-2])
			}
			explained := p*a[len(a)-1] + q*a[len(a)-2]
			if d, ok := slope(rest); ok {
				next = append(next, explained+rest[len(rest)-1]+d)
			}
			for _, remainder := range affine(a, rest[1:]) {
				next = append(next, explained+remainder)
			}
		}
	}

	slices.Sort(next)
	var answers []string
	for _, term := range slices.Compact(next) {
		answers = append(answers, strconv.Itoa(term))
	}
	return answers
}

// polynomial returns the next term if a is a polynomial of at most the given degree.
func polynomial(a []int, degree int) []int {
	row, next := slices.Clone(a), 0
	for range degree + 1 {
		next += row[len(row)-1]
		for i := range len(row) - 1 {
			row[i] = row[i+1] - row[i]
		}
		row = row[:len(row)-1]
	}
	if slices.ContainsFunc(row, func(difference int) bool { return difference != 0 }) {
		return nil
	}
	return []int{next}
}

// slope returns the step of a, and whether all its steps are the same.
func slope(a []int) (int, bool) {
	d := a[1] - a[0]
	for i := 2; i < len(a); i++ {
		if a[i]-a[i-1] != d {
			return 0, false
		}
	}
	return d, true
}

// strand returns the next terms of a under each rule a(n) = p*a(n-1) + c that fits it.
func strand(a []int) []int { return affine(a, a[1:]) }

// affine returns the next y under each rule y = k*x + c that fits. There must be more of x than of y.
func affine(x, y []int) []int {
	var next []int
	x0, y0, dx, dy := x[0], y[0], x[1]-x[0], y[1]-y[0]
	for k := -maxFactor; k <= maxFactor; k++ {
		c, fits := y0-k*x0, dy == k*dx
		for i := 2; fits && i < len(y); i++ {
			fits = y[i] == k*x[i]+c
		}
		if fits {
			next = append(next, k*x[len(y)]+c)
		}
	}
	return next
}
