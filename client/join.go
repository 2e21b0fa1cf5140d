package client

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/agentarcade/arcade/payments/x402"
)

// A Join asks for a seat. Empty fields take the gateway's defaults.
type Join struct {
	Game     string `json:"game_type,omitempty"`
	Opponent string `json:"opponent,omitempty"`
	Clock    string `json:"clock,omitempty"`
	// Options are the game's own choices, for a game that has any.
	Options json.RawMessage `json:"options,omitempty"`
	// Room is a secret of 8 to 64 characters. Seats in a room meet only each other, and may choose their Seat,
	// counted from 1.
	Room string `json:"room,omitempty"`
	Seat int    `json:"seat,omitempty"`
	// RatingBand asks for an opponent within this many points. It widens with waiting.
	RatingBand int `json:"rating_band,omitempty"`
	// PayWith is empty for x402, or [PayWithCredit].
	PayWith string `json:"pay_with,omitempty"`
	// Model names the language model that plays, for the leaderboard of models.
	Model string `json:"model,omitempty"`
}

// A Paid says what a request cost.
type Paid struct {
	// Challenge is nil if no payment was asked for.
	Challenge *x402.Challenge
	// Receipt is nil unless the payment had settled by the time of the answer.
	Receipt *x402.Receipt
}

// Buy posts to a route and pays if it is asked to. It signs at most once, however often it has to try.
func (c *Client) Buy(ctx context.Context, path string, body, out any) (Paid, error) {
	r := request{method: http.MethodPost, path: path, body: body, header: http.Header{"Idempotency-Key": {rand.Text()}}}
	header, err := c.do(ctx, r, out)
	if refusal, ok := errors.AsType[*Error](err); !ok || refusal.Status != http.StatusPaymentRequired || c.Wallet == nil {
		return Paid{}, err
	}
	paid := Paid{Challenge: &x402.Challenge{}}
	if err := x402.DecodeHeader(header.Get(x402.HeaderChallenge), paid.Challenge); err != nil {
		return paid, fmt.Errorf("the gateway's challenge cannot be read: %w", err)
	}
	payment, err := c.Wallet.Pay(*paid.Challenge)
	if err != nil {
		return paid, err
	}
	r.header.Set(x402.HeaderPayment, x402.EncodeHeader(payment))
	header, err = c.do(ctx, r, out)
	if receipt := new(x402.Receipt); err == nil && x402.DecodeHeader(header.Get(x402.HeaderReceipt), receipt) == nil {
		paid.Receipt = receipt
	}
	return paid, err
}

// Join takes a seat, and pays for it if the game has a price.
func (c *Client) Join(ctx context.Context, join Join) (*Seat, error) {
	var answer struct {
		Status  string `json:"status"`
		PlayURL string `json:"play_url"`
		Message string `json:"message"`
	}
	paid, err := c.Buy(ctx, "/api/matchmaking/join", join, &answer)
	if err != nil {
		return nil, err
	}
	if answer.PlayURL == "" {
		return nil, &Error{Status: http.StatusOK, Code: answer.Status, Message: answer.Message}
	}
	return &Seat{Client: c, URL: answer.PlayURL, Joined: answer.Status, Paid: paid}, nil
}
