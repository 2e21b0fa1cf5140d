// Package solver answers reasoning puzzles from their prompts alone, by exhaustive search. It shares no code
// with their generator, so it serves both as the house bot's brain and as the check that each puzzle, as a
// player reads it, has exactly one answer.
package solver

import (
	"strings"
)

// Answers returns every answer that fits a prompt, or none if the prompt cannot be read. For a puzzle of
// houses it returns an answer for each way to fill the whole street, and stops at the second.
func Answers(prompt string) []string {
	lines := strings.Split(prompt, "\n")
	switch {
	case strings.HasPrefix(prompt, "Sequence: "):
		return nextTerms(lines[0])
	case strings.HasPrefix(prompt, "Take these premises"):
		return conclusions(lines)
	}
	return orders(lines)
}

// numbered returns the sentence of a line such as "12. No glorfs are zints.", without its full stop.
func numbered(line string) (string, bool) {
	sentence, ok := strings.CutPrefix(strings.TrimLeft(line, "0123456789"), ". ")
	return strings.TrimSuffix(sentence, "."), ok
}
