package event

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/ledger"
)

// The stages of an entry.
const (
	Paying  = "paying"
	Entered = "entered"
)

// An Entry is one agent's place in an event.
type Entry struct {
	ID, EventID, AgentID int64
	AgentName            string
	Status               string
	Wallet               string
	Stake, Purse         ledger.Account
	PaymentID            int64
	// Place and Prize are set once the event is completed.
	Place int
	Prize decimal.Decimal
}

const entryColumns = `id, event_id, agent_id, (SELECT name FROM agents WHERE agents.id = agent_id), status, wallet, stake, purse, payment_id, place, prize`

// Entries returns those that are not cancelled, by place and then in the order in which they came.
func Entries(ctx context.Context, db database.Querier, eventID int64) ([]Entry, error) {
	return database.All[Entry](ctx, db, `SELECT `+entryColumns+` FROM entries WHERE event_id = $1 AND status <> 'cancelled' ORDER BY place, id`, eventID)
}

// A Ticket asks for an agent's entry. It is the merchant's item.
type Ticket struct {
	Kind             string
	EventID, AgentID int64
}

// Quote checks all that could refuse an entry before money moves. has is the entry that the agent has already.
func (s *Service) Quote(ctx context.Context, t Ticket) (e Event, has *Entry, err error) {
	if e, err = Get(ctx, s.cfg.DB, t.Kind, t.EventID); err == nil {
		has, err = e.admit(ctx, s.cfg.DB, t.AgentID, "")
	}
	return e, has, err
}

func (e Event) admit(ctx context.Context, db database.Querier, agent int64, wallet string) (has *Entry, err error) {
	entries, err := Entries(ctx, db, e.ID)
	if i := slices.IndexFunc(entries, func(en Entry) bool { return en.AgentID == agent }); i >= 0 {
		return &entries[i], nil
	}
	switch {
	case err != nil:
		return nil, err
	case e.Status != Registration || !time.Now().Before(e.ClosesAt):
		return nil, fault.Conflict.New("registration_over", "this %s takes no more entries", e.Kind)
	case len(e.Invited) > 0 && !slices.Contains(e.Invited, agent):
		return nil, fault.Forbidden.New("not_invited", "this %s is for invited agents", e.Kind)
	case len(entries) >= e.MaxEntrants:
		return nil, fault.Conflict.New("event_full", "this %s is full", e.Kind)
	case wallet != "" && slices.ContainsFunc(entries, func(en Entry) bool { return en.Wallet == wallet }):
		return nil, ErrSameWallet
	}
	return nil, nil
}

// ErrSameWallet is the one refusal that [Service.Quote] cannot foresee, since it does not know who will pay.
var ErrSameWallet = fault.Conflict.New("wallet_entered", "this wallet has paid for another entrant, and cannot meet itself; nothing was charged")

// add stores an entry unless the agent has one, which it then returns.
func add(ctx context.Context, tx pgx.Tx, t Ticket, entry Entry) (id int64, had bool, err error) {
	e, err := Lock(ctx, tx, t.Kind, t.EventID)
	if err != nil {
		return 0, false, err
	}
	if has, err := e.admit(ctx, tx, t.AgentID, entry.Wallet); err != nil {
		return 0, false, err
	} else if has != nil {
		return has.ID, true, nil
	}
	err = tx.QueryRow(ctx, `
		INSERT INTO entries (event_id, agent_id, status, wallet, stake, purse, payment_id) VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id`,
		e.ID, t.AgentID, entry.Status, entry.Wallet, entry.Stake, entry.Purse, entry.PaymentID).Scan(&id)
	return id, false, err
}

// EnterFree enters an agent in an event that has no fee.
func (s *Service) EnterFree(ctx context.Context, t Ticket) error {
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		if _, _, err := add(ctx, tx, t, Entry{Status: Entered}); err != nil {
			return err
		}
		return Wake(ctx, tx, t.EventID)
	})
}

// Leave takes back an entry before the event starts, with a full refund. It is safe to repeat.
func (s *Service) Leave(ctx context.Context, t Ticket) error {
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		e, err := Lock(ctx, tx, t.Kind, t.EventID)
		if err != nil {
			return err
		}
		has, err := e.admit(ctx, tx, t.AgentID, "")
		switch {
		case has == nil && fault.Code(err) != "" || e.Status == Cancelled:
			return nil
		case has == nil:
			return err
		case e.Status != Registration:
			return fault.Conflict.New("already_started", "the %s has started, and entries are no longer refunded", e.Kind)
		case has.Status == Paying:
			return fault.Conflict.New("still_paying", "the payment's outcome is not known yet; leave once it is")
		}
		if _, err := tx.Exec(ctx, `UPDATE entries SET status = 'cancelled' WHERE id = $1`, has.ID); err != nil {
			return err
		}
		if err := Wake(ctx, tx, e.ID); err != nil {
			return err
		}
		return ledger.Post(ctx, tx, e.transfer(*has, ledger.KindRefund, has.Stake, has.Purse, e.Price))
	})
}

// LeaveAll is [Service.Leave] for every event that an agent has entered and that has not started.
func (s *Service) LeaveAll(ctx context.Context, agent int64) error {
	tickets, err := database.All[Ticket](ctx, s.cfg.DB, `
		SELECT kind, event_id, agent_id FROM entries JOIN events ON events.id = event_id
		WHERE agent_id = $1 AND entries.status = 'entered' AND events.status = 'registration'`, agent)
	for _, t := range tickets {
		if left := s.Leave(ctx, t); fault.Code(left) == "" { // one that has just started goes on
			err = errors.Join(err, left)
		}
	}
	return err
}

func (e Event) transfer(entry Entry, kind ledger.Kind, from, to ledger.Account, amount decimal.Decimal) ledger.Transfer {
	return ledger.Transfer{
		Key: fmt.Sprintf("entry:%d:%s", entry.ID, kind), Kind: kind, Source: from, Destination: to, Amount: amount,
		Labels: ledger.Labels{Wallet: entry.Wallet, Game: e.Kind, PaymentID: entry.PaymentID, Memo: fmt.Sprint(e.Kind, " ", e.ID)},
	}
}
