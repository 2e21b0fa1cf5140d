package buildoff

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/judged"
)

const halves = `[{"name": "works", "points": 50}, {"name": "reads", "points": 50}]`

func TestSuite(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	gametest.Run(t, Game, gametest.Options{
		Matches: 2,
		Tables:  []string{`{"rounds": 5, "mission": "Sort", "deliverable": "a script", "rubric": ` + halves + `}`},
		Judge:   func(dossier json.RawMessage) (json.RawMessage, error) { return judged.Dice(dossier, dice) },
		Scramble: func(st games.State, viewer games.Seat, _ *rand.Rand) {
			for seat, entry := range st.(*state).sealed {
				if entry != nil && games.Seat(seat) != viewer {
					*entry = Entry{Version: 9, Files: []File{{"other", "other"}}, Review: "other", Reviewed: 9}
				}
			}
		},
	})
}

func FuzzApply(f *testing.F) { gametest.Fuzz(f, Game) }

func sending(files ...File) json.RawMessage {
	action, _ := json.Marshal(filesAction{files})
	return action
}

func named(paths ...string) (files []File) {
	for _, path := range paths {
		files = append(files, File{Path: path})
	}
	return files
}

func TestPaths(t *testing.T) {
	apply := func(files ...File) error { return gametest.NewTable(Game, 0).Apply(0, sending(files...)) }
	for want, paths := range map[string][]string{
		"leaves its folder": {"../x", "a/../../x", "a/..", "..", "./../x"},
		"is absolute":       {"/etc/x", "//host/share", ".//x"},
		"no name":           {"", ".", "a//b", "a/", "a/./b"},
		"only ASCII":        {`..\x`, `a\b`, "C:x", "C:/x", "a:stream", "a\nb", "a\n", "a\x00", "a\x1b[2J", "a\u202eb", "é", "~/x", "GIT~1/config", "$HOME", "a*"},
		"starts with":       {"a.", "a /b", " a", "...", "-rf", ".git./config"},
		"device":            {"NUL", "con.txt", "a/Com1.tar.gz", "aux .md", "lpt9/x"},
		"Git's own":         {".git/config", "a/.GIT/hooks/x", ".git"},
		"more than 160":     {strings.Repeat("a", 161), strings.Repeat("a/", 8) + "a"},
	} {
		for _, path := range paths {
			assert.ErrorContains(t, apply(named(path)...), want, "%q", path)
		}
	}
	for _, pair := range [][]string{{"a", "A"}, {"a", "a/b"}, {"a/b", "A"}, {"Docs/a", "docs/b"}, {"a/b/c", "a/b"}} {
		assert.ErrorContains(t, apply(named(pair...)...), "collide", "%q", pair)
	}
	assert.ErrorContains(t, apply(File{"a/b", "one"}, File{"./a/b", "other"}), "twice")
	assert.NoError(t, apply(named("a/b", "c", "./a/b")...), "a file repeated exactly")
	assert.ErrorContains(t, CheckFiles(named("a/b", "a")), "collide", "in any order")
	assert.NoError(t, apply(named(".claude-plugin/plugin.json", "./a/b", "a/c", "a.md", ".gitignore", "console.go", "app/[id]/My page.tsx", "a..b")...))
}

func TestLimits(t *testing.T) {
	var most []File
	for i := range MaxFiles {
		most = append(most, File{fmt.Sprintf("%02d", i), strings.Repeat("é", (MaxBytes/MaxFiles-2)/2)})
	}
	table := gametest.NewTableFor(Game, 0, json.RawMessage(`{"rounds": 5, "mission": "`+strings.Repeat("m", MaxMissionBytes)+`"}`))
	assert.ErrorContains(t, table.Apply(0, sending(append(most, File{Path: "z"})...)), "not 33")
	assert.ErrorContains(t, table.Apply(0, sending(File{"a", strings.Repeat("x", MaxBytes)})), "32001 bytes")
	assert.ErrorContains(t, table.Apply(0, sending(File{"a", "\x00"})), "NUL")
	assert.ErrorContains(t, table.Apply(0, json.RawMessage(`{"files": [{"path": "a", "text": "lost"}]}`)), `"content"`)
	assert.ErrorContains(t, table.Apply(0, json.RawMessage(`{"pass": true}`)), "send your files")
	assert.Less(t, len(strings.ReplaceAll(string(sending(most...)), "é", `\u00e9`))+16<<10, Game.MaxActionBytes, "escaped, with the longest reasoning")

	for seat := table.State.ToAct()[0]; seat != games.Referee; seat = table.State.ToAct()[0] {
		action := sending(most...)
		if table.State.(*state).phase == Review {
			assert.ErrorContains(t, table.Apply(seat, fmt.Appendf(nil, `{"review": %q}`, strings.Repeat("é", 4001))), "4001")
			action = fmt.Appendf(nil, `{"review": %q}`, strings.Repeat("é", 4000))
		}
		assert.Less(t, len(table.View(seat)), 150_000, "a view does not grow with the rounds")
		require.NoError(t, table.Apply(seat, action))
	}
	c := table.State.View(games.Referee).Fields.(judged.Case)
	assert.LessOrEqual(t, len(c.Entries[0]), judged.MaxEntryBytes)
	assert.LessOrEqual(t, len(c.Context[1].Text), judged.MaxContextBytes)
	assert.NotContains(t, c.Task, "mmm", "a player's text is no instruction")
}

func TestOptions(t *testing.T) {
	canonical := func(options string) string {
		table, err := Game.TableFor(json.RawMessage(options))
		require.NoError(t, err)
		return string(table.Options)
	}
	assert.Equal(t, canonical(""), canonical(`{"rounds": "1", "mission": " ", "rubric": null}`))
	assert.Equal(t, canonical(""), canonical(canonical("")))
	assert.Equal(t, canonical(`{"mission": "a\nb", "rubric": `+halves+`}`),
		canonical(`{"rubric": [{"Points": "50", "name": " works"}, {"name": "reads", "points": 50.0}], "mission": "a\r\nb\n"}`))
	for options, want := range map[string]string{
		`{"rounds": 0}`:                            "from 1 to 5",
		`{"rounds": 1.5}`:                          "from 1 to 5",
		`{"round": 2}`:                             `unknown field "round"`,
		`{"mission": 7}`:                           "mission cannot be a JSON number",
		`{"mission": "a\u0000"}`:                   "control characters",
		`{"mission": "a", "deliverable": "a map"}`: "needs its own",
		`{"rubric": []}`:                           "1 to 12 criteria",
		`{"rubric": [{"name": "a", "points": 9}]}`: "add up to 9,",
		`{"rubric": [{"name": "a"}]}`:              "whole number",
		`{"rubric": [{"name": "a", "weight": 1}]}`: `unknown field "weight"`,
	} {
		_, err := Game.TableFor(json.RawMessage(options))
		assert.ErrorContains(t, err, want)
		assert.IsType(t, &games.Refusal{}, err)
	}
	_, err := ReadRubric(json.RawMessage("[\n{},\n]"))
	assert.ErrorContains(t, err, "line 3")
}

func TestResult(t *testing.T) {
	orders := func(a1, b1, a2, b2 int) string {
		return fmt.Sprintf(`{"orders": [[{"scores": [50, %d]}, {"scores": [50, %d]}], [{"scores": [50, %d]}, {"scores": [50, %d]}]]}`, a1, b1, a2, b2)
	}
	for verdict, want := range map[string]struct {
		result *games.Result
		scores map[games.PlayerID]float64
	}{
		orders(30, 20, 10, 21): {games.Won(1, ReasonHigherScore), map[games.PlayerID]float64{101: 70, 102: 70.5}},
		orders(30, 20, 20, 30): {games.Drawn(ReasonEqualScores), map[games.PlayerID]float64{101: 75, 102: 75}},
		`{"unusable": "no"}`:   {games.Drawn(ReasonNoVerdict), nil},
	} {
		table := gametest.NewTableFor(Game, 0, json.RawMessage(`{"rubric": `+halves+`}`))
		for i, action := range []json.RawMessage{
			sending(File{"old", "draft"}), sending(File{"kept", "as it was"}), []byte(`{"review": "harsh"}`), []byte(`{"pass": true}`),
			sending(File{"new", "better"}), []byte(`{"pass": true}`),
		} {
			require.NoError(t, table.Apply(games.Seat(i%2), action))
		}
		c := table.State.View(games.Referee).Fields.(judged.Case)
		assert.Equal(t, [2]string{Listing([]File{{"new", "better"}}), Listing([]File{{"kept", "as it was"}})}, c.Entries)
		require.Error(t, table.Apply(games.Referee, json.RawMessage(orders(51, 0, 0, 0))))
		require.NoError(t, table.Apply(games.Referee, json.RawMessage(verdict)))
		assert.Equal(t, want.result, table.State.Result())
		assert.Equal(t, want.scores, table.State.View(games.Spectator).Fields.(Fields).Scores)
	}
}

func TestOneFileCannotPassForTwo(t *testing.T) {
	two := Listing([]File{{"a", "1"}, {"b", "2"}})
	forged := Listing([]File{{"a", two}})
	rule, _, _ := strings.Cut(forged, " FILE")
	assert.Equal(t, 2, strings.Count(forged, rule), "one FILE and one END")
}
