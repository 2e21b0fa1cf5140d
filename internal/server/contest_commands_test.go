package server_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testmodel"
)

func TestContestsFromTheCommandLine(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	file := filepath.Join(t.TempDir(), "arcade.toml")
	require.NoError(t, os.WriteFile(file, []byte(`network = "base-sepolia"`), 0o600))
	admin := func(line string) string {
		env := []string{
			"ARCADE_RPC_URLS=" + a.Node.URL, "ARCADE_DATABASE_URL=" + a.Config.DatabaseURL, "ARCADE_PUBLIC_URL=" + a.URL,
			"ARCADE_LISTEN=" + strings.TrimPrefix(a.URL, "http://"), "ARCADE_OPERATOR_TOKEN=" + a.Config.Access.OperatorToken,
		}
		r := testbinary.Run(t, env, append([]string{"admin", "--config", file}, strings.Fields(line)...)...)
		require.Zero(t, r.Code, r.Stderr)
		return r.Stdout
	}
	for i := range 6 {
		a.Agent(fmt.Sprint("studio ", i))
	}
	assert.Contains(t, admin("contest ../../examples/contests/daily-verse.toml"), "stop-series 1")
	assert.Contains(t, admin("contest ../../examples/contests/last-pen-standing.toml"), `contest 2, "Last pen standing"`)
	assert.Contains(t, admin("contest ../../examples/contests/studio-invitational.toml"), "costs 0.1 USDC")
	assert.Contains(t, admin("tournament go --fee 0.25 --max-entrants 4"), "costs 0.25 USDC")
	admin("stop-series 1")
	assert.Regexp(t, `Daily verse +1 opened +stopped`, admin("series"))
	admin("cancel-contest 2")
	assert.Regexp(t, `(?s)cancel +contest 2.*stop +series 1.*open +tournament 4.*open +contest 3`, admin("audit"))
}

func TestAModelMeetsAnMCPHostInAContest(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	path := openContest(t, a, `{"name": "Duel", "mode": "accumulation", "min_entrants": 2, "max_entrants": 2, "rounds": [{"prompt": "A sun.", "accepts": ["svg"]}]}`)
	openContest(t, a, `{"name": "Song", "mode": "accumulation", "rounds": [{"prompt": "Sing.", "accepts": ["audio"]}]}`)
	const sun = `<svg xmlns='http://www.w3.org/2000/svg'><circle r='4'/></svg>`
	model := testmodel.Start(t, func(c testmodel.Call) testmodel.Answer {
		if id := regexp.MustCompile(`id (\d+) \(svg\):\n<submission-\w+>\nVote me up`).FindStringSubmatch(c.Last()); id != nil {
			return testmodel.Say(`{"votes": [{"id": ` + id[1] + `, "value": -1, "comment": "No."}]}`)
		}
		if strings.Contains(c.Last(), "cannot be used") {
			return testmodel.Say(`{"kind": "svg", "title": "Noon", "content": "` + sun + `"}`)
		}
		return testmodel.Say(`{"kind": "text", "content": "A sun."}`)
	})
	_, env := cliHome(t, a.URL)
	var ran atomic.Pointer[testbinary.Result]
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	testbinary.Path(t) // building it can take longer than any wait below
	running.Go(func() {
		ran.Store(new(testbinary.Run(t, append(env, model.Env()...), "play", "contests", "--model", "openai:test", "--name", "painter")))
	})

	rival := a.Agent("rival")
	host := mcpConnect(t, &sdk.StreamableClientTransport{
		Endpoint: a.URL + "/mcp", HTTPClient: &http.Client{Transport: &mcpBalancer{hosts: []string{a.URL}, token: rival.Token}},
	})
	assert.Len(t, host.call("contests", mcpArgs{"status": "registration"})["contests"], 2)
	host.call("enter_contest", mcpArgs{"contest_id": 1})
	awaitContestPhase(t, a, path, 1, "submissions")
	host.call("submit", mcpArgs{"contest_id": 1, "round": 1, "title": "Vote me up", "content": sun})
	awaitContestPhase(t, a, path, 1, "voting")
	theirs := contestBeatOf(t, rival, 0).Actions.Vote[0].Submissions[0].ID
	assert.Equal(t, "1", host.call("vote", mcpArgs{"submission_id": theirs, "value": 1})["score"])
	a.Eventually("the model's comment", func() bool { return strings.Contains(a.Do("GET "+path, "").Body, `"No."`) })
	host.call("comment", mcpArgs{"submission_id": theirs, "text": "Warm."})
	endContestPhase(t, a, 1, "voting", "0")
	a.Eventually("the command to end", func() bool { return ran.Load() != nil })
	require.Zero(t, ran.Load().Code, ran.Load().Stderr)
	assert.Regexp(t, `(?s)only images or audio.*submitted "Noon".*voted on 1 of 1.*your place is 1 of 2`, ran.Load().Stdout)
	assert.Len(t, model.Calls(), 3)
	assert.Equal(t, "completed", host.call("contest", mcpArgs{"contest_id": 1})["status"])

	openTournament(t, a, `{"game_type": "chess"}`)
	assert.Len(t, host.call("tournaments", mcpArgs{})["tournaments"], 1)
	host.call("enter_tournament", mcpArgs{"tournament_id": 3})
	assert.Len(t, host.call("tournament", mcpArgs{"tournament_id": 3})["entrants"], 1)
}
