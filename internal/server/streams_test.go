package server_test

import (
	"bufio"
	"encoding/json"
	"fmt"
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

// openStream returns a function that reads the next event's fields, or nil at the stream's end.
func openStream(t *testing.T, url, lastID string) func() map[string]string {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	require.NoError(t, err)
	req.Header.Set("Last-Event-ID", lastID)
	resp, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	t.Cleanup(func() { resp.Body.Close() })
	require.Equal(t, "text/event-stream", resp.Header.Get("Content-Type"))
	lines := bufio.NewScanner(resp.Body)
	return func() map[string]string {
		event := map[string]string{}
		for lines.Scan() {
			name, value, _ := strings.Cut(lines.Text(), ": ")
			if event[name] = value; name == "data" {
				return event
			}
		}
		return nil
	}
}

func TestStreamsFollowAndResume(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	b := a.Another()
	join := client.Join{Game: "tictactoe", Opponent: "agent", Room: "for the stream", Seat: 1}
	first := a.Join(a.Guest(), join)
	seat, lobby := openStream(t, b.URL+first.URL+"/events", ""), openStream(t, b.URL+"/api/lobby/events", "")
	assert.Equal(t, "queued", seat()["id"])
	empty := lobby()
	assert.Contains(t, empty["data"], `"live":[]`)

	join.Seat = 2
	second := a.Join(a.Guest(), join)
	assert.Contains(t, seat()["data"], `"your_turn":true`)
	assert.Contains(t, lobby()["data"], `"live":[{`)
	assert.Contains(t, openStream(t, b.URL+"/api/lobby/events", empty["id"])()["data"], `"live":[{`)
	events := fmt.Sprintf("/api/games/%d/events", a.Look(first).GameID)
	game := openStream(t, b.URL+events, "")
	assert.Equal(t, "state", game()["event"])

	for i, mover := range []*client.Seat{first, second, first} {
		_, err := mover.Act(t.Context(), i/2+1, json.RawMessage(fmt.Sprintf(`{"move": %d, "reasoning": "my secret plan"}`, i+1)), 0)
		require.NoError(t, err)
		move := game()
		assert.Equal(t, fmt.Sprint(i+1), move["id"])
		assert.NotContains(t, move["data"], "secret plan")
		assert.Equal(t, fmt.Sprint(i+1), seat()["id"])
	}
	resumedGame, resumedSeat := openStream(t, a.URL+events, "1"), openStream(t, a.URL+first.URL+"/events", "3")
	assert.Equal(t, []string{"2", "3"}, []string{resumedGame()["id"], resumedGame()["id"]})

	_, err := second.Resign(t.Context())
	require.NoError(t, err)
	assert.Contains(t, resumedSeat()["data"], `"result":"win"`, "what it had seen is not sent again")
	assert.Contains(t, game()["data"], `"kind":"resign"`)
	assert.Equal(t, "end", game()["event"])
	assert.Nil(t, game())
	assert.Equal(t, http.StatusNoContent, a.Do("GET "+events, "", "Last-Event-ID", "end").Status)
	assert.Equal(t, "invalid_event_id", a.Do("GET "+events+"?after=99", "").String("code"))

	b.Stop()
	for event := lobby(); event != nil; event = lobby() { // a shutdown ends the stream
		assert.Equal(t, "lobby", event["event"])
	}
}

func TestStreamsAreLimited(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t, func(c *server.Config) { c.Access.Rates.Requests = 20 })
	openStream(t, a.URL+"/api/lobby/events", "")
	t.Run("while a second is open", func(t *testing.T) {
		openStream(t, a.URL+"/api/lobby/events", "")
		assert.Equal(t, "too_many_streams", a.Do("GET /api/lobby/events", "").String("code"))
	})
	// Its reader has hung up, though nothing was being written. Asking any faster would meet the rate of requests.
	require.Eventually(t, func() bool {
		return a.Do("GET /api/lobby/events", "", "Last-Event-ID", "end").Status == http.StatusNoContent
	}, 20*time.Second, time.Second)
}
