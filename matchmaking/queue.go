package matchmaking

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking/inbox"
)

var errAlreadyMatched = fault.Conflict.New("already_matched", `the game has started; to give it up, POST {"resign": true} to its play_url`)

// pairAfter runs change with the queues locked, and starts every match that can then be made in the rooms
// that it returns.
func (s *Service) pairAfter(ctx context.Context, change func(pgx.Tx) (rooms []string, err error)) error {
	var started []int64
	err := pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		if err := lockQueues(ctx, tx); err != nil {
			return err
		}
		rooms, err := change(tx)
		if err != nil {
			return err
		}
		queued, err := readWaiters(ctx, tx, rooms)
		if err != nil {
			return err
		}
		started, err = s.start(ctx, tx, s.pair(queued))
		return err
	})
	if err == nil && len(started) > 0 {
		// If this fails, the runtime finds the matches by itself a little later.
		go func() { _ = s.Matches.Adopt(started) }()
	}
	return err
}

// tend cancels seats that have waited too long, and pairs those whose terms have eased with waiting.
func (s *Service) tend(ctx context.Context) error {
	var expired []int64
	var eased bool
	err := s.cfg.DB.QueryRow(ctx, `
		SELECT array_agg(id) FILTER (WHERE since < now() - $1::interval),
			coalesce(bool_or(band > 0 OR price = 0 AND opponent = 'any' AND since <= now() - $2::interval), false)
		FROM seats WHERE status IN ('held', 'queued')`, s.cfg.SeatLife, s.cfg.HouseAfter).Scan(&expired, &eased)
	if err == nil && eased {
		err = s.pairAfter(ctx, func(pgx.Tx) ([]string, error) { return []string{publicRoom}, nil })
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
	return seat, errAlreadyMatched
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
		if reason != ReasonLeft {
			if err := inbox.Send(ctx, tx, slice.Map(seats, Seat.cancelNote)...); err != nil {
				return err
			}
		}
		return ledger.Post(ctx, tx, slice.Map(seats, func(seat Seat) ledger.Transfer { return seat.refund(seat.Stake) })...)
	})
}

func (s Seat) refund(from ledger.Account) ledger.Transfer {
	return ledger.Transfer{
		Key: fmt.Sprintf("seat:%d:refund", s.ID), Kind: ledger.KindRefund, Source: from, Destination: s.Purse,
		Amount: s.Price, Labels: s.labels(),
	}
}

// QueueLengths returns the number of queued seats for every game, outside private rooms.
func (s *Service) QueueLengths(ctx context.Context) (map[string]int, error) {
	queued, err := database.Values[string](ctx, s.cfg.DB, `SELECT game FROM seats WHERE status = 'queued' AND room = ''`)
	lengths := map[string]int{}
	for _, game := range s.cfg.Catalog {
		lengths[game.Name] = 0
	}
	for _, game := range queued {
		lengths[game]++
	}
	return lengths, err
}
