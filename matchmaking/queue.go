package matchmaking

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking/agents"
)

// A waiter is a queued seat.
type waiter struct {
	Seat
	Kind agents.Kind
	// Patient is false once it has waited long enough to get the house.
	Patient bool
}

// pairAfter runs change with the queues locked, and starts every match that can then be made.
func (s *Service) pairAfter(ctx context.Context, change func(pgx.Tx) error) error {
	var started []int64
	err := pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		if err := lockQueues(ctx, tx); err != nil {
			return err
		}
		if err := change(tx); err != nil {
			return err
		}
		queued, err := database.All[waiter](ctx, tx, `
			SELECT `+seatColumns+`, (SELECT kind FROM agents WHERE agents.id = agent_id), since > now() - $1::interval
			FROM seats WHERE status = 'queued' ORDER BY since, id FOR UPDATE`, s.cfg.HouseAfter)
		if err != nil {
			return err
		}
		started, err = s.start(ctx, tx, pair(queued, s.cfg.Catalog))
		return err
	})
	if err == nil && len(started) > 0 {
		// If this fails, the runtime finds the matches by itself a little later.
		go func() { _ = s.Matches.Adopt(started) }()
	}
	return err
}

// pair groups waiters, given first come first, into matches. A group of one plays alone or against the house.
func pair(queued []waiter, catalog games.Catalog) [][]waiter {
	var groups [][]waiter
	var unpaired []waiter
	for _, w := range queued {
		game := catalog.Latest(w.Game)
		if game == nil { // left to a gateway that has the game
			continue
		}
		if game.Seats == 1 || w.Opponent == HouseOpponent {
			groups = append(groups, []waiter{w})
		} else if i := slices.IndexFunc(unpaired, w.suits); i >= 0 {
			groups = append(groups, []waiter{unpaired[i], w})
			unpaired = slices.Delete(unpaired, i, i+1)
		} else {
			unpaired = append(unpaired, w)
		}
	}
	for _, w := range unpaired {
		if w.Opponent == AnyOpponent && w.Price.IsZero() && !w.Patient {
			groups = append(groups, []waiter{w})
		}
	}
	return groups
}

// suits reports whether two waiters may meet. Their terms differ only across a change of prices.
func (w waiter) suits(other waiter) bool {
	return w.Game == other.Game && w.Clock == other.Clock && w.AgentID != other.AgentID &&
		(w.Price.IsZero() && other.Price.IsZero() || w.Wallet != other.Wallet && w.Price.Equal(other.Price) && w.Rake.Equal(other.Rake))
}

// tend cancels seats that have waited too long, and gives the house to those that have waited long enough.
func (s *Service) tend(ctx context.Context) error {
	var expired []int64
	var impatient bool
	err := s.cfg.DB.QueryRow(ctx, `
		SELECT array_agg(id) FILTER (WHERE since < now() - $1::interval),
			coalesce(bool_or(price = 0 AND opponent = 'any' AND since <= now() - $2::interval), false)
		FROM seats WHERE status IN ('held', 'queued')`, s.cfg.SeatLife, s.cfg.HouseAfter).Scan(&expired, &impatient)
	if err == nil && impatient {
		err = s.pairAfter(ctx, func(pgx.Tx) error { return nil })
	}
	if err == nil && len(expired) > 0 {
		err = s.cancel(ctx, expired, ReasonExpired)
	}
	return err
}

// Leave takes a seat out of its queue. It is safe to repeat.
func (s *Service) Leave(ctx context.Context, id int64) (Seat, error) {
	if err := s.cancel(ctx, []int64{id}, ReasonLeft); err != nil {
		return Seat{}, err
	}
	seat, err := s.Seat(id)
	switch {
	case err != nil || seat.Status == Cancelled:
		return seat, err
	case seat.Waiting():
		return seat, fault.Conflict.New("still_paying", "the payment's outcome is not known yet; leave once it is, or let the seat expire")
	}
	return seat, fault.Conflict.New("already_matched", `the game has started; to give it up, POST {"resign": true}`)
}

// cancel refunds those of the seats that are paid for and not yet matched.
func (s *Service) cancel(ctx context.Context, ids []int64, reason string) error {
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		if err := lockQueues(ctx, tx); err != nil {
			return err
		}
		seats, err := database.All[Seat](ctx, tx, `
			UPDATE seats SET status = 'cancelled', reason = $2, refund = price
			WHERE id = ANY ($1) AND status IN ('held', 'queued') RETURNING `+seatColumns, ids, reason)
		if err != nil {
			return err
		}
		if err := announce(ctx, tx, seats); err != nil {
			return err
		}
		return ledger.Post(ctx, tx, database.Column(seats, func(seat Seat) ledger.Transfer { return seat.refund(seat.Stake) })...)
	})
}

func (s Seat) refund(from ledger.Account) ledger.Transfer {
	return ledger.Transfer{
		Key: fmt.Sprintf("seat:%d:refund", s.ID), Kind: ledger.KindRefund, Source: from, Destination: ledger.Owed(s.Wallet),
		Amount: s.Price, Labels: s.labels(),
	}
}

// QueueLengths returns the number of queued seats for every game.
func (s *Service) QueueLengths(ctx context.Context) (map[string]int, error) {
	queued, err := database.Values[string](ctx, s.cfg.DB, `SELECT game FROM seats WHERE status = 'queued'`)
	lengths := map[string]int{}
	for _, game := range s.cfg.Catalog {
		lengths[game.Name] = 0
	}
	for _, game := range queued {
		lengths[game]++
	}
	return lengths, err
}
