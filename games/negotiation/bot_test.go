package negotiation

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

type strategy func(botView, *rand.Rand) any

// A tally sums up matches: the percentage of the points that seat 0 and the opener took, the number of
// draws, and the mean sum of both scores.
type tally struct{ first, opener, draws, joint int }

// meet plays seeded matches. Views and actions skip JSON, which is most of the cost.
func meet(matches int, seats ...strategy) tally {
	var sum tally
	points := map[games.Outcome]int{games.Win: 100, games.Draw: 50}
	for n := range matches {
		s, rng := gametest.NewTable(Game, n).State.(*state), gametest.Seed(n).Rand("bots")
		for s.end == nil {
			seat := s.ToAct()[0]
			a := seats[seat](botView{s.players[seat], *s.fields(seat)}, rng).(action)
			t := turn{seat: seat, verb: a.Action}
			if a.Proposal != nil {
				t.offer = a.Proposal.split()
			}
			if err := s.play(t); err != nil {
				panic(err)
			}
		}
		outcomes := s.end.result.Outcomes
		sum.first += points[outcomes[0]]
		sum.opener += points[outcomes[s.opener]]
		sum.joint += s.end.scores[0] + s.end.scores[1]
		if outcomes[0] == games.Draw {
			sum.draws++
		}
	}
	return tally{sum.first / matches, sum.opener / matches, sum.draws, sum.joint / matches}
}

func always(verb string) strategy {
	return func(botView, *rand.Rand) any { return action{Action: verb} }
}

func evenSplit(v botView, _ *rand.Rand) any { return v.claim(portion(poolValue / 2)) }

// lastMinute gives nothing away until the sealed round, and then plays the house's best guess.
func lastMinute(v botView, rng *rand.Rand) any {
	if v.Round < maxRounds {
		return action{Action: reject}
	}
	return house(v, rng)
}

// lateWalker bargains like the house, but walks away from the last round.
func lateWalker(v botView, rng *rand.Rand) any {
	if v.Round == maxRounds {
		return action{Action: walkAway}
	}
	return house(v, rng)
}

func TestRefusingToDealLosesAndNeverDraws(t *testing.T) {
	for name, refuser := range map[string]strategy{
		"greedy": greedy, "silent": always(reject), "walker": always(walkAway), "late walker": lateWalker,
	} {
		for _, dealer := range []strategy{evenSplit, tradeOff} {
			got := meet(150, refuser, dealer)
			t.Logf("%s: %+v", name, got)
			require.Zero(t, got.draws, name)
			require.Less(t, got.first, 35, name)
		}
	}
}

func TestHouseBeatsEveryScript(t *testing.T) {
	for _, c := range []struct {
		name     string
		opponent strategy
		percent  int
	}{
		{"random", random, 75}, {"greedy", greedy, 80}, {"yielding", yielding, 80}, {"tit-for-tat", titForTat, 75},
		{"trade-off", tradeOff, 55}, {"even split", evenSplit, 75}, {"last minute", lastMinute, 55},
	} {
		got := meet(100, house, c.opponent)
		t.Logf("%s: %+v", c.name, got)
		require.Greater(t, got.first, c.percent, c.name)
	}
}

func TestTradeOffsCreateValueAndWin(t *testing.T) {
	for _, positional := range []strategy{greedy, yielding, titForTat, evenSplit} {
		got := meet(100, tradeOff, positional)
		t.Logf("%+v", got)
		require.Greater(t, got.first, 55)
		require.LessOrEqual(t, meet(20, positional, positional).joint, poolValue+100)
	}
	require.Greater(t, meet(100, tradeOff, tradeOff).joint, minJointValue)
}

func TestSeatsAndOpenerAreAlike(t *testing.T) {
	for _, style := range []strategy{house, tradeOff} {
		got := meet(300, style, style)
		t.Logf("%+v", got)
		require.InDelta(t, 50, got.first, 8)
		require.InDelta(t, 50, got.opener, 8)
	}
}

func TestStylesPlayFromRenderedViews(t *testing.T) {
	for n, style := range Styles {
		_, err := gametest.NewTable(Game, n).Finish([]games.Bot{style.Bot, style.Bot}, nil)
		require.NoError(t, err, style.Name)
	}
}

func BenchmarkNegotiation(b *testing.B) { boardtest.Benchmark(b, Game) }

// BenchmarkHouse times the worst case: a final offer with nothing ruled out.
func BenchmarkHouse(b *testing.B) {
	table := gametest.NewTable(Game, 0)
	for range openTurns {
		require.NoError(b, table.Apply(table.State.ToAct()[0], json.RawMessage(rejectBody)))
	}
	view, rng := table.View(0), gametest.Seed(0).Rand("bot")
	for b.Loop() {
		_, err := Game.House(view, rng)
		require.NoError(b, err)
	}
}
