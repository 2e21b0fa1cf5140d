package chess

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

func TestHouseBeatsRandom(t *testing.T) {
	require.Equal(t, map[games.Outcome]int{games.Win: 4}, boardtest.HouseAgainst(t, Game, Game.Random, 4))
}

func TestHouseTactics(t *testing.T) {
	for want, s := range map[string]*state{
		"d8h4": played(t, "f3 e5 g4"),
		"f6h5": played(t, "e4 Nf6 Qh5"),
		"d5c7": diagram(`
			q...k...
			........
			........
			...N....
			........
			........
			.....PPP
			......K. w - -`),
	} {
		got, _ := choose(s, gametest.Seed(0).Rand("bot"))
		require.Equal(t, want, got.uci())
	}
}

func TestHouseMatesWithARook(t *testing.T) {
	s, rng := newState(players, fromFEN("8/8/8/4k3/8/8/8/R3K3 w - -")), gametest.Seed(0).Rand("bot")
	for s.result == nil {
		m := s.legal[rng.IntN(len(s.legal))]
		if s.turn == white {
			m, _ = choose(s, rng)
		}
		s.play(m)
	}
	require.Equal(t, games.Won(0, "checkmate"), s.result)
}

func TestHouseTakesADrawOnlyWhenLosing(t *testing.T) {
	for moves, accepts := range map[string]bool{"e4 e5 Nf3 Nc6": false, "e4 e5 Nf3 Qh4": true} {
		table := gametest.NewTable(Game, 0)
		boardtest.Play(t, table.State, moves)
		require.NoError(t, table.Apply(0, json.RawMessage(`{"move":"f3h4","offer_draw":true}`)))
		require.NoError(t, table.Step([]games.Bot{nil, Game.House}, nil, gametest.Seed(0).Rand("bot")))
		require.Equal(t, accepts, table.State.Result() != nil, moves)
	}
}
