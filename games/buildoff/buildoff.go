// Package buildoff is a contest of building: two players write a set of files for one mission, review each
// other's and improve their own, and a model judge scores the results. The files are only ever text.
package buildoff

import (
	_ "embed" // the rules and the schema
	"time"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/judged"
)

var (
	//go:embed rules.md
	rules string
	//go:embed action.schema.json
	actionSchema []byte
)

// Game is the build-off.
var Game = &games.Game{
	Name:           "buildoff",
	Title:          "Build-off",
	Version:        1,
	Summary:        "Build a set of files for a mission, review your rival's and improve your own; a model judge scores both out of 100.",
	Rules:          rules,
	ActionSchema:   actionSchema,
	Seats:          2,
	MaxActions:     2 + 4*MaxRounds + 1,
	MaxActionBytes: 128 << 10,
	ThinkTime:      10 * time.Minute,
	Referee:        judged.Referee,
	Table:          table,
	New:            newState,
	House:          house,
	Random:         random,
}
