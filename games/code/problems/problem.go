// Package problems generates programming problems and their hidden tests from a seed.
//
// A family is a statement with parameters, a generator of inputs, and a solver that gives the expected answers.
// Every number in an input or an answer is an integer below 2^53, so JavaScript holds it exactly.
package problems

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/agentarcade/arcade/games"
)

// A Family is a kind of problem.
type Family struct {
	Key   string
	Title string

	statement statement
	// large is the size of the large tests, where it is not defaultLarge.
	large    int
	generate func(r *rand.Rand, size int) Input
	solve    func(x Input, p Params) any
}

// Levels lists the families of each difficulty, easiest first.
var Levels = [...][]*Family{easy, medium, hard}

// Find returns the family with a key, or nil.
func Find(key string) *Family {
	for _, level := range Levels {
		if i := slices.IndexFunc(level, func(f *Family) bool { return f.Key == key }); i >= 0 {
			return level[i]
		}
	}
	return nil
}

// An Input is the argument of solve. Each family sets some of the fields, and never to a zero value.
type Input struct {
	N         int      `json:"n,omitzero"`
	K         int      `json:"k,omitzero"`
	Nums      []int    `json:"nums,omitzero"`
	Text      string   `json:"text,omitzero"`
	Target    string   `json:"target,omitzero"`
	Grid      []string `json:"grid,omitzero"`
	Edges     [][3]int `json:"edges,omitzero"`
	Intervals [][]int  `json:"intervals,omitzero"`
}

// A Case is an input with its right answer.
type Case struct {
	Input  Input `json:"input"`
	Output any   `json:"output"`
}

// The tests rise in size, so a slow solution earns the small ones before its time runs out.
var (
	exampleSizes = []int{6, 9}
	smallSizes   = [...]int{1, 2, 3, 5, 8, 12, 16, 24, 40, 60, 100, 150}
)

const (
	// SmallTests is the number of tests that any right solution passes, however slow. They come first.
	SmallTests = len(smallSizes)
	// LargeTests is the number of tests at the bounds that the statement gives.
	LargeTests = 3
	// TestCount is the number of hidden tests of a problem.
	TestCount = SmallTests + LargeTests

	// defaultLarge takes a fraction of a second at n log n steps, and is out of reach at n².
	defaultLarge = 20_000
)

// A Problem is a family with its parameters drawn.
type Problem struct {
	*Family
	Params      Params
	Description string

	seed games.Seed
}

// New draws a problem. It is cheap: cases are generated only when asked for.
func (f *Family) New(seed games.Seed) Problem {
	params := f.statement.draw(seed.Rand("parameters"))
	return Problem{Family: f, Params: params, Description: f.statement.write(params), seed: seed}
}

// Examples returns the public cases. They tell nothing about the tests.
func (p Problem) Examples() []Case {
	r := p.seed.Rand("examples")
	examples := make([]Case, len(exampleSizes))
	for i, size := range exampleSizes {
		examples[i] = p.newCase(r, size)
	}
	return examples
}

// Test returns hidden test i, from 0 to TestCount-1.
func (p Problem) Test(i int) Case {
	size := cmp.Or(p.large, defaultLarge)
	if i < SmallTests {
		size = smallSizes[i]
	}
	return p.newCase(p.seed.Rand(fmt.Sprint("test ", i)), size)
}

func (p Problem) newCase(r *rand.Rand, size int) Case {
	x := p.generate(r, size)
	return Case{Input: x, Output: p.solve(x, p.Params)}
}
