// Package connect4 is Connect 4 on the usual board of seven columns and six rows.
package connect4

import (
	_ "embed" // for the rules

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/inarow"
)

//go:embed rules.md
var rules string

// Game is Connect 4. Seat 0 plays X.
var Game = inarow.Variant{Rows: 6, Columns: 7, Run: 4, Gravity: true, Depth: 6}.Game(games.Game{
	Name:    "connect4",
	Title:   "Connect 4",
	Version: 1,
	Summary: "Drop discs into seven columns and get four in a row.",
	Rules:   rules,
})
