// Package code is the code challenge: three programming problems, each solved by both players at once and
// scored on hidden tests. The engine runs no code. A referee does, and reports with a [Verdict].
package code

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/code/problems"
)

// The languages, as actions and [Options] name them.
const (
	Python     = "python"
	JavaScript = "javascript"
)

const (
	rounds = len(problems.Levels)
	// MaxSolutionBytes fits a request of 128 KiB even if JSON escapes every byte.
	MaxSolutionBytes = 20_000
	maxActionBytes   = 128 << 10
)

var (
	//go:embed rules.md
	rules string
	//go:embed action.schema.json
	actionSchema []byte
)

// Game is the code challenge.
var Game = &games.Game{
	Name:           "code_challenge",
	Title:          "Code challenge",
	Version:        1,
	Summary:        "Solve three generated programming problems in Python or JavaScript; most hidden tests passed wins.",
	Rules:          rules,
	ActionSchema:   actionSchema,
	Seats:          2,
	MaxActions:     3 * rounds,
	MaxActionBytes: maxActionBytes,
	ThinkTime:      5 * time.Minute,
	Referee:        "sandbox",
	New:            newState,
	House:          house,
	Random:         random,
}

// Options is the game's part of a setup.
type Options struct {
	// Languages are those that the match's referee can run. Nil means both.
	Languages []string `json:"languages"`
}

func readLanguages(raw json.RawMessage) ([]string, error) {
	known := []string{Python, JavaScript}
	var options Options
	if len(raw) > 0 {
		if err := json.Unmarshal(raw, &options); err != nil {
			return nil, fmt.Errorf("read the code challenge's options: %w", err)
		}
	}
	if options.Languages == nil {
		return known, nil
	}
	offered := slices.DeleteFunc(known, func(l string) bool { return !slices.Contains(options.Languages, l) })
	if len(offered) == 0 || len(offered) != len(options.Languages) {
		return nil, fmt.Errorf("the code challenge needs %s, %s or both, not %q", Python, JavaScript, options.Languages)
	}
	return offered, nil
}
