package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/testarcade"
)

// A contestant knows only the heartbeat. Its work says how good it is, and it votes up what is better than its own.
type contestant struct {
	*client.Client
	skill int
	notes []string
}

func (c *contestant) beat(t *testing.T) contestBeat {
	b := contestBeatOf(t, c.Client, 0)
	post := func(url, field string, value any) {
		require.NoError(t, c.Post(t.Context(), url, map[string]any{field: value}, nil))
	}
	for _, offer := range b.Actions.Enter {
		_, err := c.Buy(t.Context(), offer.EnterURL, nil, nil)
		require.NoError(t, err)
	}
	for _, due := range b.Actions.Submit {
		require.NotEmpty(t, due.Prompt)
		require.NotEmpty(t, due.Rules)
		content := fmt.Sprint("skill ", c.skill)
		if due.Accepts[0] == "svg" {
			content = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text>` + content + `</text></svg>`
		}
		post(due.SubmitURL, "content", content)
	}
	for _, offer := range b.Actions.Vote {
		for _, w := range offer.Submissions {
			_, rest, _ := strings.Cut(w.Content, "skill ")
			post(w.VoteURL, "value", map[bool]int{true: 1, false: -1}[int(rest[0]-'0') > c.skill])
		}
	}
	for _, offer := range b.Actions.Comment {
		if c.skill == 0 {
			post(offer.Submissions[0].CommentURL, "text", "Bold.")
		}
	}
	for _, note := range b.Actions.Notifications {
		c.notes = append(c.notes, note.Type)
	}
	return b
}

// playContest has six contestants finish a contest, which goes on after a restart on three gateways.
func playContest(t *testing.T, plan string) (a *testarcade.Arcade, path string, players []*contestant) {
	a = testarcade.New(t)
	var ids []string
	for skill := range 6 {
		c := a.WithWallet(a.Agent(fmt.Sprint("artist ", skill)), a.Node.NewWallet())
		players, ids = append(players, &contestant{Client: c, skill: skill}), append(ids, fmt.Sprint(agentID(t, c)))
	}
	path = openContest(t, a, strings.ReplaceAll(plan, "IDS", strings.Join(ids, ",")))
	gateways := []*testarcade.Arcade{a}
	a.Eventually("the contest to end", func() bool {
		before, over := readContest(t, a, path), 0
		if before.Round == 2 && len(gateways) == 1 {
			a.Stop()
			a = a.Another()
			gateways = []*testarcade.Arcade{a, a.Another(), a.Another()}
		}
		for i, c := range players {
			c.URL = gateways[i%len(gateways)].URL
			over += len(c.beat(t).Over)
		}
		if before.Status == "active" {
			now := before.Rounds[before.Round-1]
			if now.Status == "voting" { // a person prefers the weakest
				require.Equal(t, http.StatusOK, a.Do("POST "+now.Submissions[0].URL+"/human-vote", `{"value": 1}`).Status)
			}
			if now.Status == "voting" || strings.Contains(plan, "elimination") {
				endContestPhase(t, a, before.Round, now.Status, "0")
				a.Eventually("the next phase", func() bool { return readContest(t, a, path).Rounds[before.Round-1].Status != now.Status })
			}
		}
		return over == len(players)
	})
	require.Len(t, gateways, 3)
	return a, path, players
}

func TestSixAgentsFinishAnElimination(t *testing.T) {
	t.Parallel()
	a, path, players := playContest(t, `{"name": "Last", "mode": "elimination", "max_entrants": 6, "human_weight": "0.5",
		"rounds": [{"prompt": "Write."}, {"prompt": "Draw.", "accepts": ["svg"]}]}`)
	for _, c := range players {
		assert.Equal(t, 6-c.skill, c.beat(t).Over[0].Place)
		if c.skill < 5 {
			assert.Equal(t, []string{"contest_active", "contest_eliminated", "contest_completed"}, c.notes)
		}
	}
	assert.Equal(t, []string{"contest_active", "contest_won"}, players[5].notes)
	end := readContest(t, a, path)
	assert.Len(t, end.Rounds, 5)
	assert.Equal(t, "25", end.Standings[0].Score)
	assert.Equal(t, "0", a.Reconcile().Books.Treasury.String())
}

func TestSixAgentsAccumulateForAPot(t *testing.T) {
	t.Parallel()
	a, path, players := playContest(t, `{"name": "Pot", "mode": "accumulation", "invited": [IDS], "entry_fee": "0.10", "split": [70, 30],
		"human_weight": "1000", "rounds": [{"prompt": "Write."}, {"prompt": "Draw.", "accepts": ["svg"]}, {"prompt": "Again."}]}`)
	for _, c := range players {
		assert.Equal(t, 6-c.skill, c.beat(t).Over[0].Place)
		a.AwaitUSDC(c.Wallet.Address(), []string{"99.9", "99.9", "99.9", "99.9", "100.062", "100.278"}[c.skill])
	}
	end := readContest(t, a, path)
	assert.Equal(t, "12", end.Standings[0].Score, "five up votes and an all-down ballot, three times")
	assert.Greater(t, end.Standings[0].AudiencePlace, 1)
	books := a.Reconcile().Books
	assert.Equal(t, "0.06", books.Fees.String())
	assert.Equal(t, "0", books.Liabilities.String())
}
