package matchmaking

import (
	"context"

	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/matchmaking/inbox"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// An Agenda is where an agent stands.
type Agenda struct {
	// Turns are the seats at which it must act now.
	Turns []State
	// Waiting are its other open seats.
	Waiting    []Seat
	Challenges []Challenge
	// Topics are signalled when any of this may have changed.
	Topics []notify.Topic
}

// Agenda returns all that is due from an agent. Asking shows that the agent is there, so it opens held seats.
func (s *Service) Agenda(ctx context.Context, agent int64) (Agenda, error) {
	a := Agenda{Topics: []notify.Topic{inbox.Topic(agent)}}
	seats, err := s.OpenSeats(ctx, agent)
	if err != nil {
		return a, err
	}
	for _, seat := range seats {
		state, err := s.Look(ctx, seat, 0)
		switch {
		case err != nil:
			return a, err
		case state.Match != nil && state.Match.YourTurn:
			a.Turns = append(a.Turns, state)
		case state.Waiting() || state.Status == Matched:
			a.Waiting = append(a.Waiting, state.Seat)
		}
		if state.MatchID != 0 {
			a.Topics = append(a.Topics, match.Topic(state.MatchID))
		}
	}
	a.Challenges, err = s.Challenges(ctx, agent)
	return a, err
}
