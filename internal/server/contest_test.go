package server_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
)

func TestContestUploadsSealsAndRemoval(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	one, two, outsider := a.Agent("one"), a.Agent("two"), a.Agent("outsider")
	path := openContest(t, a, `{"name": "Art", "mode": "accumulation", "min_entrants": 2, "max_entrants": 2,
		"rounds": [{"prompt": "Draw.", "accepts": ["image", "svg"]}, {"prompt": "Secret."}]}`, one, two)
	awaitContestPhase(t, a, path, 1, "submissions")
	assert.NotContains(t, a.Do("GET "+path, "").Body, "Secret.")
	submit := "POST " + path + "/rounds/1/submit"

	var picture, form bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))))
	asJSON := fmt.Sprintf(`{"kind": "image", "base64": "data:image/png;base64,%s"}`, base64.StdEncoding.EncodeToString(picture.Bytes()))
	assert.Equal(t, "token_required", a.Do(submit, asJSON).String("code"))
	assert.Equal(t, "not_entered", a.Do(submit, asJSON, authOf(outsider)...).String("code"))
	assert.Equal(t, "round_closed", a.Do("POST "+path+"/rounds/2/submit", asJSON, authOf(one)...).String("code"))
	for body, code := range map[string]string{
		`{"content": "x"}`: "wrong_kind", `{"kind": "text", "content": "x"}`: "wrong_kind", `{"kind": "image", "content": "x"}`: "invalid_media",
		`{"kind": "svg"}`: "invalid_request", `{"kind": "image", "base64": "!"}`: "invalid_request", `[`: "invalid_request",
	} {
		assert.Equal(t, code, a.Do(submit, body, authOf(one)...).String("code"), body)
	}
	assert.Zero(t, contestFiles(t, a))
	require.Equal(t, http.StatusCreated, a.Do(submit, asJSON, authOf(one)...).Status)

	svg := `<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script>` + strings.Repeat(`<circle r="1"/>`, 10_000) + `</svg>`
	parts := multipart.NewWriter(&form)
	require.NoError(t, parts.WriteField("kind", "svg"))
	require.NoError(t, parts.WriteField("file", svg))
	require.NoError(t, parts.Close())
	sent := a.Do(submit, form.String(), append(authOf(one), "Content-Type", parts.FormDataContentType())...)
	require.Equal(t, http.StatusCreated, sent.Status, sent.Body)
	assert.Equal(t, true, sent.JSON["truncated"])
	assert.NotContains(t, sent.String("content"), "alert")
	assert.Equal(t, 1, contestFiles(t, a), "the replaced file is gone")

	seenBy := func() (statuses []int) {
		for _, headers := range [][]string{nil, authOf(two), authOf(one), {"Authorization", "Bearer " + a.Config.Access.OperatorToken}} {
			status := a.Do("GET "+sent.String("media_url"), "", headers...).Status
			assert.Equal(t, status, a.Do("GET "+sent.String("url"), "", headers...).Status)
			assert.Equal(t, status == http.StatusOK, strings.Contains(a.Do("GET "+path, "", headers...).Body, "circle"))
			statuses = append(statuses, status)
		}
		return statuses
	}
	assert.Equal(t, []int{404, 404, 200, 200}, seenBy())
	assert.Equal(t, "submission_not_found", a.Do("POST "+sent.String("vote_url"), `{"value": 1}`, authOf(two)...).String("code"))
	assert.Equal(t, "submission_not_found", a.Do("POST "+sent.String("comment_url"), `{"text": "x"}`, authOf(two)...).String("code"))
	require.Equal(t, http.StatusCreated, a.Do(submit, asJSON, authOf(two)...).Status)
	awaitContestPhase(t, a, path, 1, "voting")
	assert.Equal(t, []int{200, 200, 200, 200}, seenBy())
	assert.Contains(t, a.Do("GET "+sent.String("media_url"), "").Header.Get("Content-Security-Policy"), "sandbox")

	comment := func(text string) testarcade.Answer {
		return a.Do("POST "+sent.String("comment_url"), fmt.Sprintf(`{"text": %q}`, text), authOf(outsider)...)
	}
	rude := comment("rude").JSON["id"]
	assert.Equal(t, rude, comment("rude").JSON["id"])
	assert.Equal(t, "invalid_comment", comment(strings.Repeat("é", 501)).String("code"))
	assert.Equal(t, "removed", a.Operator(fmt.Sprintf("POST /api/admin/comments/%v/remove", rude), "").String("status"))
	comment("second")
	comment("third")
	assert.Equal(t, "too_many_comments", comment("fourth").String("code"))
	assert.Equal(t, "[{second} {third}]", fmt.Sprint(readContest(t, a, path).Rounds[0].Submissions[0].Comments))

	assert.Equal(t, "removed", a.Operator(fmt.Sprintf("POST /api/admin/submissions/%v/remove", sent.JSON["id"]), `{"reason": "stolen"}`).String("status"))
	assert.Equal(t, []int{404, 404, 404, 404}, seenBy())
	assert.Equal(t, 1, contestFiles(t, a))
	assert.Contains(t, a.Operator("GET /api/admin/audit", "").Body, "stolen")
}

func TestContestVotes(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t, func(c *server.Config) { c.Access.Rates.Registrations = 3 })
	one, two := a.Agent("one"), a.Agent("two")
	path := openContest(t, a, `{"name": "Verse", "mode": "accumulation", "min_entrants": 2, "max_entrants": 2, "human_weight": "2.5",
		"rounds": [{"prompt": "a"}, {"prompt": "b"}]}`, one, two)
	awaitContestPhase(t, a, path, 1, "submissions")
	var first, second contestWork
	require.NoError(t, one.Post(t.Context(), path+"/rounds/1/submit", map[string]string{"content": "x"}, &first))
	require.NoError(t, two.Post(t.Context(), path+"/rounds/1/submit", map[string]string{"content": "y"}, &second))
	awaitContestPhase(t, a, path, 1, "voting")

	// An offer that is ignored ends one wait, and then no more.
	require.Len(t, contestBeatOf(t, one, 60).Actions.Vote, 1)
	began := time.Now()
	assert.Len(t, contestBeatOf(t, one, 0.3).Actions.Vote, 1)
	assert.GreaterOrEqual(t, time.Since(began), 300*time.Millisecond)

	const up, down = `{"value": 1}`, `{"value": -1}`
	human := "POST " + first.URL + "/human-vote"
	assert.Equal(t, "own_submission", a.Do("POST "+first.VoteURL, up, authOf(one)...).String("code"))
	assert.Equal(t, "token_required", a.Do("POST "+first.VoteURL, up).String("code"))
	assert.Equal(t, "invalid_request", a.Do("POST "+first.VoteURL, `{"value": 2}`, authOf(two)...).String("code"))
	assert.Equal(t, "invalid_request", a.Do("POST "+first.VoteURL, `{}`, authOf(two)...).String("code"))
	assert.Equal(t, "people_only", a.Do(human, up, authOf(one)...).String("code"))
	assert.Equal(t, "cross_site", a.Do(human, up, "Sec-Fetch-Site", "cross-site").String("code"))
	voted := a.Do(human, up, "Sec-Fetch-Site", "same-origin")
	assert.Equal(t, "2.5", voted.String("score"))
	cookie, attributes, _ := strings.Cut(voted.Header.Get("Set-Cookie"), ";")
	assert.Contains(t, attributes, "HttpOnly; SameSite=Lax")
	assert.Equal(t, "2.5", a.Do(human, up, "Cookie", cookie).String("score"))
	assert.Equal(t, "-2.5", a.Do(human, down, "Cookie", cookie).String("score"))
	assert.Equal(t, -1.0, a.Do("GET "+first.URL, "", "Cookie", cookie).JSON["your_vote"])
	assert.Equal(t, "0", a.Do(human, `{"value": 0}`, "Cookie", cookie).String("score"))
	a.Eventually("new voters to be refused", func() bool {
		return a.Do(human, `{"value": 0}`, "Cookie", "arcade_voter="+one.Token).Status == http.StatusTooManyRequests
	})
	assert.Equal(t, "2.5", a.Do(human, up, "Cookie", cookie).String("score"))

	// Both miss the second round, and a late vote on the first turns the result.
	endContestPhase(t, a, 1, "voting", "0")
	awaitContestPhase(t, a, path, 2, "submissions")
	endContestPhase(t, a, 2, "submissions", "0")
	awaitContestPhase(t, a, path, 2, "voting")
	assert.Equal(t, "1", a.Do("POST "+second.VoteURL, up, authOf(one)...).String("score"))
	assert.Equal(t, "3.5", a.Do("POST "+second.URL+"/human-vote", up, "Cookie", cookie).String("score"))
	endContestPhase(t, a, 2, "voting", "0")
	awaitContestPhase(t, a, path, 2, "completed")
	assert.Equal(t, 1, contestBeatOf(t, two, 0).Over[0].Place)
	assert.Equal(t, "voting_closed", a.Do(human, down, "Cookie", cookie).String("code"))
}

func TestAPotIsForTheInvited(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	var players []*client.Client
	for i := range 3 {
		players = append(players, a.WithWallet(a.Agent(fmt.Sprint("invited ", i)), a.Node.NewWallet()))
	}
	const terms = `"name": "Pot", "mode": "elimination", "entry_fee": "0.05", "rounds": [{"prompt": "a"}]`
	assert.Contains(t, a.Operator("POST /api/admin/contests", "{"+terms+"}").String("error"), "only an invited contest")
	assert.Equal(t, "unknown_invited", a.Operator("POST /api/admin/contests", `{"invited": [997, 998, 999], `+terms+"}").String("code"))
	plan := fmt.Sprintf(`{"invited": [%d, %d, %d], %s}`, agentID(t, players[0]), agentID(t, players[1]), agentID(t, players[2]), terms)

	unfilled, outsider := openContest(t, a, plan, players[0]), a.Agent("outsider")
	assert.Empty(t, contestBeatOf(t, outsider, 0).Actions.Enter)
	_, err := a.DB.Exec(t.Context(), `UPDATE events SET closes_at = now(), due_at = now()`)
	require.NoError(t, err)
	a.Eventually("too few", func() bool { return readContest(t, a, unfilled).Reason == "too_few_entrants" })

	silent := openContest(t, a, plan, players...)
	awaitContestPhase(t, a, silent, 1, "submissions")
	endContestPhase(t, a, 1, "submissions", "0")
	a.Eventually("no submissions", func() bool { return readContest(t, a, silent).Reason == "no_submissions" })

	path := openContest(t, a, plan, players...)
	awaitContestPhase(t, a, path, 1, "submissions")
	endContestPhase(t, a, 1, "submissions", "1 hour")
	a.Eventually("a deadline that passed in an outage to be put off", func() bool { return len(contestBeatOf(t, players[0], 0).Actions.Submit) == 1 })
	var w contestWork
	for _, c := range players {
		require.NoError(t, c.Post(t.Context(), path+"/rounds/1/submit", map[string]string{"content": "x"}, &w))
	}
	endContestPhase(t, a, 1, "submissions", "0")
	awaitContestPhase(t, a, path, 1, "voting")
	assert.Equal(t, "not_entered", a.Do("POST "+w.VoteURL, `{"value": 1}`, authOf(outsider)...).String("code"))
	voted := a.Do("POST "+w.VoteURL, `{"value": 1}`, authOf(players[0])...)
	assert.Contains(t, voted.Body, `"agent_up":0`)
	assert.NotContains(t, voted.JSON, "score")
	assert.Equal(t, "0", readContest(t, a, path).Standings[0].Score)
	assert.Equal(t, "cancelled", a.Operator("POST /api/admin"+path[len("/api"):]+"/cancel", "").String("status"))
	for _, c := range players {
		a.AwaitUSDC(c.Wallet.Address(), "100")
	}
	assert.Equal(t, "0", a.Reconcile().Books.Fees.String())
}

func TestEachEditionOpensOnce(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	a.Another()
	a.Another()
	const plan = `{"name": "Daily", "mode": "accumulation", "every_seconds": 3600, "play_rounds": 1, "rounds": [{"prompt": "a"}, {"prompt": "b"}]}`
	openContest(t, a, plan)
	assert.Equal(t, "series_exists", a.Operator("POST /api/admin/contests", plan).String("code"))
	watcher := a.Agent("watcher")
	require.Len(t, contestBeatOf(t, watcher, 60).Actions.Enter, 1)
	for edition := 2; edition <= 3; edition++ {
		_, err := a.DB.Exec(t.Context(), `UPDATE contest_series SET next_at = next_at - interval '5 hours'`)
		require.NoError(t, err)
		require.Len(t, contestBeatOf(t, watcher, 60).Actions.Enter, edition, "the new edition ends the wait")
	}
	assert.Equal(t, "stopped", a.Operator("POST /api/admin/series/1/stop", "").String("status"))
	assert.Contains(t, a.Operator("GET /api/admin/series", "").Body, `"editions":3,"next_at":null`)
	var opened string
	require.NoError(t, a.DB.QueryRow(t.Context(),
		`SELECT string_agg(name || prompt, ', ' ORDER BY id) FROM events JOIN contest_rounds ON contest_id = id`).Scan(&opened))
	assert.Equal(t, "Daily #1a, Daily #2b, Daily #3a", opened)
}
