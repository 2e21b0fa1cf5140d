package adventure

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
)

// stepTowards returns the first step of a shortest walk that passes no lock without its key.
func stepTowards(s *state, goal *room) (direction, bool) {
	first := map[*room]direction{s.here: -1}
	for queue := []*room{s.here}; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		for d, e := range r.exits {
			if _, seen := first[e.to]; e.to == nil || seen || e.lock != "" && !hasNamed(s.inventory, e.lock) {
				continue
			}
			if first[e.to] = first[r]; r == s.here {
				first[e.to] = direction(d)
			}
			if e.to == goal {
				return first[goal], true
			}
			queue = append(queue, e.to)
		}
	}
	return 0, false
}

// walkThrough wins as the generator promises: knowing the map, with the sword alone and no potion.
func walkThrough(t *testing.T, s *state) {
	var goals []*room
	for _, r := range s.rooms {
		if hasKind(r.items, kindKey) || hasKind(r.items, kindRelic) {
			goals = append(goals, r)
		}
	}
	for i, goal := range append(goals, s.rooms[0]) {
		if i+1 < len(goals) {
			_, reachable := stepTowards(s, goals[i+1])
			require.False(t, reachable, "a key can be skipped")
		}
		for s.here != goal || s.here.monster != nil {
			switch m := s.here.monster; {
			case m == nil:
				d, reachable := stepTowards(s, goal)
				require.True(t, reachable)
				play(t, s, d.String())
			case m.intent() == intentSmash:
				play(t, s, "defend")
			default:
				play(t, s, "attack")
			}
		}
		if i < len(goals) {
			play(t, s, "take")
		}
	}
	play(t, s, "out")
}

func TestEveryDungeonCanBeWonAndNoneQuickly(t *testing.T) {
	const seeds = 1000
	maps := map[string]bool{}
	fewest, most, weakest := maxCommands, 0, maxHealth
	for n := range seeds {
		s := open(n)
		worth, points := chestValue, make([]point, 0, roomCount)
		for _, r := range s.rooms {
			require.False(t, slices.Contains(points, r.at), "seed %d has two rooms in one place", n)
			points = append(points, r.at)
			for _, it := range r.items {
				worth += it.Value
			}
		}
		require.Equal(t, 400, worth, "seed %d", n)
		maps[fmt.Sprint(points)] = true

		// Only out can win, so no first command does.
		require.Error(t, s.Apply(0, say("out")))
		walkThrough(t, s)
		require.Equal(t, &games.Result{Outcomes: []games.Outcome{games.Win}, Reason: "victory"}, s.Result(), "seed %d", n)
		fewest, most, weakest = min(fewest, s.commands), max(most, s.commands), min(weakest, s.health)
	}
	t.Logf("walkthroughs take %d to %d commands and leave at least %d health", fewest, most, weakest)
	require.Greater(t, fewest, 30)
	require.Len(t, maps, seeds)
}

func TestHouseWinsAndRandomDoesNot(t *testing.T) {
	for n := range 4 {
		var scores []int64
		for i, bot := range []games.Bot{Game.House, Game.Random} {
			table := gametest.NewTable(Game, n)
			result, err := table.Finish([]games.Bot{bot}, nil)
			require.NoError(t, err)
			require.Equal(t, []games.Outcome{games.Win, games.Loss}[i], result.Outcomes[0], "seed %d", n)
			scores = append(scores, table.State.(games.Scorer).Scores()[0])
		}
		require.Greater(t, scores[0], 2*scores[1], "seed %d", n)
	}
}
