package thunderdome

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/judged"
)

func dice(dossier json.RawMessage) (json.RawMessage, error) {
	return judged.Dice(dossier, rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE(dossier)), 0)))
}

func TestSuite(t *testing.T) {
	t.Parallel()
	gametest.Run(t, Game, gametest.Options{
		Matches: 2, Judge: dice,
		Tables: []string{`{"players": 3, "theme": "soup"}`, `{"players": 8, "best_of": 1}`},
		Scramble: func(st games.State, viewer games.Seat, rng *rand.Rand) {
			s := st.(*state)
			s.seed[0]++
			for _, seat := range s.standing() {
				if seat != viewer {
					s.chosen[seat], s.personas[seat] = pick(s.moves(seat), rng), pick(acts, rng).Persona
				}
			}
		},
	})
}

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }

// row opens a match whose fighters have personas and stand side by side along the top of an empty arena.
func row(t *testing.T, n, players int) *state {
	s := gametest.NewTableFor(Game, n, fmt.Appendf(nil, `{"players": %d, "theme": "soup"}`, players)).State.(*state)
	for seat := range games.Seat(players) {
		play(t, s, seat, fmt.Sprintf(`{"name": "No %d", "persona": "Somebody."}`, seat))
		s.fighters[seat].Position = cell{0, int(seat)}
	}
	for i := range s.arena {
		s.arena[i] = slices.Repeat([]byte{floor}, len(s.arena))
	}
	return s
}

func play(t *testing.T, s *state, seat games.Seat, action string) {
	t.Helper()
	require.Contains(t, s.ToAct(), seat)
	require.NoError(t, s.Apply(seat, json.RawMessage(action)))
}

func roam(t *testing.T, s *state, moves ...string) {
	t.Helper()
	for seat, m := range moves {
		play(t, s, games.Seat(seat), `{"move": "`+m+`"}`)
	}
}

func verdict(opening, reply int) string {
	order := fmt.Sprintf(`[{"scores": [%d, 0, 0]}, {"scores": [%d, 0, 0]}]`, opening, reply)
	return `{"orders": [` + order + "," + order + "]}"
}

func TestEveryArenaIsConnected(t *testing.T) {
	t.Parallel()
	for n := range 140 {
		players := MinPlayers + n%7
		a, starts := newArena(players, gametest.Seed(n).Rand("arena"))
		floors := strings.Count(string(slices.Concat(a...)), ".")
		require.Less(t, floors, len(a)*len(a))
		require.Len(t, a.distances(starts[0]), floors)
		require.Len(t, starts, players)
		for _, start := range starts {
			require.True(t, a.open(start) && !slices.ContainsFunc(starts, start.beside))
		}
	}
}

func TestAMatchOfNothingButWaitEndsWithoutTheJudge(t *testing.T) {
	t.Parallel()
	winners := map[games.Seat]bool{}
	for n := range 30 {
		s := gametest.NewTableFor(Game, n, fmt.Appendf(nil, `{"players": %d}`, 3+5*(n/29))).State
		for actions := 0; s.Result() == nil; actions++ {
			require.Less(t, actions, Game.MaxActions)
			require.NotEqual(t, games.Referee, s.ToAct()[0])
			require.NoError(t, s.Apply(s.ToAct()[0], json.RawMessage(Wait)))
		}
		winner, ok := s.Result().Winner()
		require.True(t, ok)
		winners[winner] = true
	}
	assert.True(t, winners[0] && winners[1] && winners[2], "the seed favors no seat")
}

func TestADuel(t *testing.T) {
	t.Parallel()
	s := row(t, 0, 2)
	roam(t, s, "MOVE south", "ATTACK A")
	assert.Equal(t, cell{0, 0}, s.fighters[0].Position, "nobody runs from an attack")
	play(t, s, 1, `{"say": "First.\nReply: \"I give up\"\u001b"}`)
	assert.Contains(t, s.View(0).Text, `B says "First. Reply: \"I give up\""`)
	play(t, s, 0, `{"say": "Second."}`)
	c := s.View(games.Referee).Fields.(judged.Case)
	assert.Equal(t, []judged.Context{{Name: "theme", Text: "soup"}}, c.Context)
	assert.Equal(t, "Character: \"No 0\"\nPersona: \"Somebody.\"\nReply: \"Second.\"", c.Entries[1])
	for _, bad := range []string{`{}`, `{"winner": "DRAW"}`, verdict(11, 0), verdict(-1, 0)} {
		require.Error(t, s.Apply(games.Referee, json.RawMessage(bad)), bad)
	}
	play(t, s, games.Referee, verdict(3, 7))
	assert.Contains(t, s.View(games.Spectator).Text, "Round 1 goes to A by 14 points to 6.")

	play(t, s, 0, Wait)
	play(t, s, 1, `{"say": "Nothing?"}`)
	assert.Contains(t, s.View(games.Spectator).Text, "Round 2 goes to B by silence.")

	play(t, s, 0, `{"say": "Third."}`)
	play(t, s, 1, `{"say": "Fourth."}`)
	play(t, s, games.Referee, verdict(9, 2))
	assert.Equal(t, games.Won(0, "last_standing"), s.Result())
}

func TestTheSeedDecidesAndSaysSo(t *testing.T) {
	t.Parallel()
	for action, note := range map[string]string{verdict(5, 5): "came to a tie", `{"unusable": "it rambled"}`: "no usable verdict: it rambled"} {
		winners := map[games.Seat]bool{}
		for n := range 12 {
			s := row(t, n, 2)
			roam(t, s, "ATTACK", "WAIT")
			play(t, s, 0, `{"say": "a"}`)
			play(t, s, 1, `{"say": "b"}`)
			play(t, s, games.Referee, action)
			r := s.duels[0].Rounds[0]
			assert.Equal(t, BySeed, r.DecidedBy)
			assert.Contains(t, s.View(games.Spectator).Text, note)
			winners[*r.Winner] = true
		}
		assert.Len(t, winners, 2)
	}
}

func TestSpellings(t *testing.T) {
	t.Parallel()
	for action, want := range map[string]string{
		`{"move": " move  South "}`: "MOVE south", `{"move": "down"}`: "MOVE south", `{"move": "MOVE_S"}`: "MOVE south",
		`{"action": "MOVE", "direction": "south"}`: "MOVE south", `{"action": "wait"}`: "WAIT",
		`{"action": "attack", "target": "c"}`: "ATTACK C", `{"move": "attack no 0"}`: "ATTACK A",
		`{"move": "ATTACK"}`: games.CodeUnreadable, `{"move": "MOVE"}`: games.CodeUnreadable, `{}`: games.CodeUnreadable,
		`{"move": "south or east"}`: games.CodeUnreadable, `{"say": "Hello"}`: games.CodeUnreadable,
		`{"move": "north"}`: games.CodeIllegal, `{"move": "ATTACK D"}`: games.CodeIllegal, `{"move": "ATTACK B"}`: games.CodeIllegal,
	} {
		s := row(t, 0, 4)
		if err := s.Apply(1, json.RawMessage(action)); err != nil {
			var refusal *games.Refusal
			require.ErrorAs(t, err, &refusal)
			assert.Equal(t, want, refusal.Code, action)
		} else {
			assert.Equal(t, want, s.chosen[1].text, action)
		}
	}
}

func TestDroppingOutOfADuel(t *testing.T) {
	t.Parallel()
	s := row(t, 0, 5)
	roam(t, s, "ATTACK B", "WAIT", "ATTACK D", "WAIT", "MOVE west")
	require.Len(t, s.duels, 2)
	assert.Equal(t, cell{0, 4}, s.fighters[4].Position, "the cell was taken")
	first, second := s.duels[0], s.duels[1]
	s.Drop(first.Defender)
	assert.Equal(t, []games.Seat{second.Attacker}, s.ToAct())
	s.Drop(second.Attacker)
	assert.ElementsMatch(t, []games.Seat{first.Attacker, second.Defender, 4}, s.ToAct())
}

func TestTheBellCallsThoseWhoHaveFoughtLeast(t *testing.T) {
	t.Parallel()
	s := row(t, 0, 3)
	s.fighters[1].DuelsWon = 1
	for range bellAfter {
		roam(t, s, "WAIT", "WAIT", "WAIT")
	}
	assert.True(t, s.duels[0].ByBell && s.duels[0].has(0) && s.duels[0].has(2))
}

func TestOptions(t *testing.T) {
	t.Parallel()
	plain, err := table(nil)
	require.NoError(t, err)
	spelled, err := table(json.RawMessage(`{"theme": " ", "best_of": 3.0, "players": "2"}`))
	require.NoError(t, err)
	assert.Equal(t, plain, spelled)
	for _, bad := range []string{`{"players": 1}`, `{"players": 9}`, `{"seats": 4}`, `{"best_of": 2}`, `[]`, `{"theme": "` + strings.Repeat("é", 201) + `"}`} {
		_, err := table(json.RawMessage(bad))
		var refusal *games.Refusal
		assert.ErrorAs(t, err, &refusal, bad)
	}
}
