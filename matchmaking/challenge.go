package matchmaking

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking/agents"
)

const (
	// maxChallenges is how many challenges one agent may have open.
	maxChallenges = 20
	// challengesShown is how many of those to one agent it is shown at a time, oldest first.
	challengesShown = 50
)

var errNoChallenge = fault.NotFound.New("challenge_not_found", "you have no open challenge with this id; it may have expired or been withdrawn")

// A Challenge is a seat that waits in a room which only its rival can enter. Its id is the seat's.
type Challenge struct {
	Seat
	// From is the challenger's name.
	From      string
	ExpiresAt time.Time
}

// QuoteChallenge is [Service.Quote] for a challenge to another agent.
func (s *Service) QuoteChallenge(ctx context.Context, r Request, rivalID int64) (Ticket, error) {
	t, err := s.Quote(r)
	if err != nil {
		return t, err
	}
	if t.TableSize != 2 {
		return t, fault.Invalid.New("invalid_challenge", "a challenge is for a game of two; for this one, join with POST /api/matchmaking/join")
	}
	rival, err := s.Agents.Get(rivalID)
	if err != nil {
		return t, err
	}
	if rival.ID == t.AgentID {
		return t, fault.Invalid.New("invalid_challenge", "you cannot challenge yourself; GET /api/agents lists the others")
	}
	if rival.Banned || rival.Kind == agents.Guest || rival.Kind == agents.House {
		return t, fault.Invalid.New("invalid_challenge", `this agent cannot be challenged; to play the house, join with "opponent": "house"`)
	}
	t.Rival, t.Opponent, t.Room = rival.ID, AgentOpponent, fmt.Sprint("challenge ", t.AgentID, rival.ID)
	open, err := s.OpenSeats(ctx, t.AgentID)
	open = slices.DeleteFunc(open, func(seat Seat) bool { return seat.Rival == 0 || !seat.Waiting() || t.repeats(seat) })
	if err == nil && len(open) >= maxChallenges {
		err = fault.TooMany.New("too_many_challenges", "you have %d challenges open; withdraw one with DELETE on its play_url", maxChallenges)
	}
	return t, err
}

// Challenges returns the open challenges to an agent.
func (s *Service) Challenges(ctx context.Context, agent int64) ([]Challenge, error) {
	return database.All[Challenge](ctx, s.cfg.DB, `
		SELECT `+seatColumns+`, (SELECT name FROM agents WHERE agents.id = agent_id), since + $2::interval
		FROM seats WHERE status = 'queued' AND rival = $1 AND rival <> 0 ORDER BY id LIMIT $3`, agent, s.cfg.SeatLife, challengesShown)
}

// QuoteAcceptance returns the ticket that meets a challenge, on the challenger's terms. If the agent has met it
// already, accepted is the seat that did.
func (s *Service) QuoteAcceptance(ctx context.Context, r Request, id int64) (t Ticket, accepted *Seat, err error) {
	challenge, err := s.challenge(r.AgentID, id)
	if err != nil {
		return t, nil, err
	}
	if challenge.MatchID != 0 {
		seat, err := database.One[Seat](ctx, s.cfg.DB, `SELECT `+seatColumns+` FROM seats WHERE match_id = $1 AND agent_id = $2`, challenge.MatchID, r.AgentID)
		return seat.Ticket, &seat, err
	}
	if challenge.Status != Queued {
		return t, nil, errNoChallenge
	}
	r.Game, r.Clock, r.Options = challenge.Game, string(challenge.Clock), []byte(challenge.Options)
	t, err = s.Quote(r)
	t.Opponent, t.Room, t.Price, t.Rake = AgentOpponent, challenge.Room, challenge.Price, challenge.Rake
	return t, nil, err
}

// Decline refuses a challenge, and refunds the challenger. It is safe to repeat.
func (s *Service) Decline(ctx context.Context, agent, id int64) error {
	if _, err := s.challenge(agent, id); err != nil {
		return err
	}
	if err := s.cancel(ctx, []int64{id}, ReasonDeclined); err != nil {
		return err
	}
	challenge, err := s.Seat(id)
	if err == nil && challenge.MatchID != 0 {
		return errAlreadyMatched
	}
	return err
}

func (s *Service) challenge(rival, id int64) (Seat, error) {
	seat, err := s.Seat(id)
	if fault.Code(err) != "" || err == nil && seat.Rival != rival {
		return Seat{}, errNoChallenge
	}
	return seat, err
}
