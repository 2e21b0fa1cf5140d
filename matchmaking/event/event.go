// Package event is what tournaments and contests have in common: agents enter, for free or for a fee, the event
// starts or is refunded, and its pot is split by place.
//
//	registration -> active -> completed
//
// Until it is completed an event can be cancelled. Every change goes by status and time under a lock, so running
// it twice, or on several gateways at once, changes nothing.
package event

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking/agents"
)

// A Status is a stage in an event's life.
type Status string

// The stages.
const (
	Registration Status = "registration"
	Active       Status = "active"
	Completed    Status = "completed"
	Cancelled    Status = "cancelled"
)

// Topic is signalled when any event opens, gains or loses an entrant, or changes its status.
const Topic notify.Topic = "events"

// Terms are fixed when an event is created.
type Terms struct {
	// Kind names the event's [Format], and is what the books file its money under.
	Kind  string
	Name  string
	Price decimal.Decimal
	// Rake is the operator's share of the pot. [Service.Create] sets it.
	Rake decimal.Decimal
	// Split is each place's percentage of the rest.
	Split                    []int
	MinEntrants, MaxEntrants int
	// Invited is empty if anyone may enter.
	Invited []int64
	// ClosesAt is when the event starts or is cancelled, unless it has filled by then.
	ClosesAt time.Time
	// Host is the agent that opened it, or 0 for the operator.
	Host int64
}

// An Event is one tournament or contest.
type Event struct {
	ID int64
	Terms
	Status Status
	// Reason says why it was cancelled.
	Reason string
	// Entered counts those who have entered and, if there is a fee, paid.
	Entered   int
	CreatedAt time.Time
}

const eventColumns = `id, kind, name, price, rake, split, min_entrants, max_entrants, invited, closes_at, host, status, reason,
	(SELECT count(*) FROM entries WHERE event_id = events.id AND entries.status = 'entered'), created_at`

// Path is the event's own route.
func (e Event) Path() string { return fmt.Sprintf("/api/%ss/%d", e.Kind, e.ID) }

// Prizes is the part of the pot that the places share, with the entrants that there are now.
func (e Event) Prizes() decimal.Decimal {
	pot := e.Price.Mul(decimal.NewFromInt(int64(e.Entered)))
	return pot.Sub(pot.Mul(e.Rake)).Truncate(ledger.Decimals)
}

// Config is what a Service needs.
type Config struct {
	DB  *pgxpool.Pool
	Hub *notify.Hub
	Log *slog.Logger
	// Rake is the operator's share of new events' pots: 1 where there are no prizes.
	Rake decimal.Decimal
}

// A Service keeps events. It is also the sale.Merchant of entries.
type Service struct {
	cfg     Config
	formats map[string]Format
}

// New returns a Service with no formats.
func New(cfg Config) *Service { return &Service{cfg, map[string]Format{}} }

// Add makes a format run the events of a kind. Call it before [Service.Run].
func (s *Service) Add(kind string, format Format) { s.formats[kind] = format }

// Create opens an event for registration.
func (s *Service) Create(ctx context.Context, tx pgx.Tx, t Terms) (Event, error) {
	var err error
	if t.Name, err = agents.CleanLabel("name", t.Name); err != nil {
		return Event{}, err
	}
	if len(t.Split) == 0 {
		t.Split = usualSplit(t.MinEntrants)
	}
	if problem := t.problem(); problem != "" {
		return Event{}, fault.Invalid.New("invalid_"+t.Kind, "%s", problem)
	}
	e, err := database.One[Event](ctx, tx, `
		INSERT INTO events (kind, name, price, rake, split, min_entrants, max_entrants, invited, closes_at, due_at, host)
		VALUES ($1, $2, $3, $4, $5, $6, $7, coalesce($8::bigint[], '{}'), $9, $9, $10) RETURNING `+eventColumns,
		t.Kind, t.Name, t.Price, s.cfg.Rake, t.Split, t.MinEntrants, t.MaxEntrants, t.Invited, t.ClosesAt, t.Host)
	if err != nil {
		return e, err
	}
	return e, notify.Send(ctx, tx, Topic)
}

func usualSplit(entrants int) []int {
	switch {
	case entrants >= 8:
		return []int{50, 30, 20}
	case entrants >= 4:
		return []int{70, 30}
	}
	return []int{100}
}

func (t Terms) problem() string {
	total := 0
	for _, percent := range t.Split {
		total += min(max(percent, 0), 101)
	}
	switch {
	case t.Name == "":
		return "it needs a name"
	case t.Price.IsNegative() || !t.Price.Equal(t.Price.Truncate(ledger.Decimals)):
		return "the entry fee must be zero or more, in whole millionths of a USDC"
	case t.MinEntrants < 2 || t.MaxEntrants < t.MinEntrants:
		return "the least number of entrants must be 2 or more, and no more than the most"
	case len(t.Invited) > 0 && len(t.Invited) < t.MinEntrants:
		return "fewer agents are invited than it takes to start"
	case total != 100 || slices.Min(t.Split) < 1 || len(t.Split) > t.MinEntrants:
		return "the split must be percentages above zero that add up to 100, for no more places than the least number of entrants"
	}
	return ""
}

// Get returns an event of a kind.
func Get(ctx context.Context, db database.Querier, kind string, id int64) (Event, error) {
	return get(ctx, db, kind, id, "")
}

// Lock is [Get] that holds off the event's steps until the transaction ends.
func Lock(ctx context.Context, tx pgx.Tx, kind string, id int64) (Event, error) {
	// The count is read afresh, since a statement that waited for a lock sees other tables as they were before.
	if _, err := get(ctx, tx, kind, id, "FOR NO KEY UPDATE"); err != nil {
		return Event{}, err
	}
	return Get(ctx, tx, kind, id)
}

func get(ctx context.Context, db database.Querier, kind string, id int64, lock string) (Event, error) {
	e, err := database.One[Event](ctx, db, `SELECT `+eventColumns+` FROM events WHERE id = $1 AND kind = $2 `+lock, id, kind)
	if errors.Is(err, pgx.ErrNoRows) {
		err = fault.NotFound.New(kind+"_not_found", "there is no %s with this id; GET /api/%[1]ss lists them", kind)
	}
	return e, err
}

// List returns events of a kind, newest first. The empty status is any, and before is an event's id or 0.
func List(ctx context.Context, db database.Querier, kind string, status Status, before int64, limit int) ([]Event, error) {
	return database.All[Event](ctx, db, `
		SELECT `+eventColumns+` FROM events WHERE kind = $1 AND ($2 = '' OR status = $2) AND id < $3 ORDER BY id DESC LIMIT $4`,
		pgx.QueryExecModeExec, kind, string(status), cmp.Or(before, math.MaxInt64), limit)
}
