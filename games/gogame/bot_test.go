package gogame

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

func houseMove(t *testing.T, s *state, rng *rand.Rand) string {
	view, err := games.Render(Game, players, s, s.ToAct(), s.turn())
	require.NoError(t, err)
	action, err := Game.House(view, rng)
	require.NoError(t, err)
	var move games.Move
	require.NoError(t, json.Unmarshal(action, &move))
	return string(move.Move)
}

func TestHouseBeatsRandom(t *testing.T) {
	require.Equal(t, map[games.Outcome]int{games.Win: 4}, boardtest.HouseAgainst(t, Game, Game.Random, 4))
}

// White passes throughout, and would win if Black passed before capturing the stones on the left.
func TestHouseCapturesDeadStonesBeforePassing(t *testing.T) {
	s, rng := diagram(`
		....XO.O.
		.O..XOOOO
		....XO.O.
		XXXXXOOOO
		....XO.O.
		..O.XOOOO
		..O.XO.O.
		....XOOOO
		....XO.O.`), gametest.Seed(0).Rand("bot")
	for s.result == nil {
		if s.turn() == black {
			boardtest.Play(t, s, houseMove(t, s, rng))
		} else {
			boardtest.Play(t, s, "pass")
		}
	}
	require.Equal(t, games.Won(black, "scoring"), s.result)
	require.Equal(t, [2]int{3, 0}, s.captures)
}

func TestHouseKeepsItsEyesWhileBehind(t *testing.T) {
	s := diagram(`
		.XO.OOOO.
		XXOOOOOOO
		.XOOOOOOO
		XXOOOOOOO
		OOOOOOOOO
		OOOOOOOOO
		OOOOOOOOO
		OOOOOOOOO
		OOOOOOOOO`)
	require.Contains(t, s.legalMoves(), "A9")
	require.Equal(t, "pass", houseMove(t, s, gametest.Seed(0).Rand("bot")))
}

func TestHouseLeavesASekiAlone(t *testing.T) {
	s := diagram(`
		.XXXXXXX.
		XXXXXXXXX
		XXXXXXXXX
		XXXXXXXXX
		XXXXXXXXX
		XXXXXXXXX
		XXXXXXXXX
		OOOOOOXXX
		.XXX.OXXX`)
	require.Equal(t, "pass", houseMove(t, s, gametest.Seed(0).Rand("bot")))
}

func TestHouseEndsAWonGame(t *testing.T) {
	s := diagram("")
	boardtest.Play(t, s, "E5 pass")
	require.Equal(t, "pass", houseMove(t, s, gametest.Seed(0).Rand("bot")))
}
