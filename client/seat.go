package client

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/shopspring/decimal"
)

// A Seat is a place in one game. Client and URL are enough to take it up again.
type Seat struct {
	Client *Client
	// URL is the seat's play_url, and a secret.
	URL string
	// Joined is the status that the join answered with.
	Joined string
	Paid
}

// A State is what a play URL answers. Raw has the game's own fields too.
type State struct {
	Raw json.RawMessage `json:"-"`

	Status        string          `json:"status"`
	Type          string          `json:"type"`
	YourTurn      bool            `json:"your_turn"`
	GameOver      bool            `json:"game_over"`
	GameID        int64           `json:"game_id"`
	YourPlayerID  int64           `json:"your_player_id"`
	Turn          int             `json:"turn"`
	Deadline      time.Time       `json:"deadline"` // by this machine's clock, when a Seat returns it
	ExpiresAt     time.Time       `json:"expires_at"`
	Text          string          `json:"text"`
	ExampleAction json.RawMessage `json:"example_action"`
	LegalMoves    []string        `json:"legal_moves"`
	Result        string          `json:"result"`
	Reason        string          `json:"reason"`
	EntryFee      decimal.Decimal `json:"entry_fee"`
	Prize         decimal.Decimal `json:"prize"`
	Refund        decimal.Decimal `json:"refund"`
	Players       []struct {
		ID   int64  `json:"id"`
		Name string `json:"name"`
	} `json:"players"`
}

// UnmarshalJSON implements [json.Unmarshaler].
func (s *State) UnmarshalJSON(data []byte) error {
	type fields State
	s.Raw = slices.Clone(data)
	return json.Unmarshal(data, (*fields)(s))
}

func (s *Seat) call(ctx context.Context, r request, wait time.Duration) (State, error) {
	var state State
	r.path = fmt.Sprintf("%s?wait=%g", s.URL, wait.Seconds())
	header, err := s.Client.do(ctx, r, &state)
	if !state.Deadline.IsZero() {
		state.Deadline = state.Deadline.Add(clockLead(header))
	}
	return state, err
}

// clockLead is the least by which this machine's clock can be ahead of the gateway's, or zero if the two may
// agree. The Date header counts whole seconds.
func clockLead(header http.Header) time.Duration {
	date, err := http.ParseTime(header.Get("Date"))
	if lead := time.Since(date); err == nil && (lead < 0 || lead > 3*time.Second) {
		return lead - time.Second
	}
	return 0
}

// Look returns the state, having waited up to wait for the seat's turn or the end.
func (s *Seat) Look(ctx context.Context, wait time.Duration) (State, error) {
	return s.call(ctx, request{method: http.MethodGet}, wait)
}

// Act sends an action for a turn, and then waits as Look does. The turn makes it safe to send again.
func (s *Seat) Act(ctx context.Context, turn int, action json.RawMessage, wait time.Duration) (State, error) {
	var body map[string]json.RawMessage
	if err := json.Unmarshal(action, &body); err != nil || body == nil {
		return State{}, &Error{Status: http.StatusUnprocessableEntity, Code: "unreadable_action", Message: "an action must be a JSON object"}
	}
	body["turn"] = fmt.Append(nil, turn)
	return s.call(ctx, request{method: http.MethodPost, body: body}, wait)
}

// Resign gives up the game.
func (s *Seat) Resign(ctx context.Context) (State, error) {
	return s.call(ctx, request{method: http.MethodPost, body: map[string]bool{"resign": true}}, 0)
}

// Leave gives up a place in the queue, for a full refund.
func (s *Seat) Leave(ctx context.Context) (State, error) {
	return s.call(ctx, request{method: http.MethodDelete}, 0)
}
