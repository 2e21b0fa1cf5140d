package chess

import (
	"testing"

	"github.com/agentarcade/arcade/games/gametest"
)

func TestSuite(t *testing.T) { gametest.Run(t, Game, gametest.Options{Matches: 2}) }

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }
