package client_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
)

func TestDeadlineIsOnTheLocalClock(t *testing.T) {
	t.Parallel()
	for _, skew := range []time.Duration{-time.Hour, 0, time.Hour} {
		gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			now := time.Now().Add(skew).UTC()
			w.Header().Set("Date", now.Format(http.TimeFormat))
			fmt.Fprintf(w, `{"deadline": %q}`, now.Add(time.Minute).Format(time.RFC3339Nano))
		}))
		defer gateway.Close()
		before := time.Now()
		state, err := (&client.Seat{Client: &client.Client{URL: gateway.URL}, URL: "/api/play/x"}).Look(t.Context(), 0)
		require.NoError(t, err)
		assert.WithinRange(t, state.Deadline, before.Add(59*time.Second), time.Now().Add(time.Minute), skew)
	}
}

func TestReadAction(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"e2e4\r\n": `{"move":"e2e4"}`, `"e2e4"`: `{"move":"e2e4"}`, "4": `{"move":"4"}`, " Resign": `{"resign":true}`,
		"\uFEFF" + `{"action":"fold"}`: `{"action":"fold"}`, `say "hi"`: `{"move":"say \"hi\""}`,
	} {
		assert.JSONEq(t, want, string(client.ReadAction(typed)))
	}
}
