package tron

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

func TestSuite(t *testing.T) {
	gametest.Run(t, Game, gametest.Options{
		Matches: 6,
		Scramble: func(st games.State, viewer games.Seat, rng *rand.Rand) {
			for seat := range games.Seat(2) {
				if seat != viewer {
					st.(*state).cycles[seat].next = direction(rng.IntN(4))
				}
			}
		},
	})
}

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }

func move(word string) json.RawMessage { return fmt.Appendf(nil, `{"move":%q}`, word) }

// facing returns an empty arena in which the cycles head towards each other along the top row.
func facing(first, second int) *state {
	s := &state{players: []games.PlayerID{1, 2}, round: 1, cycles: [2]cycle{
		{trail: []cell{{0, first}}, heading: right}, {trail: []cell{{0, second}}, heading: left},
	}}
	for row := range s.free {
		s.free[row] = 0xffff
	}
	s.free.remove(cell{0, first})
	s.free.remove(cell{0, second})
	return s
}

func TestEndings(t *testing.T) {
	for name, tc := range map[string]struct {
		rounds [][2]string
		want   *games.Result
	}{
		"edge":          {[][2]string{{"up", "down"}}, games.Won(1, "crash")},
		"both":          {[][2]string{{"up", "up"}}, games.Drawn("both_crashed")},
		"nose to nose":  {[][2]string{{"right", "left"}, {"right", "left"}}, games.Drawn("both_crashed")},
		"cell left now": {[][2]string{{"right", "left"}, {"down", "left"}}, games.Won(0, "crash")},
		"own trail": {
			[][2]string{{"right", "down"}, {"down", "down"}, {"left", "down"}, {"up", "down"}}, games.Won(1, "crash"),
		},
	} {
		for first := range games.Seat(2) {
			s := facing(4, 7)
			for _, round := range tc.rounds {
				require.Nil(t, s.Result(), name)
				require.NoError(t, s.Apply(first, move(round[first])), name)
				require.NoError(t, s.Apply(first.Other(), move(round[first.Other()])), name)
			}
			require.Equal(t, tc.want, s.Result(), name)
		}
	}
}

func TestSpellingsAndRefusals(t *testing.T) {
	for word, want := range map[string]direction{" DOWN ": down, "s": down, "North": up, "straight": right, "e": right} {
		s := facing(4, 7)
		require.NoError(t, s.Apply(0, move(word)))
		require.Equal(t, want, s.cycles[0].next, word)
	}
	for word, code := range map[string]string{"left": games.CodeIllegal, "up or down": games.CodeUnreadable} {
		boardtest.RequireRefusal(t, facing(4, 7).Apply(0, move(word)), code, "up, right, down")
	}
}

func TestStartsAreSymmetricVariedAndSurviveMissedDeadlines(t *testing.T) {
	boards := map[string]bool{}
	for n := range 1000 {
		s := gametest.NewTable(Game, n).State.(*state)
		boards[fmt.Sprint(s.board())] = true
		for round := 0; ; round++ {
			a, b := s.cycles[0].head(), s.cycles[1].head()
			require.True(t, a.opposite() == b && (a[0]+a[1]+b[0]+b[1])%2 == 1, "seed %d", n)
			if round == runway {
				break
			}
			require.NoError(t, s.Apply(0, s.DefaultAction(0)))
			require.NoError(t, s.Apply(1, s.DefaultAction(1)))
			require.Nil(t, s.Result(), "seed %d", n)
		}
		for _, wall := range s.walls {
			require.False(t, s.free.has(wall) || s.free.has(wall.opposite()), "seed %d", n)
		}
	}
	require.Greater(t, len(boards), 990)
}

// careful moves at random, but never into a taken cell while there is a free one.
var careful = games.BotOf(func(view struct {
	fields
	games.Common
}, rng *rand.Rand,
) any {
	for _, d := range rng.Perm(4) {
		c, name := view.Cycles[view.YourPlayerID].Head.step(direction(d)), direction(d).String()
		if c.inside() && view.Board[c[0]][c[1]] == freeMark && slices.Contains(view.LegalMoves, name) {
			return games.Move{Move: games.Word(name)}
		}
	}
	return view.ExampleAction
})

func TestHouseBeatsPlanlessPlay(t *testing.T) {
	for _, rival := range []games.Bot{Game.Random, careful} {
		require.Equal(t, map[games.Outcome]int{games.Win: 8}, boardtest.HouseAgainst(t, Game, rival, 8))
	}
}

func BenchmarkTron(b *testing.B) { boardtest.Benchmark(b, Game) }
