package battleship

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

func TestSuite(t *testing.T) {
	gametest.Run(t, Game, gametest.Options{Matches: 1, Scramble: scramble})
}

func scramble(st games.State, viewer games.Seat, rng *rand.Rand) {
	s := st.(*state)
	s.seed = gametest.Seed(rng.Int())
	for seat := range games.Seat(2) {
		n := &s.navies[seat]
		if seat == viewer || n.fleet == nil {
			continue
		}
		n.fleet = randomFleet(rng)
		if len(n.shots) > s.rounds() {
			n.shots[s.rounds()] = shot{at: cell(rng.IntN(cells)), hit: rng.IntN(2) == 0}
		}
	}
}

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }

func move(word string) json.RawMessage { return fmt.Appendf(nil, `{"move":%q}`, word) }

// layout is the example in the rules, and occupied lists its cells.
var (
	layout   = strings.Split(strings.Split(rules, "```json")[1], "```")[0]
	occupied = strings.Fields("B2 B3 B4 B5 B6 D1 E1 F1 G1 J4 J5 J6 E6 F6 G6 C10 D10")
)

func placed(t *testing.T) games.State {
	s := gametest.NewTable(Game, 0).State
	require.NoError(t, s.Apply(1, json.RawMessage(layout)))
	require.Equal(t, []games.Seat{0}, s.ToAct())
	require.NoError(t, s.Apply(0, json.RawMessage(layout)))
	return s
}

func TestBadPlacements(t *testing.T) {
	for _, tc := range []struct{ from, to, code, says string }{
		{`"B2"`, `"B7"`, games.CodeIllegal, "runs off"},
		{`"D1"`, `"H1"`, games.CodeIllegal, "runs off"},
		{`"E6"`, `"A6"`, games.CodeIllegal, "submarine overlaps the carrier"},
		{`"submarine"`, `"cruiser"`, games.CodeIllegal, "twice"},
		{`{"name": "cruiser", "start": "J4", "direction": "down"},`, ``, games.CodeIllegal, "cruiser is missing"},
		{`"submarine"`, `"canoe"`, games.CodeUnreadable, classList},
		{`"down"`, `"diagonal"`, games.CodeUnreadable, "right, down"},
		{`"start"`, `"from"`, games.CodeUnreadable, `no "start"`},
		{`{"ships"`, `{"move": "auto", "ships"`, games.CodeUnreadable, "both"},
		{layout, `{"move": "B7"}`, games.CodeIllegal, "before you fire"},
	} {
		action := strings.Replace(layout, tc.from, tc.to, 1)
		boardtest.RequireRefusal(t, gametest.NewTable(Game, 0).Apply(0, json.RawMessage(action)), tc.code, tc.says)
	}
}

func TestShots(t *testing.T) {
	for _, name := range []string{"C10", "c10", " c-10 ", "C 10", "10c", "C,10"} {
		s := placed(t)
		require.NoError(t, s.Apply(0, move(name)))
		require.Equal(t, &shotView{Cell: "C10", Outcome: "hit"}, s.View(0).Fields.(fields).LastShot)
	}
	s := placed(t)
	require.NoError(t, s.Apply(0, move("C10")))
	require.NoError(t, s.Apply(1, move("A1")))
	require.Equal(t, &shotView{Cell: "A1", Outcome: "miss"}, s.View(1).Fields.(fields).LastShot)
	boardtest.RequireRefusal(t, s.Apply(0, move("C10")), games.CodeIllegal, "already")
	boardtest.RequireRefusal(t, s.Apply(0, move("K1")), games.CodeIllegal, "off the board")
	boardtest.RequireRefusal(t, s.Apply(0, move("A0")), games.CodeIllegal, "off the board")
	boardtest.RequireRefusal(t, s.Apply(0, move("auto")), games.CodeIllegal, "placed")
	boardtest.RequireRefusal(t, s.Apply(0, move("A1 or A2")), games.CodeUnreadable, "B7")
	require.NoError(t, s.Apply(0, move("D10")))
	f := s.View(0).Fields.(fields)
	require.Equal(t, &shotView{Cell: "D10", Outcome: "sunk", Ship: "destroyer"}, f.LastShot)
	require.Equal(t, "..##......", f.Boards[102].Grid[9])
}

func TestBothGetTheSameNumberOfShots(t *testing.T) {
	for first := range games.Seat(2) {
		for reply, want := range map[string]*games.Result{
			"D10": games.Drawn("both_fleets_sunk"), "A1": games.Won(first, "fleet_sunk"),
		} {
			s := placed(t)
			for _, at := range occupied[:16] {
				require.NoError(t, s.Apply(0, move(at)))
				require.NoError(t, s.Apply(1, move(at)))
			}
			require.NoError(t, s.Apply(first, move("D10")))
			require.Nil(t, s.Result())
			require.NotContains(t, s.View(games.Spectator).Text, "destroyer sunk")
			require.NoError(t, s.Apply(first.Other(), move(reply)))
			require.Equal(t, want, s.Result())
		}
	}
}

func TestAutomaticFleetsAreWholeAndAllDifferent(t *testing.T) {
	seen := map[string]bool{}
	for n := range 200 {
		s := gametest.NewTable(Game, n).State.(*state)
		for seat := range games.Seat(2) {
			require.NoError(t, s.Apply(seat, move("AUTO")))
			all := slices.Concat(s.navies[seat].fleet[:]...)
			seen[fmt.Sprint(all)] = true
			slices.Sort(all)
			require.Len(t, slices.Compact(all), 17)
		}
	}
	require.Len(t, seen, 400)
}

func TestHouseBeatsRandom(t *testing.T) {
	for n := range 4 {
		bots := []games.Bot{Game.Random, Game.Random}
		bots[n%2] = Game.House
		table := gametest.NewTable(Game, n)
		result, err := table.Finish(bots, nil)
		require.NoError(t, err)
		require.Equal(t, games.Win, result.Outcomes[n%2], "seed %d", n)
		require.Less(t, table.State.(*state).rounds(), 70, "seed %d", n)
	}
}

func BenchmarkBattleship(b *testing.B) { boardtest.Benchmark(b, Game) }
