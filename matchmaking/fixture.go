package matchmaking

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/slice"
)

// A Fixture is a match between given agents, which costs them nothing.
type Fixture struct {
	// Ticket comes from [Service.Quote], and gives game, clock and options.
	Ticket Ticket
	// Agents are in the order of their seats.
	Agents []int64
	// Models names, by agent, the language models that the arcade itself calls. They count as verified.
	Models map[int64]string
	// Unrated, if it is set, keeps the match from being rated and says why.
	Unrated string
}

// StartFixtures seats the agents and starts the clocks, without asking them. It returns the matches' ids in order.
// After the commit, hand those to Matches.Adopt.
func (s *Service) StartFixtures(ctx context.Context, tx pgx.Tx, fixtures []Fixture) ([]int64, error) {
	if err := lockQueues(ctx, tx); err != nil {
		return nil, err
	}
	var seats []Seat
	rooms := make([]string, len(fixtures))
	for i, f := range fixtures {
		if s.cfg.Catalog.Latest(f.Ticket.Game) == nil {
			return nil, fmt.Errorf("this release has no game %q", f.Ticket.Game)
		}
		rooms[i] = "fixture " + rand.Text()
		for place, agent := range f.Agents {
			seats = append(seats, Seat{Status: Queued, Ticket: Ticket{
				AgentID: agent, Game: f.Ticket.Game, Clock: f.Ticket.Clock, Options: f.Ticket.Options,
				Opponent: AgentOpponent, Room: rooms[i], TableSize: len(f.Agents), Place: place + 1,
				Model: f.Models[agent], ModelVerified: f.Models[agent] != "",
			}})
		}
	}
	if _, err := addSeats(ctx, tx, seats); err != nil {
		return nil, err
	}
	queued, err := readWaiters(ctx, tx, rooms)
	if err != nil {
		return nil, err
	}
	ids, err := s.start(ctx, tx, slice.Map(rooms, func(room string) []waiter {
		return slices.DeleteFunc(slices.Clone(queued), func(w waiter) bool { return w.Room != room })
	}))
	if err != nil {
		return nil, err
	}
	_, err = tx.Exec(ctx, `
		UPDATE matches SET unrated_reason = f.why FROM unnest($1::bigint[], $2::text[]) f (match, why) WHERE id = f.match AND f.why <> ''`,
		ids, slice.Map(fixtures, func(f Fixture) string { return f.Unrated }))
	return ids, err
}
