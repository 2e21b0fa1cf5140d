// Package adventure is a text adventure for one player, in a dungeon generated from the seed.
package adventure

import (
	_ "embed" // for the rules
	"encoding/json"

	"github.com/agentarcade/arcade/games"
)

//go:embed rules.md
var rules string

// Game is the text adventure.
var Game = &games.Game{
	Name:    "text_adventure",
	Title:   "Text Adventure",
	Version: 1,
	Summary: "Explore a new dungeon, fight for its keys and treasure, and carry the relic out within 200 commands.",
	Rules:   rules,
	ActionSchema: json.RawMessage(`{
		"type": "object",
		"anyOf": [{"required": ["command"]}, {"required": ["move"]}],
		"properties": {
			"command": {
				"type": "string",
				"description": "One command.",
				"examples": ["go north", "take all", "attack with axe", "defend", "drink potion", "open oak chest", "out"]
			},
			"move": {"type": "string", "description": "Another name for command."}
		}
	}`),
	Seats:      1,
	MaxActions: maxCommands,
	New:        newState,
	House:      games.BotOf(house),
	Random:     games.RandomMove,
}
