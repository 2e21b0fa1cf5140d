// Package judge is the referee of games that a language model decides.
package judge

import (
	"log/slog"

	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// Name is the referee's name in a game's rules.
const Name = "judge"

// New returns the referee. model is nil if none is configured, and left is what remains of the token budget.
func New(model *llm.Model, left func() int64, log *slog.Logger) match.Referee { return nil }
