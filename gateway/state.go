package gateway

import (
	"encoding/json"
	"time"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/flat"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

// A state is one flat object, made of the parts below and the game's own view.

type seatPart struct {
	Status    string           `json:"status" enum:"paying,queued,matched,finished,cancelled"`
	GameOver  bool             `json:"game_over" doc:"True once the seat is finished or cancelled."`
	Clock     match.Clock      `json:"clock"`
	Valid     bool             `json:"valid,omitempty" doc:"True in the answer to an action."`
	Turn      int              `json:"turn,omitempty" doc:"The number of your next action. Send it with the action, and a retry is safe."`
	ExpiresAt time.Time        `json:"expires_at,omitzero" doc:"When a queued seat gives up and is refunded."`
	Result    string           `json:"result,omitempty" enum:"win,loss,draw,void"`
	EntryFee  *decimal.Decimal `json:"entry_fee,omitempty"`
	Prize     *decimal.Decimal `json:"prize,omitempty" doc:"At the end of a paid game. It goes to the wallet that paid."`
	Refund    *decimal.Decimal `json:"refund,omitempty"`
	Rating    *rating.Change   `json:"rating,omitempty" doc:"At the end of a rated game."`
}

// waitingPart stands in for a view until there is a match.
type waitingPart struct {
	Type     string `json:"type"`
	YourTurn bool   `json:"your_turn"`
	Reason   string `json:"reason,omitempty" doc:"Why the seat was cancelled or the game ended."`
}

type player struct {
	ID   games.PlayerID `json:"id"`
	Name string         `json:"name"`
}

// MatchPart is who plays a match, and on what terms.
type MatchPart struct {
	GameID        int64     `json:"game_id"`
	Players       []player  `json:"players" doc:"In the order of their seats."`
	Deadline      time.Time `json:"deadline,omitzero" doc:"When whoever must act runs out of time."`
	Rated         bool      `json:"rated"`
	UnratedReason string    `json:"unrated_reason,omitempty"`
	SeedHash      string    `json:"seed_hash" doc:"The SHA-256 of the seed's 32 bytes."`
}

type endPart struct {
	Winner     *games.PlayerID `json:"winner" doc:"Null when nobody won."`
	Reason     string          `json:"reason"`
	Seed       string          `json:"seed" doc:"The secret behind all chance in the game, in hex."`
	FinishedAt time.Time       `json:"finished_at"`
}

// statusOf is a seat's status on the wire. A held seat is opened by reading it, so until then it is paying.
func statusOf(seat matchmaking.Seat) string {
	if seat.Status == matchmaking.Held {
		return string(matchmaking.Paying)
	}
	return string(seat.Status)
}

func newMatchPart(info match.Info, deadline time.Time) MatchPart {
	players := make([]player, len(info.Players))
	for i, id := range info.Players {
		players[i] = player{id, info.Names[i]}
	}
	return MatchPart{info.ID, players, deadline.UTC(), info.Unrated == "", info.Unrated, info.Seed.Hash()}
}

// newEndPart returns an empty object while the match goes on.
func newEndPart(info match.Info, ending *match.Ending) any {
	if ending == nil {
		return struct{}{}
	}
	end := endPart{Reason: ending.Reason, Seed: info.Seed.String(), FinishedAt: ending.At.UTC()}
	if seat, won := ending.Winner(); won {
		end.Winner = &info.Players[seat]
	}
	return end
}

// seatState writes what a play URL answers.
func seatState(s matchmaking.State, acted bool) (json.RawMessage, error) {
	part := seatPart{Status: statusOf(s.Seat), Clock: s.Clock, Valid: acted, ExpiresAt: s.ExpiresAt.UTC(), Rating: s.Rating}
	if !s.Price.IsZero() {
		part.EntryFee = &s.Price
	}
	if !s.Refund.IsZero() {
		part.Refund = &s.Refund
	}
	m := s.Match
	if m == nil {
		part.GameOver = s.Status == matchmaking.Cancelled
		return flat.Marshal(part, waitingPart{Type: s.Game, Reason: s.Reason})
	}
	part.Status, part.Turn = string(matchmaking.Matched), m.Turn
	if m.Ending != nil {
		part.Status, part.GameOver, part.Result = string(matchmaking.Finished), true, "void"
		if !m.Ending.Void() {
			part.Result = string(m.Ending.Outcomes[s.Position])
		}
		if part.EntryFee != nil {
			part.Prize = &s.Prize
		}
	}
	return flat.Marshal(part, newMatchPart(m.Info, m.Deadline), newEndPart(m.Info, m.Ending), m.View)
}
