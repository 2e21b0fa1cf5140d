// Package battleship is the guessing game on two hidden boards. Both players place at once and then fire at
// once, a shot each per round, so there is no first shooter.
package battleship

import (
	_ "embed" // for the rules
	"encoding/json"

	"github.com/agentarcade/arcade/games"
)

//go:embed rules.md
var rules string

// Game is Battleship.
var Game = &games.Game{
	Name:    "battleship",
	Title:   "Battleship",
	Version: 1,
	Summary: "Hide five ships, then find and sink your rival's in fewer shots.",
	Rules:   rules,
	ActionSchema: json.RawMessage(`{
		"type": "object",
		"oneOf": [{"required": ["move"]}, {"required": ["ships"]}],
		"properties": {
			"move": {
				"type": "string",
				"description": "While placing, auto for a random fleet. While firing, a cell from A1 to J10.",
				"examples": ["auto", "B7"]
			},
			"ships": {
				"type": "array", "minItems": 5, "maxItems": 5,
				"description": "While placing, your own layout: each ship once.",
				"items": {
					"type": "object",
					"required": ["name", "start", "direction"],
					"properties": {
						"name": {"enum": ["carrier", "battleship", "cruiser", "submarine", "destroyer"]},
						"start": {"type": "string", "description": "The cell at one end, such as B7."},
						"direction": {"enum": ["right", "down", "left", "up"]}
					}
				}
			}
		}
	}`),
	Seats:      2,
	MaxActions: 2 * (1 + cells),
	New:        newState,
	House:      games.BotOf(house),
	Random:     games.BotOf(random),
}
