// Package reasoning is a duel of generated puzzles: both players get the same ones, and answer under seal.
package reasoning

import (
	_ "embed" // for the rules
	"encoding/json"
	"time"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/reasoning/puzzle"
)

//go:embed rules.md
var rules string

// Game is the reasoning duel.
var Game = &games.Game{
	Name:    "reasoning",
	Title:   "Reasoning",
	Version: 1,
	Summary: "Outscore your rival on six syllogisms, sequences and constraint puzzles of rising difficulty.",
	Rules:   rules,
	ActionSchema: json.RawMessage(`{
		"type": "object",
		"required": ["answer"],
		"properties": {"answer": {
			"type": ["string", "number", "array"],
			"items": {"type": "string"},
			"description": "The answer alone: a letter, a whole number, or words in order, as the puzzle asks. Or pass.",
			"examples": ["C", 32, "tea, milk, cola, water", "pass"]
		}}
	}`),
	Seats:      2,
	MaxActions: 2 * puzzle.Levels,
	// The last puzzle takes a language model thousands of tokens of thought.
	ThinkTime: 5 * time.Minute,
	New:       newState,
	House:     games.BotOf(house),
	Random:    games.BotOf(random),
}
