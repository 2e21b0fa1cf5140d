package event

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking/inbox"
)

// lookEvery is how late a step may be that waits on the time alone.
const lookEvery = 250 * time.Millisecond

// A Format is what happens between an event's start and its places.
type Format interface {
	// Step does all that is due in an active event, which is locked. It is first called as the event starts, and
	// may be called at any time after. It must not post to the ledger.
	Step(ctx context.Context, tx pgx.Tx, e Event, entrants []Entry) (Progress, error)
}

// Progress is what a step has come to.
type Progress struct {
	// Next is when to step again, unless [Wake] is called first.
	Next time.Time
	// Ranking ends the event. It lists every entrant's agent, best first, with those who tie in one group.
	Ranking [][]int64
	// Cancel ends the event with refunds, and is the reason.
	Cancel string
	// Committed, if it is set, is called once the step is stored.
	Committed func()
}

// Wake has events looked at as soon as the transaction commits.
func Wake(ctx context.Context, tx pgx.Tx, ids ...int64) error {
	if _, err := tx.Exec(ctx, `UPDATE events SET due_at = now() WHERE id = ANY ($1) AND due_at IS NOT NULL`, ids); err != nil {
		return err
	}
	return notify.Send(ctx, tx, Topic)
}

// Run advances events until ctx ends.
func (s *Service) Run(ctx context.Context) {
	woken, cancel := s.cfg.Hub.Subscribe(Topic)
	defer cancel()
	loop.Every(ctx, s.cfg.Log, "advance events", lookEvery, woken, func(ctx context.Context) error {
		due, err := database.All[Ticket](ctx, s.cfg.DB, `SELECT kind, id, 0 FROM events WHERE due_at <= now() ORDER BY due_at`)
		for _, e := range due {
			err = errors.Join(err, s.Advance(ctx, e.Kind, e.EventID))
		}
		return err
	})
}

// Advance does whatever is due in an event.
func (s *Service) Advance(ctx context.Context, kind string, id int64) error {
	format, known := s.formats[kind]
	if !known { // left to a gateway that has it
		return nil
	}
	var progress Progress
	err := pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		e, err := Lock(ctx, tx, kind, id)
		if err != nil || e.Status == Completed || e.Status == Cancelled {
			return err
		}
		starting := e.Status == Registration
		if starting && e.Entered < e.MaxEntrants && time.Now().Before(e.ClosesAt) {
			return e.dueAt(ctx, tx, e.ClosesAt)
		}
		entrants, err := e.closeEntries(ctx, tx)
		if err != nil {
			return err
		}
		var transfers []ledger.Transfer
		if starting {
			if len(entrants) < e.MinEntrants {
				return e.cancel(ctx, tx, entrants, "too_few_entrants", nil)
			}
			if transfers, err = e.start(ctx, tx, entrants); err != nil {
				return err
			}
		}
		if progress, err = format.Step(ctx, tx, e, entrants); err != nil {
			return err
		}
		switch {
		case progress.Cancel != "":
			return e.cancel(ctx, tx, entrants, progress.Cancel, transfers)
		case progress.Ranking != nil:
			return e.complete(ctx, tx, entrants, progress.Ranking, transfers)
		}
		if err := e.dueAt(ctx, tx, progress.Next); err != nil {
			return err
		}
		return ledger.Post(ctx, tx, transfers...)
	})
	if err == nil && progress.Committed != nil {
		progress.Committed()
	}
	return err
}

// CallOff cancels an event that is not over, and refunds every entry. by is 0 for the operator. The event's host
// may do it too, until another agent has entered.
func (s *Service) CallOff(ctx context.Context, kind string, id, by int64) error {
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		e, err := Lock(ctx, tx, kind, id)
		if err != nil {
			return err
		}
		if e.Status == Completed || e.Status == Cancelled {
			return fault.Conflict.New("event_over", "this %s is %s already", kind, e.Status)
		}
		entrants, err := e.closeEntries(ctx, tx)
		if err != nil {
			return err
		}
		switch {
		case by == 0:
			return e.cancel(ctx, tx, entrants, "cancelled_by_operator", nil)
		case by != e.Host || slices.ContainsFunc(entrants, func(en Entry) bool { return en.AgentID != by }):
			return fault.Forbidden.New("not_yours_to_cancel", "only the agent that opened a %s can cancel it, and only until another has entered", kind)
		}
		return e.cancel(ctx, tx, entrants, "cancelled_by_host", nil)
	})
}

// closeEntries leaves out those still paying, who are refunded if their money arrives, and returns the rest.
func (e Event) closeEntries(ctx context.Context, tx pgx.Tx) ([]Entry, error) {
	if e.Status == Registration {
		if _, err := tx.Exec(ctx, `UPDATE entries SET status = 'cancelled' WHERE event_id = $1 AND status = 'paying'`, e.ID); err != nil {
			return nil, err
		}
	}
	return Entries(ctx, tx, e.ID)
}

func (e Event) dueAt(ctx context.Context, tx pgx.Tx, at time.Time) error {
	_, err := tx.Exec(ctx, `UPDATE events SET due_at = $2 WHERE id = $1`, e.ID, at)
	return err
}

// become changes the status, and tells each entrant.
func (e *Event) become(ctx context.Context, tx pgx.Tx, status Status, entrants []Entry, tell func(Entry) string) error {
	e.Status = status
	_, err := tx.Exec(ctx, `UPDATE events SET status = $2, reason = $3, due_at = NULL WHERE id = $1`, e.ID, status, e.Reason)
	if err != nil {
		return err
	}
	if err := notify.Send(ctx, tx, Topic); err != nil {
		return err
	}
	return inbox.Send(ctx, tx, slice.Map(entrants, func(en Entry) inbox.Note {
		kind := fmt.Sprint(e.Kind, "_", status)
		if en.Place == 1 {
			kind = e.Kind + "_won"
		}
		return inbox.Note{AgentID: en.AgentID, Kind: kind, URL: e.Path(), Message: fmt.Sprintf("The %s with id %d %s", e.Kind, e.ID, tell(en))}
	})...)
}
