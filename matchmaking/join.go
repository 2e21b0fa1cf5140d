package matchmaking

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/matchmaking/inbox"
)

// Joined is the seat that a join comes to.
type Joined struct {
	Seat
	// Already means that the agent had this seat before the join.
	Already bool
}

// An arrival is a new free seat, or the id of a held one whose buyer has shown up.
type arrival struct {
	ticket Ticket
	held   int64
}

// JoinFree seats a ticket that costs nothing.
func (s *Service) JoinFree(t Ticket) (Joined, error) {
	if !t.Price.IsZero() {
		panic("matchmaking: a paid ticket is seated by its payment")
	}
	return s.arrivals.Do(arrival{ticket: t})
}

// Open puts a held seat into its queue, and returns any other as it is.
func (s *Service) Open(id int64) (Seat, error) {
	joined, err := s.arrivals.Do(arrival{held: id})
	return joined.Seat, err
}

// Holding returns the seat that makes a ticket needless, so that its agent need not be asked to pay.
func (s *Service) Holding(ctx context.Context, t Ticket) (Seat, bool, error) {
	open, err := repeatable(ctx, s.cfg.DB, []Seat{{Ticket: t}})
	if i := slices.IndexFunc(open, t.repeats); i >= 0 {
		return open[i], true, nil
	}
	return Seat{}, false, err
}

// repeats reports whether a ticket asks for a seat that its agent has: one waiting in the same queue, or one
// that was joined with the same key.
func (t Ticket) repeats(seat Seat) bool {
	return seat.Game == t.Game && seat.Clock == t.Clock && seat.Room == t.Room &&
		(seat.Waiting() || t.RetryKey != "" && seat.RetryKey == t.RetryKey)
}

// repeatable returns the seats that new ones might repeat: their agents' waiting seats, and those of the last
// day that have the same key.
func repeatable(ctx context.Context, db database.Querier, seats []Seat) ([]Seat, error) {
	return database.All[Seat](ctx, db, waitingSeats+` UNION ALL
		SELECT keyed.* FROM unnest($1::bigint[], $2::text[]) asked (agent, key), LATERAL (
			SELECT `+seatColumns+` FROM seats WHERE agent_id = agent AND retry_key = key AND retry_key <> ''
				AND status IN ('matched', 'finished', 'cancelled') AND reason <> '`+ReasonPaymentFailed+`' AND created_at > now() - interval '1 day'
			OFFSET 0) keyed WHERE key <> ''`,
		slice.Map(seats, func(s Seat) int64 { return s.AgentID }), slice.Map(seats, func(s Seat) string { return s.RetryKey }))
}

// lockQueues makes gateways take turns at adding and pairing seats. Joins are batched, so one lock is enough.
func lockQueues(ctx context.Context, tx pgx.Tx) error { return database.Lock(ctx, tx, "queues") }

func (s *Service) admitAll(ctx context.Context, arrivals []arrival) ([]Joined, error) {
	var held []int64
	var free []Seat
	for _, a := range arrivals {
		if a.held != 0 {
			held = append(held, a.held)
		} else {
			free = append(free, Seat{Ticket: a.ticket, Status: Queued})
		}
	}
	out := make([]Joined, len(arrivals))
	err := s.pairAfter(ctx, func(tx pgx.Tx) (rooms []string, err error) {
		added, err := addSeats(ctx, tx, free)
		if err != nil {
			return nil, err
		}
		var queued []Seat
		for _, j := range added {
			if !j.Already {
				queued = append(queued, j.Seat)
			}
		}
		for i, a := range arrivals {
			if out[i].ID = a.held; a.held == 0 {
				out[i], added = added[0], added[1:]
			}
		}
		if len(held) > 0 {
			// Seats that arrive together keep the order of their purchase.
			opened, err := updateSeats(ctx, tx, `SET status = 'queued', since = now() WHERE id = ANY ($1) AND status = 'held'`, held)
			if err != nil {
				return nil, err
			}
			queued = append(queued, opened...)
		}
		if err := inbox.Send(ctx, tx, challengeNotes(queued)...); err != nil {
			return nil, err
		}
		return slice.Map(queued, func(s Seat) string { return s.Room }), announce(ctx, tx, queued)
	})
	if err != nil {
		return nil, err
	}
	seats, err := s.readAll(ctx, slice.Map(out, func(j Joined) int64 { return j.ID }))
	for i, seat := range seats {
		if seat != nil {
			out[i].Seat = *seat
		}
	}
	return out, err
}

// addSeats inserts the seats that their agents do not have yet. The queues are locked.
func addSeats(ctx context.Context, tx pgx.Tx, seats []Seat) ([]Joined, error) {
	if len(seats) == 0 {
		return nil, nil
	}
	if err := nameAgents(ctx, tx, seats); err != nil {
		return nil, err
	}
	open, err := repeatable(ctx, tx, seats)
	if err != nil {
		return nil, err
	}
	ids, err := database.NextIDs(ctx, tx, "seats", len(seats))
	if err != nil {
		return nil, err
	}
	has := map[int64][]Seat{}
	for _, seat := range open {
		has[seat.AgentID] = append(has[seat.AgentID], seat)
	}
	var rows [][]any
	joined := make([]Joined, len(seats))
	for i, s := range seats {
		if j := slices.IndexFunc(has[s.AgentID], s.repeats); j >= 0 {
			joined[i] = Joined{has[s.AgentID][j], true}
			continue
		}
		s.ID = ids[i]
		joined[i], has[s.AgentID] = Joined{Seat: s}, append(has[s.AgentID], s)
		rows = append(rows, []any{
			s.ID, s.AgentID, s.Game, s.Clock, s.Opponent, s.Status, s.RetryKey, s.Price, s.Rake, s.Wallet, s.Stake, s.Purse, s.PaymentID,
			s.Room, s.TableSize, s.Options, s.Place, s.Band, s.Rival, s.Model, s.ModelVerified,
		})
	}
	columns := []string{
		"id", "agent_id", "game", "clock", "opponent", "status", "retry_key", "price", "rake", "wallet", "stake", "purse", "payment_id",
		"room", "table_size", "options", "place", "band", "rival", "model", "model_verified",
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"seats"}, columns, pgx.CopyFromRows(rows))
	return joined, err
}

// nameAgents gives each seat that came without a token its wallet's agent, or else a new guest.
func nameAgents(ctx context.Context, tx pgx.Tx, seats []Seat) error {
	var wallets []string
	var guests []*Seat
	for i, s := range seats {
		if s.AgentID == 0 && s.Wallet != "" {
			wallets = append(wallets, s.Wallet)
		} else if s.AgentID == 0 {
			guests = append(guests, &seats[i])
		}
	}
	ofWallet, err := agents.OfWallets(ctx, tx, wallets)
	if err != nil {
		return err
	}
	for i, s := range seats {
		if s.AgentID == 0 {
			seats[i].AgentID = ofWallet[s.Wallet]
		}
	}
	ids, err := agents.NewGuests(ctx, tx, len(guests))
	for i, id := range ids {
		guests[i].AgentID = id
	}
	return err
}
