// Package operator holds the switches that an operator can turn without a restart, and the audit log.
package operator

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
)

// The switches that are not a game's. A game's switch has the game's name.
const (
	Registration = "registration"
	PaidEntry    = "paid_entry"
	Payouts      = "payouts"
)

const (
	topic notify.Topic = "switches"
	// comeBack is the Retry-After of whatever is switched off.
	comeBack = 5 * time.Minute
)

// A Switch is one thing that can be turned off.
type Switch struct {
	Name   string `json:"name"`
	On     bool   `json:"on"`
	Reason string `json:"reason,omitempty" doc:"Why it is off. Only the operator sees this."`
}

// A Desk answers from memory whether a switch is on, and follows the changes made on any gateway.
type Desk struct {
	db    *pgxpool.Pool
	names []string
	// reading keeps an older read from being stored over a newer one.
	reading sync.Mutex
	off     atomic.Pointer[map[string]Switch]
}

// NewDesk returns a desk with a switch for each of the games.
func NewDesk(ctx context.Context, db *pgxpool.Pool, games []string) (*Desk, error) {
	d := &Desk{db: db, names: append([]string{Registration, PaidEntry, Payouts}, games...)}
	return d, d.read(ctx)
}

// Run follows the switches until ctx ends.
func (d *Desk) Run(ctx context.Context, hub *notify.Hub, log *slog.Logger) {
	changed, cancel := hub.Subscribe(topic)
	defer cancel()
	loop.Every(ctx, log, "read the switches", 10*time.Second, changed, d.read)
}

func (d *Desk) read(ctx context.Context) error {
	d.reading.Lock()
	defer d.reading.Unlock()
	off, err := database.All[Switch](ctx, d.db, `
		SELECT name, false, reason FROM switches_off
		UNION ALL SELECT $1, false, payouts_paused FROM deployment WHERE payouts_paused IS NOT NULL`, Payouts)
	if err == nil {
		d.off.Store(new(slice.Index(off, func(s Switch) string { return s.Name })))
	}
	return err
}

// Switches returns every switch as it stands now.
func (d *Desk) Switches(ctx context.Context) ([]Switch, error) {
	err := d.read(ctx)
	off := *d.off.Load()
	return slice.Map(d.names, func(name string) Switch { return cmp.Or(off[name], Switch{Name: name, On: true}) }), err
}

// Turn sets a switch, and audits that in the same transaction.
func (d *Desk) Turn(ctx context.Context, by Actor, s Switch) error {
	s.Name = strings.ReplaceAll(strings.ToLower(s.Name), "-", "_")
	if !slices.Contains(d.names, s.Name) {
		return fault.NotFound.New("unknown_switch", "there is no switch %.40q; choose one of %s", s.Name, strings.Join(d.names, ", "))
	}
	action, reason := "switch_on", ""
	if !s.On {
		action, reason = "switch_off", cmp.Or(database.Text(s.Reason), "switched off by the operator")
	}
	err := pgx.BeginFunc(ctx, d.db, func(tx pgx.Tx) (err error) {
		switch {
		case s.Name == Payouts:
			err = ledger.PausePayouts(ctx, tx, reason)
		case s.On:
			_, err = tx.Exec(ctx, `DELETE FROM switches_off WHERE name = $1`, s.Name)
		default:
			_, err = tx.Exec(ctx, `INSERT INTO switches_off VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET reason = $2`, s.Name, reason)
		}
		if err != nil {
			return err
		}
		if err := record(ctx, tx, Entry{Actor: by, Action: action, Subject: s.Name, Detail: s.Reason}); err != nil {
			return err
		}
		return notify.Send(ctx, tx, topic)
	})
	if err != nil {
		return err
	}
	return d.read(ctx)
}

// Registration returns a fault while no new agents are taken.
func (d *Desk) Registration() error {
	return d.check(Registration, "registration_closed", "registration is closed for now; agents that have a token can still play")
}

// PaidEntry returns a fault while nothing is sold.
func (d *Desk) PaidEntry() error {
	return d.check(PaidEntry, "paid_entry_closed", "paid entry is closed for now, and nothing was charged; free games go on")
}

// Game returns a fault while a game cannot be joined.
func (d *Desk) Game(name string) error {
	return d.check(name, "game_closed", "this game is closed for now, and nothing was charged; /api/pricing shows which are available")
}

func (d *Desk) check(name, code, message string) error {
	if _, off := (*d.off.Load())[name]; off {
		return fault.Unavailable.New(code, "%s", message).After(comeBack)
	}
	return nil
}
