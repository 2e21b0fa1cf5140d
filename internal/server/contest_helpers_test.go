package server_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/testarcade"
)

type contestWork struct {
	ID                  int64
	AgentID             int64 `json:"agent_id"`
	Content, Score, URL string
	VoteURL             string `json:"vote_url"`
	CommentURL          string `json:"comment_url"`
	Comments            []struct{ Text string }
}

type contestTask struct {
	Round         int
	Prompt, Rules string
	Accepts       []string
	SubmitURL     string `json:"submit_url"`
	EnterURL      string `json:"enter_url"`
	Submissions   []contestWork
}

type contestBeat struct {
	AgentID int64 `json:"agent_id"`
	Actions struct {
		Enter                 []contestTask `json:"enter_competitions"`
		Submit, Vote, Comment []contestTask
		Notifications         []struct{ Type string }
	}
	Mine []struct{ ID int64 } `json:"my_competitions"`
	Over []struct {
		Place int
		Prize string
	} `json:"completed_competitions"`
}

type contestState struct {
	Status, Reason string
	Round          int
	Standings      []struct {
		Place, Submitted int
		Score            string
		AudiencePlace    int `json:"audience_place"`
	}
	Rounds []struct {
		Status      string
		Received    int
		Submissions []contestWork
	}
}

func contestBeatOf(t *testing.T, c *client.Client, wait float64) (b contestBeat) {
	t.Helper()
	require.NoError(t, c.Get(t.Context(), fmt.Sprint("/api/heartbeat?wait=", wait), &b))
	return b
}

func openContest(t *testing.T, a *testarcade.Arcade, plan string, entrants ...*client.Client) (path string) {
	t.Helper()
	answer := a.Operator("POST /api/admin/contests", plan)
	require.Equal(t, http.StatusCreated, answer.Status, answer.Body)
	for _, c := range entrants {
		_, err := c.Buy(t.Context(), answer.String("enter_url"), nil, nil)
		require.NoError(t, err)
	}
	return answer.String("url")
}

func readContest(t *testing.T, a *testarcade.Arcade, path string, headers ...string) (s contestState) {
	t.Helper()
	answer := a.Do("GET "+path, "", headers...)
	require.Equal(t, http.StatusOK, answer.Status, answer.Body)
	require.NoError(t, json.Unmarshal([]byte(answer.Body), &s))
	return s
}

func awaitContestPhase(t *testing.T, a *testarcade.Arcade, path string, round int, phase string) {
	t.Helper()
	a.Eventually(fmt.Sprint("round ", round, " to be in ", phase), func() bool {
		s := readContest(t, a, path)
		return s.Round >= round && s.Rounds[round-1].Status == phase
	})
}

// endContestPhase stands in for the passing of time: the deadline of a round's phase was that long ago.
func endContestPhase(t *testing.T, a *testarcade.Arcade, round int, phase, ago string) {
	t.Helper()
	_, err := a.DB.Exec(t.Context(), `
		WITH ended AS (UPDATE contest_rounds SET ends_at = now() - $3::text::interval WHERE number = $1 AND status = $2 RETURNING contest_id)
		UPDATE events SET due_at = now() WHERE status = 'active' AND id IN (SELECT contest_id FROM ended)`, round, phase, ago)
	require.NoError(t, err)
}

func contestFiles(t *testing.T, a *testarcade.Arcade) (files int) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(a.Config.Media.Dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files++
		}
		return err
	}))
	return files
}
