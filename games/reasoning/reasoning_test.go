package reasoning

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
	"github.com/agentarcade/arcade/games/reasoning/puzzle"
)

func TestSuite(t *testing.T) {
	gametest.Run(t, Game, gametest.Options{Matches: 2, Scramble: scramble})
}

func scramble(st games.State, viewer games.Seat, rng *rand.Rand) {
	s := st.(*state)
	s.seed = gametest.Seed(rng.Int())
	s.open.Answer, s.open.Explanation = fmt.Sprint(rng.Int()), "another"
	for seat := range games.Seat(2) {
		if seat != viewer && !s.mustAct(seat) {
			s.open.answers[seat] = s.open.Answer
		}
	}
}

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }

func answer(text string) json.RawMessage { return fmt.Appendf(nil, `{"answer":%q}`, text) }

func TestSpellings(t *testing.T) {
	const unreadable, illegal = games.CodeUnreadable, games.CodeIllegal
	for p, cases := range map[*puzzle.Puzzle]map[string][]string{
		{Kind: puzzle.Sequence}: {
			"32":       {`32`, `"32"`, `" 32.0 "`, `32.00`, `"+32"`, `3.2e1`, `"032"`, `"32."`, `[32]`},
			"-1234":    {`-1234`, `"-1,234"`, `"−1234"`},
			"0":        {`0`, `"-0"`},
			pass:       {`" PASS "`},
			illegal:    {`32.5`, `1e-1`},
			unreadable: {`"32 or 33"`, `"1,23"`, `"0,032"`, `[1,234]`, `"0x20"`, `"64/2"`, `1e999`, `null`, `true`, `{}`, `[]`},
		},
		{Kind: puzzle.Syllogism, Choices: []string{"A", "B"}, Prompt: "?\nA) No as are bs.\nB) No bs are cs.\n"}: {
			"B":        {`"B"`, `"b"`, `"(B)"`, `"**B**."`, `"Option B"`, `"no bs are cs"`, `"B) No bs are cs."`},
			illegal:    {`"C"`},
			unreadable: {`"A or B"`, `"not A"`, `"A) No bs are cs."`, `2`, `"?"`, `["A","B"]`},
		},
		{Kind: puzzle.Constraint, Choices: []string{"cat", "dog", "pony"}}: {
			"dog, pony, cat": {
				`"dog, pony, cat"`, `"Dog Pony Cat"`, `["dog","pony","cat"]`, `"dog, pony and cat."`,
				`"1. dog\n2. pony\n3. cat"`, `"House 1: dog; house 2: pony; house 3: cat"`,
			},
			illegal:    {`"dog, pony"`, `"dog, dog, cat"`, `"dog, pony, cat, dog"`},
			unreadable: {`"dog, horse, cat"`, `"3: dog, 2: pony, 1: cat"`, `"dog 2, pony 3, cat 1"`},
		},
	} {
		for want, spellings := range cases {
			for _, spelling := range spellings {
				got, err := readAnswer(json.RawMessage(`{"answer":`+spelling+`}`), p)
				if err != nil {
					var refusal *games.Refusal
					require.ErrorAs(t, err, &refusal)
					got = refusal.Code
				}
				require.Equal(t, want, got, "%s: %v", spelling, err)
			}
		}
	}
}

func TestAnswersAreMarkedOnceBothAreIn(t *testing.T) {
	s := gametest.NewTable(Game, 1).State.(*state)
	view := func(seat games.Seat) fields { return s.View(seat).Fields.(fields) }
	for level := 1; level <= puzzle.Levels; level++ {
		require.Nil(t, s.Result())
		require.Equal(t, view(0).CurrentPuzzle, view(1).CurrentPuzzle)
		// Seat 0 solves the first four puzzles and seat 1 the last two, which are worth more.
		right, solver := s.open.Answer, games.Seat(level/5)
		require.Equal(t, right, view(games.Revealed).CurrentPuzzle.CorrectAnswer)
		require.NoError(t, s.Apply(solver, answer(strings.ToUpper(right))))
		require.Equal(t, right, view(solver).YourAnswer)
		require.Nil(t, view(solver).Correct)

		require.NoError(t, s.Apply(solver.Other(), answer(pass)))
		require.True(t, *view(solver).Correct)
		require.Equal(t, 10*level, *view(solver).PointsEarned)
		require.False(t, *view(solver.Other()).Correct)
		require.Equal(t, right, view(solver.Other()).CorrectAnswer)
	}
	require.Equal(t, map[games.PlayerID]int{101: 100, 102: 110}, view(games.Spectator).Scores)
	require.Equal(t, games.Won(1, "points"), s.Result())
}

func TestEqualTotalsDraw(t *testing.T) {
	s := gametest.NewTable(Game, 2).State.(*state)
	for s.open != nil {
		require.NoError(t, s.Apply(1, answer(s.open.Answer)))
		require.NoError(t, s.Apply(0, answer(s.open.Answer)))
	}
	require.Equal(t, games.Drawn("points"), s.Result())
}

func TestASecondMissedDeadlineInARowForfeits(t *testing.T) {
	s := gametest.NewTable(Game, 0).State.(*state)
	require.NoError(t, s.Apply(0, s.DefaultAction(0)))
	require.NoError(t, s.Apply(1, answer("A")))
	require.Nil(t, s.DefaultAction(0))
	require.NoError(t, s.Apply(0, answer("1")))
	require.NoError(t, s.Apply(1, s.DefaultAction(1)))
	require.NotNil(t, s.DefaultAction(0))
}

func TestHouseBeatsRandomButIsNotPerfect(t *testing.T) {
	const matches, perfect = 20, 210
	total := 0
	for n := range matches {
		bots := []games.Bot{Game.Random, Game.Random}
		bots[n%2] = Game.House
		table := gametest.NewTable(Game, n)
		result, err := table.Finish(bots, nil)
		require.NoError(t, err)
		require.Equal(t, games.Win, result.Outcomes[n%2], "seed %d", n)
		total += table.State.(*state).score(games.Seat(n % 2))
	}
	require.Less(t, total, matches*perfect)
}

func BenchmarkReasoning(b *testing.B) { boardtest.Benchmark(b, Game) }
