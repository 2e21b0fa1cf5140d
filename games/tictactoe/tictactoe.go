// Package tictactoe is tic-tac-toe. Its house bot searches to the end, so it never loses.
package tictactoe

import (
	_ "embed" // for the rules

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/inarow"
)

//go:embed rules.md
var rules string

// Game is tic-tac-toe. Seat 0 plays X.
var Game = inarow.Variant{Rows: 3, Columns: 3, Run: 3, Depth: 9}.Game(games.Game{
	Name:    "tictactoe",
	Title:   "Tic-tac-toe",
	Version: 1,
	Summary: "Get three in a row on a 3x3 board.",
	Rules:   rules,
})
