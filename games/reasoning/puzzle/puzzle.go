// Package puzzle generates reasoning puzzles that have exactly one answer.
//
// What a generator draws, and in which order, is part of the game's rules: a change needs a new Version.
package puzzle

import "math/rand/v2"

// A Kind is a type of puzzle. It decides the form of the answer.
type Kind string

// The kinds of puzzle.
const (
	// Syllogism is answered with one of the Choices.
	Syllogism Kind = "syllogism"
	// Sequence is answered with a whole number.
	Sequence Kind = "sequence"
	// Constraint is answered with all of the Choices, in order.
	Constraint Kind = "constraint"
)

// Separator stands between the words of the answer to a [Constraint] puzzle.
const Separator = ", "

// A Puzzle is a question and its answer.
type Puzzle struct {
	Kind Kind
	// Prompt holds all that is needed to find the answer.
	Prompt string
	// Choices are the words of which an answer is made, in alphabetical order.
	Choices []string
	// Answer and Explanation are the secrets.
	Answer      string
	Explanation string
}

// Levels is the number of levels of difficulty.
const Levels = 6

// New generates a puzzle of a level from 1 to [Levels].
func New(level int, rng *rand.Rand) Puzzle {
	switch level {
	case 1:
		return newSyllogism(syllogismShape{terms: 5, premises: 4, needed: 2, options: 5}, rng)
	case 2:
		return newSequence(easyRule, rng)
	case 3:
		return newHouses(4, 3, rng)
	case 4:
		return newSyllogism(syllogismShape{terms: 8, premises: 10, needed: 5, options: 8, compound: true}, rng)
	case 5:
		return newSequence(hardRule, rng)
	}
	return newHouses(6, 5, rng)
}

// sample returns n different entries of a list, in random order.
func sample[T any](list []T, n int, rng *rand.Rand) []T {
	picked := make([]T, n)
	for i, j := range rng.Perm(len(list))[:n] {
		picked[i] = list[j]
	}
	return picked
}
