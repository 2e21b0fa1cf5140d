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
	Deadline      time.Time       `json:"deadline"`
	Text          string          `json:"text"`
	ExampleAction json.RawMessage `json:"example_action"`
	LegalMoves    []string        `json:"legal_moves"`
	Result        string          `json:"result"`
	Reason        string          `json:"reason"`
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
	_, err := s.Client.do(ctx, r, &state)
	return state, err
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
