package matchmaking

import (
	"context"
	"time"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

// A State is all that a seat's holder may know.
type State struct {
	Seat
	// ExpiresAt is when a queued seat gives up waiting.
	ExpiresAt time.Time
	// Match is nil until the seat is matched.
	Match *match.Snapshot
	// Rating is set at the end of a rated match.
	Rating *rating.Change
}

// Look returns a seat's state once it is the seat's turn, the seat's life is over, or wait has passed. The end
// of ctx only cuts the wait short. Looking at a held seat puts it in its queue.
func (s *Service) Look(ctx context.Context, seat Seat, wait time.Duration) (State, error) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	seat, err := s.awaitMatch(ctx, seat)
	if err != nil || seat.MatchID == 0 {
		return s.Unmatched(seat), err
	}
	m, err := s.Matches.Match(seat.MatchID)
	if err != nil {
		return State{}, err
	}
	if err := m.Refresh(); err != nil {
		return State{}, err
	}
	return s.awaitTurn(ctx, seat, m)
}

// Play applies an action and then answers as Look does.
func (s *Service) Play(ctx context.Context, seat Seat, action match.Action, wait time.Duration) (State, error) {
	if seat.Status == Cancelled {
		return State{}, fault.Conflict.New("seat_cancelled", "this seat was cancelled (%s); join again", seat.Reason)
	}
	if seat.MatchID == 0 {
		return State{}, fault.Conflict.New("not_matched", "the game has not started; GET this URL with ?wait=30 to wait for it")
	}
	m, err := s.Matches.Match(seat.MatchID)
	if err != nil {
		return State{}, err
	}
	if err := m.Act(seat.Position, action); err != nil {
		return State{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	return s.awaitTurn(ctx, seat, m)
}

// Unmatched returns the state of a seat that has no match.
func (s *Service) Unmatched(seat Seat) State {
	state := State{Seat: seat}
	if seat.Status == Queued {
		state.ExpiresAt = seat.Since.Add(s.cfg.SeatLife)
	}
	return state
}

func (s *Service) awaitMatch(ctx context.Context, seat Seat) (_ Seat, err error) {
	if !seat.Waiting() {
		return seat, nil
	}
	changed, cancel := s.cfg.Hub.Subscribe(SeatTopic(seat.ID))
	defer cancel()
	for {
		if seat, err = s.Seat(seat.ID); err == nil && seat.Status == Held {
			seat, err = s.Open(seat.ID)
		}
		if err != nil || !seat.Waiting() {
			return seat, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return seat, nil
		}
	}
}

func (s *Service) awaitTurn(ctx context.Context, seat Seat, m *match.Match) (State, error) {
	// A failed wait is only a short one. An action that came before it has been stored, and must be answered so.
	_ = m.AwaitTurn(ctx, seat.Position)
	snapshot := m.Snapshot(seat.Position)
	state := State{Seat: seat, Match: &snapshot}
	if snapshot.Ending == nil {
		return state, nil
	}
	var err error
	if state.Seat, err = s.Seat(seat.ID); err == nil && snapshot.Unrated == "" && !snapshot.Ending.Void() {
		state.Rating, err = s.Ratings.Change(context.WithoutCancel(ctx), seat.AgentID, seat.MatchID)
	}
	return state, err
}
