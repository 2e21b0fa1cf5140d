package adventure

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

func TestSuite(t *testing.T) {
	gametest.Run(t, Game, gametest.Options{Matches: 3, Scramble: scramble})
}

func scramble(st games.State, _ games.Seat, rng *rand.Rand) {
	for _, r := range st.(*state).rooms {
		r.prizeChest = pick(chestNames, rng)
		if r.monster != nil {
			r.monster.script = []string{r.monster.intent(), intentSmash, intentSmash}
		}
		if !r.visited {
			*r = room{name: "Elsewhere", at: point{9, 9}, items: []item{{Name: "axe"}}, monster: hoarder.spawn("troll", rng)}
		}
	}
}

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }

func open(n int) *state { return gametest.NewTable(Game, n).State.(*state) }

func say(command string) json.RawMessage {
	return json.RawMessage(`{"command":` + strconv.Quote(command) + `}`)
}

func play(t *testing.T, s *state, commands ...string) {
	for _, command := range commands {
		if s.Result() != nil {
			require.Fail(t, "the game is over", "before %q: %s", command, s.output)
		}
		require.NoError(t, s.Apply(0, say(command)), command)
	}
}

// small returns a dungeon with a lair north of the entrance, the relic beyond it, and a locked vault to the east.
func small() *state {
	entrance := &room{name: "Entrance", items: []item{
		{"axe", kindWeapon, 0}, {"healing potion", kindPotion, 0}, {"jade ring", kindTreasure, 10}, {"opal mask", kindTreasure, 20},
	}}
	lair := &room{name: "Lair", items: []item{{"tin key", kindKey, 0}}, monster: &monster{
		name: "cave bear", health: 30, maxHealth: 30, damage: 7, weakness: "axe",
		script: []string{intentStrike, intentSmash, intentRecover},
	}}
	shrine := &room{name: "Shrine", items: []item{{"storm orb", kindRelic, 0}}}
	vault := &room{name: "Vault", chests: list("iron chest, lead chest, oak chest"), prizeChest: "oak chest"}
	connect(entrance, north, lair, "")
	connect(lair, north, shrine, "")
	connect(entrance, east, vault, "tin key")
	s := open(0)
	s.rooms, s.visited = []*room{entrance, lair, shrine, vault}, nil
	s.enter(entrance)
	return s
}

const slayBear = "take all, n, attack with axe, defend, attack, attack"

func after(t *testing.T, commands string) *state {
	s := small()
	if commands != "" {
		play(t, s, list(commands)...)
	}
	return s
}

func TestSpellings(t *testing.T) {
	for _, tc := range []struct{ before, want, spellings string }{
		{"", "go north", "north, n, N, Go North., walk to the north, go  n"},
		{"", "take jade ring", "get ring, pick up the jade ring, pick ring up, TAKE JADE"},
		{"", "take all", "take everything, get all"},
		{"", "inventory", "i, inv"},
		{"", "look", "l, look around"},
		{"", "help", "h, ?"},
		{"take axe", "wield axe", "equip axe, use axe"},
		{"take axe, n", "attack with sword", "attack, hit bear, kill the cave bear, attack monster"},
		{"take axe, n", "attack with axe", "attack bear with my axe, use axe, use axe on bear, fight using axe"},
		{"n", "go south", "flee, back, go back, s"},
		{"take potion, n, attack", "drink potion", "drink, use potion, quaff healing potion, drink health potion"},
		{slayBear + ", take key, s, e", "open oak chest", "open oak, open the oak chest"},
		{slayBear + ", n, take relic, s, s", "out", "go out, leave, exit"},
	} {
		for _, spelling := range append(list(tc.spellings), tc.want) {
			s := after(t, tc.before)
			play(t, s, spelling)
			require.Equal(t, tc.want, s.action, spelling)
		}
	}
}

func TestRefusalsAreFreeAndSayWhatWouldWork(t *testing.T) {
	const unreadable, illegal = games.CodeUnreadable, games.CodeIllegal
	for _, tc := range []struct{ before, command, code, says string }{
		{"", "xyzzy", unreadable, "take ITEM"},
		{"", "north then east", unreadable, "one at a time"},
		{"", "go north east", unreadable, "north, east"},
		{"", "take treasure", unreadable, "jade ring, opal mask"},
		{"", "take storm orb", illegal, "axe, healing potion"},
		{"", "up", illegal, "north, east"},
		{"", "back", illegal, "north, east"},
		{"", "east", illegal, "tin key"},
		{"", "unlock door", illegal, "walk through"},
		{"", "out", illegal, "relic"},
		{"", "attack", illegal, "nothing"},
		{"", "drink potion", illegal, "no potion"},
		{"take potion", "drink potion", illegal, "unhurt"},
		{"n", "take key", illegal, "cave bear"},
		{"n", "north", illegal, "flee south"},
		{"n", "attack with axe", illegal, "sword"},
		{"n", "attack troll", illegal, "cave bear"},
		{"n", "defend and attack", unreadable, "alone"},
		{slayBear + ", n, take orb", "out", illegal, "Entrance"},
		{slayBear + ", take key, s, e", "open chest", unreadable, "iron chest, lead chest, oak chest"},
		{slayBear + ", take key, s, e, open iron", "open oak", illegal, "nothing"},
	} {
		s := after(t, tc.before)
		before := s.View(games.Revealed).Text
		boardtest.RequireRefusal(t, s.Apply(0, say(tc.command)), tc.code, tc.says)
		require.Equal(t, before, s.View(games.Revealed).Text, tc.command)
	}
}

func TestCombat(t *testing.T) {
	for commands, want := range map[string]struct{ health, monster int }{
		"look, i, help":                        {60, 30},
		"attack":                               {53, 25},
		"attack with axe":                      {53, 20},
		"defend":                               {56, 30},
		"attack, attack":                       {32, 20},
		"attack, defend, attack":               {53, 20},
		"attack, attack, drink":                {52, 20},
		"attack, drink":                        {39, 25},
		"attack with axe, flee":                {53, 30},
		"defend, defend, use axe, hit, attack": {49, 0},
	} {
		s := after(t, "take all, n")
		bear := s.here.monster
		play(t, s, list(commands)...)
		require.Equal(t, want.health, s.health, commands)
		require.Equal(t, want.monster, bear.health, commands)
	}
	s := small()
	s.inventory = append(s.inventory, item{Name: "scale coat", Kind: kindArmour})
	play(t, s, "n", "attack", "attack")
	require.Equal(t, 60-6-20, s.health)
}

func TestEndingsAndScores(t *testing.T) {
	const fetchRelic = slayBear + ", take key, n, take orb, s, s"
	s := after(t, fetchRelic+", e, open oak, w")
	require.Equal(t, []int64{30 + 100}, s.Scores())
	play(t, s, "out")
	require.Equal(t, []int64{30 + 100 + 300 + 4*53 + 2*185}, s.Scores())

	s = after(t, fetchRelic+", e")
	s.health = trapDamage
	play(t, s, "open lead")
	require.Equal(t, &games.Result{Outcomes: []games.Outcome{games.Loss}, Reason: "died"}, s.Result())
	require.Equal(t, []int64{30 + 30}, s.Scores())

	for last, reason := range map[string]string{"out": "victory", "look": "out_of_commands"} {
		s = after(t, fetchRelic)
		for s.commands < 199 {
			play(t, s, "look")
		}
		play(t, s, last)
		require.Equal(t, reason, s.Result().Reason)
	}
}

func TestOnlyTheRevealedViewShowsTheWholeMap(t *testing.T) {
	s := open(0)
	require.Len(t, s.View(0).Fields.(fields).Rooms, 1)
	require.Equal(t, s.View(0).Fields, s.View(games.Spectator).Fields)
	require.Len(t, s.View(games.Revealed).Fields.(fields).Rooms, 24)
}

func BenchmarkAdventure(b *testing.B) { boardtest.Benchmark(b, Game) }
