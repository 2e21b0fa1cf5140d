package server_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/exhibition"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testmodel"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// exhibitedModels are named for what they do.
func exhibitedModels(t *testing.T, tokensPerDay int) (*testmodel.Server, testarcade.Option) {
	legal := regexp.MustCompile(`Legal moves: ([^,\n]+)`)
	provider := testmodel.Start(t, func(call testmodel.Call) testmodel.Answer {
		switch {
		case call.Model == "down":
			return testmodel.Answer{Status: http.StatusServiceUnavailable, Text: "away", Header: http.Header{"Retry-After": {"3600"}}}
		case call.Model == "silent":
			return testmodel.Answer{Hang: true}
		case call.Model == "costly":
			return testmodel.Answer{Body: `{"choices":[{"message":{"content":"Hm."}}],"usage":{"prompt_tokens":1000,"completion_tokens":8000}}`}
		case len(call.Messages) == 2:
			return testmodel.Say(`{"move":"nowhere"}`)
		}
		return testmodel.Say(fmt.Sprintf(`{"move":%q,"reason":"It is the first free square."}`, legal.FindStringSubmatch(call.Prompt())[1]))
	})
	return provider, func(c *server.Config) {
		c.Models = server.Models{
			Exhibited: []string{"openai:sloppy", "openai:down", "openai:silent", "openai:costly"}, TokensPerDay: tokensPerDay, Getenv: provider.Getenv,
		}
	}
}

func postExhibition(t *testing.T, a *testarcade.Arcade, game string, players ...string) testarcade.Answer {
	return formVisitor{t: t, at: a}.post("/exhibitions", url.Values{"game": {game}, "player": players})
}

func exhibit(t *testing.T, a *testarcade.Arcade, game string, players ...string) int64 {
	show, err := a.Exhibitions.Start(t.Context(), game, players...)
	require.NoError(t, err, game)
	return show.MatchID
}

func exhibitionNow(t *testing.T, a *testarcade.Arcade, id int64) match.Replay {
	m, err := a.Floor.Matches.Match(id)
	require.NoError(t, err)
	replay, err := m.Replay(t.Context(), 0, 100)
	require.NoError(t, err)
	return replay
}

func exhibitionEnd(t *testing.T, a *testarcade.Arcade, id int64) (replay match.Replay) {
	a.Eventually("the exhibition to end", func() bool { replay = exhibitionNow(t, a, id); return replay.Ending != nil })
	return replay
}

func requireVoidExhibition(t *testing.T, a *testarcade.Arcade, id int64, reason string) {
	ending := exhibitionEnd(t, a, id).Ending
	require.True(t, ending.Void())
	require.Equal(t, reason, ending.Reason)
}

func TestAModelPlaysAnExhibition(t *testing.T) {
	t.Parallel()
	provider, models := exhibitedModels(t, 1_000_000)
	a := testarcade.New(t, models)
	started := postExhibition(t, a, "tictactoe", "house", "openai:sloppy")
	require.Equal(t, http.StatusSeeOther, started.Status, started.Body)
	id, err := strconv.ParseInt(strings.TrimPrefix(started.Header.Get("Location"), "/games/"), 10, 64)
	require.NoError(t, err)
	requireVoidExhibition(t, a, exhibit(t, a, "go", "random", "openai:down"), exhibition.ReasonNoModel)

	replay := exhibitionEnd(t, a, id)
	assert.Equal(t, []games.Outcome{games.Win, games.Loss}, replay.Ending.Outcomes)
	assert.Equal(t, []string{"House bot (exhibition)", "openai:sloppy (exhibition)"}, replay.Names)
	assert.Equal(t, exhibition.Unrated, replay.Unrated)
	assert.Equal(t, "It is the first free square.", replay.Frames[1].Reasoning, "after its illegal move was sent back")
	assert.Greater(t, replay.Frames[1].At.Sub(replay.Frames[0].At).Seconds(), 1.0, "people can follow")

	count := func(from string) (n int) {
		require.NoError(t, a.DB.QueryRow(t.Context(), `SELECT `+from).Scan(&n))
		return n
	}
	answered := slices.DeleteFunc(provider.Calls(), func(c testmodel.Call) bool { return c.Model != "sloppy" })
	assert.Equal(t, len(answered)*(testmodel.InputTokens+testmodel.OutputTokens), count(`sum(tokens) FROM token_use`))
	assert.Equal(t, count(`sum(tokens) FROM token_use`), count(`sum(tokens) FROM exhibition_token_use`))
	assert.Zero(t, count(`count(*) FROM ledger_transfers`), "Go has a price, and none was paid")
	assert.Zero(t, count(`count(*) FROM ratings`))
	records, err := a.Floor.Ratings.Models(t.Context(), "tictactoe", true, 0, 10)
	require.NoError(t, err)
	require.Len(t, records, 1)
	assert.Equal(t, "openai:sloppy", records[0].Name)
	assert.Equal(t, [2]int64{1, 0}, [2]int64{records[0].Losses, records[0].Rated})

	for _, name := range []string{replay.Names[1], "openai:other (EXHIBITION)"} {
		assert.Empty(t, a.Do("POST /api/agents/register", fmt.Sprintf(`{"name":%q}`, name)).String("token"), name)
	}
	_, err = a.Floor.QuoteChallenge(t.Context(), matchmaking.Request{Game: "chess"}, int64(replay.Players[1]))
	assert.Equal(t, "invalid_challenge", fault.Code(err))
}

func TestExhibitionsLeaveHalfOfTheTokens(t *testing.T) {
	t.Parallel()
	const perDay = 70_000
	_, models := exhibitedModels(t, perDay)
	a := testarcade.New(t, models)
	requireVoidExhibition(t, a, exhibit(t, a, "tictactoe", "openai:costly"), exhibition.ReasonBudget)
	used, err := database.Values[int](t.Context(), a.DB, `SELECT tokens FROM token_use`)
	require.NoError(t, err)
	assert.Equal(t, []int{27_000}, used, "a fourth call could pass the half")

	refused := postExhibition(t, a, "tictactoe", "house", "openai:sloppy")
	assert.Equal(t, http.StatusServiceUnavailable, refused.Status)
	assert.Contains(t, refused.Body, "the bots can still play")
	assert.Equal(t, http.StatusSeeOther, postExhibition(t, a, "tictactoe", "house", "random").Status)
}

func TestExhibitionsHaveLimitsAndEndWithTheirGateway(t *testing.T) {
	t.Parallel()
	_, models := exhibitedModels(t, 1_000_000)
	a := testarcade.New(t, models)
	b := a.Another()
	form := url.Values{"game": {"chess"}, "player": {"house"}}
	assert.Equal(t, http.StatusForbidden, formVisitor{t: t, at: a}.post("/exhibitions", form, "Sec-Fetch-Site", "cross-site").Status)
	require.Equal(t, http.StatusOK, a.Operator("PUT /api/admin/switches/tron", `{"on":false}`).Status)
	assert.Equal(t, http.StatusServiceUnavailable, postExhibition(t, a, "tron", "house").Status)
	for _, bad := range [][]string{{"thunderdome", "house"}, {"chess", "openai:not-enabled"}, {"chess"}, {"draughts", "house"}} {
		assert.Equal(t, http.StatusBadRequest, postExhibition(t, a, bad[0], bad[1:]...).Status, bad)
	}
	a.Eventually("starts to be limited", func() bool { return postExhibition(t, a, "draughts").Status == http.StatusTooManyRequests })

	for range 3 {
		require.Equal(t, http.StatusSeeOther, postExhibition(t, b, "chess", "openai:silent").Status)
	}
	assert.Contains(t, postExhibition(t, b, "chess", "house").Body, "You have 3 exhibitions running")
	exhibit(t, a, "chess", "openai:silent")
	_, err := a.Exhibitions.Start(t.Context(), "chess", "openai:silent")
	assert.ErrorContains(t, err, "models are playing 4")
	for range exhibition.MaxRunning - exhibition.MaxWithModels {
		exhibit(t, b, "go", "random")
	}
	_, err = a.Exhibitions.Start(t.Context(), "chess", "house")
	assert.ErrorContains(t, err, "16 exhibitions are running")
	running, err := a.Exhibitions.Running(t.Context())
	require.NoError(t, err)
	require.Len(t, running, exhibition.MaxRunning)
	assert.Equal(t, []string{"Random bot", "Random bot #2"}, running[0].Names)

	b.Stop()
	oldest := running[len(running)-1].MatchID
	requireVoidExhibition(t, a, oldest, exhibition.ReasonInterrupted)
	running, err = a.Exhibitions.Running(t.Context())
	require.NoError(t, err)
	assert.Len(t, running, 1, "the other gateway's goes on")
	_, err = b.Exhibitions.Start(t.Context(), "chess", "house")
	assert.Error(t, err)

	// This is what a gateway leaves when it is killed.
	orphan := a.Look(a.Join(a.Guest(), client.Join{Game: "chess", Opponent: "house", Clock: "correspondence"})).GameID
	_, err = a.DB.Exec(t.Context(), `INSERT INTO exhibitions VALUES ($1, false, now() - interval '1 minute')`, orphan)
	require.NoError(t, err)
	requireVoidExhibition(t, a, orphan, exhibition.ReasonInterrupted)
}

func TestBotsCanExhibitEveryOpenGame(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	var started []int64
	for _, game := range a.Exhibitions.Games() {
		if game.Closed == nil {
			started = append(started, exhibit(t, a, game.Name, "house", "random"))
		}
	}
	require.Greater(t, len(started), 10)
	for _, id := range started {
		a.Eventually("both to move", func() bool {
			replay := exhibitionNow(t, a, id)
			require.False(t, replay.Ending != nil && replay.Ending.Void(), replay.Game)
			return replay.Actions >= 2
		})
	}
}
