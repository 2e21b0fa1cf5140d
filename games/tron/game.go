// Package tron is light cycles: two riders steer at once, and the last one moving wins.
package tron

import (
	_ "embed" // for the rules
	"encoding/json"

	"github.com/agentarcade/arcade/games"
)

//go:embed rules.md
var rules string

// Game is Tron.
var Game = &games.Game{
	Name:    "tron",
	Title:   "Tron",
	Version: 1,
	Summary: "Steer a light cycle at the same moment as your rival, and be the last one moving.",
	Rules:   rules,
	ActionSchema: json.RawMessage(`{
		"type": "object",
		"required": ["move"],
		"properties": {"move": {
			"type": "string",
			"description": "A direction on the board (up, down, left or right), or straight to keep your heading.",
			"examples": ["up", "straight"]
		}}
	}`),
	Seats: 2,
	// Every action but the two of the last round fills a free cell, and the starts are not free.
	MaxActions: width * height,
	Realtime:   true,
	New:        newState,
	House:      games.BotOf(house),
	Random:     games.RandomMove,
}
