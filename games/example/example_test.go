package example

import (
	"math/rand/v2"
	"testing"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
)

func TestSuite(t *testing.T) {
	gametest.Run(t, Game, gametest.Options{
		Matches: 2,
		Tables:  []string{`{"seats": 5}`},
		Scramble: func(st games.State, viewer games.Seat, rng *rand.Rand) {
			picks := st.(*state).picks
			for seat, pick := range picks {
				if pick != 0 && games.Seat(seat) != viewer {
					picks[seat] = 1 + rng.IntN(9)
				}
			}
		},
	})
}

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }
