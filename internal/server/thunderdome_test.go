package server_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/verify"
	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/games/thunderdome"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testmodel"
	"github.com/agentarcade/arcade/matchmaking/judge"
	"github.com/agentarcade/arcade/matchmaking/judge/judgetest"
)

func TestThunderdome(t *testing.T) {
	t.Parallel()
	var instead atomic.Pointer[testmodel.Answer]
	script := testmodel.Start(t, func(call testmodel.Call) testmodel.Answer {
		if answer := instead.Load(); answer != nil {
			return *answer
		}
		return judgetest.Favor(call, "sparkling")
	})
	a := testarcade.New(t, judgedBy(script))
	replay := func(id int64) gjson.Result {
		var body json.RawMessage
		require.NoError(t, a.Guest().Get(t.Context(), fmt.Sprintf("/api/games/%d/replay?limit=200", id), &body))
		return gjson.ParseBytes(body)
	}
	verifies := func(t *testing.T, id int64) {
		report, err := verify.Match(t.Context(), a.Guest(), id, verify.Options{Games: catalog.All()})
		require.NoError(t, err)
		assert.Equal(t, verify.OK, report.Verdict, "%+v", report)
	}
	againstTheHouse := func(t *testing.T, options string) client.State {
		seat := a.Join(a.Guest(), client.Join{Game: "thunderdome", Opponent: "house", Options: json.RawMessage(options)})
		end, err := seat.Play(t.Context(), client.Bot(thunderdome.Game.Random), nil)
		require.NoError(t, err)
		return end
	}

	t.Run("a cast from a file", func(t *testing.T) {
		players := testmodel.Start(t, func(call testmodel.Call) testmodel.Answer {
			switch {
			case call.Model == "mute":
				return testmodel.Say("I would rather not.")
			case strings.Contains(call.Last(), `must now "say"`):
				return testmodel.Say(`{"say": "A sparkling line.", "reason": "It shines."}`)
			}
			return testmodel.Say(`{"move": "WAIT", "reason": "Let them come."}`)
		})
		file := filepath.Join(t.TempDir(), "cast.txt")
		require.NoError(t, os.WriteFile(file, []byte("Ann: A wit.\nBob: A mime.\nCy: A clerk.\nDi: A parrot.\n"), 0o600))
		run := func(line string) testbinary.Result {
			return testbinary.Run(t, players.Env(), append(strings.Fields("versus --url "+a.URL+" "+line), "--personas", file)...)
		}
		result := run("thunderdome openai:wit openai:mute house random --theme soup --json")
		require.Zero(t, result.Code, result.Stderr)
		var report versus.ShowReport
		require.NoError(t, json.Unmarshal([]byte(result.Stdout), &report))
		assert.Equal(t, "Ann", report.Winner)
		assert.Len(t, report.Duels, 3)
		assert.Equal(t, 3, strings.Count(result.Stderr, "wins the duel"))
		mute := report.Fighters[1]
		assert.Positive(t, mute.LastResorts)
		assert.Equal(t, []int{5 * mute.LastResorts, 0}, []int{mute.Malformed, mute.Forfeits})
		assert.Contains(t, replay(report.GameID).Raw, "Counted as WAIT")
		assert.Regexp(t, "You are (Ann. A wit|Bob. A mime)", players.Calls()[0].Messages[0].Content)
		for _, call := range script.Calls() {
			assert.Contains(t, call.Last(), "soup")
			assert.NotContains(t, call.Prompt(), "openai", "the judge knows who plays")
		}
		verifies(t, report.GameID)

		var changes []int
		require.NoError(t, a.DB.QueryRow(t.Context(), `SELECT array_agg(after - before ORDER BY agent_id) FROM rating_changes WHERE match_id = $1`, report.GameID).Scan(&changes))
		require.Len(t, changes, 4)
		assert.Positive(t, changes[0])
		assert.Negative(t, changes[1])
		assert.InDelta(t, 0, changes[0]+changes[1]+changes[2]+changes[3], 2, "but for rounding, points only change hands")

		for line, want := range map[string]string{"thunderdome": `nobody plays "Ann"`, "chess house": "are for thunderdome"} {
			result := run(line)
			assert.Equal(t, 2, result.Code)
			assert.Contains(t, result.Stderr, want)
		}
	})

	t.Run("the others play on after a resignation", func(t *testing.T) {
		seat := a.Join(a.Guest(), client.Join{Game: "thunderdome", Opponent: "house", Options: json.RawMessage(`{"players": 8, "best_of": 1}`)})
		_, err := seat.Resign(t.Context())
		require.NoError(t, err)
		end, err := seat.Play(t.Context(), client.Bot(thunderdome.Game.Random), nil)
		require.NoError(t, err)
		assert.Equal(t, []string{"loss", "last_standing"}, []string{end.Result, end.Reason})
		verifies(t, end.GameID)
	})

	t.Run("DRAW leaves it to the seed", func(t *testing.T) {
		instead.Store(new(testmodel.Say("DRAW")))
		end := againstTheHouse(t, `{"best_of": 1}`)
		assert.Contains(t, []string{"win", "loss"}, end.Result)
		last := replay(end.GameID).Get("moves.@reverse.0.board_state")
		assert.Equal(t, "seed", last.Get("last_duel.rounds.0.decided_by").Str)
		assert.Contains(t, last.Get("text").Str, "by the seed, because there was no usable verdict")
		verifies(t, end.GameID)
	})

	t.Run("a judge that fails voids the match", func(t *testing.T) {
		instead.Store(new(testmodel.Fail(401)))
		end := againstTheHouse(t, "")
		assert.Equal(t, []string{"void", "referee_unavailable"}, []string{end.Result, end.Reason})
	})

	t.Run("it is closed without a judge or a budget", func(t *testing.T) {
		_, err := a.Another(func(c *server.Config) { c.Models.Judge = "" }).Guest().Join(t.Context(), client.Join{Game: "thunderdome"})
		require.ErrorContains(t, err, "--judge provider:model")

		// What the matches above have used leaves less than this.
		b := a.Another(func(c *server.Config) { c.Models.TokensPerDay = judge.MatchTokens })
		b.Eventually("the budget to close the game", func() bool {
			listing, err := b.Floor.Listing("thunderdome")
			require.NoError(t, err)
			return listing.Closed != nil && strings.Contains(listing.Closed.Error(), "budget")
		})
	})
}
