package match

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
)

// maxRaces bounds how often one action is tried again after other gateways have written first.
const maxRaces = 10

var (
	errRaced = errors.New("another gateway wrote first")
	errBusy  = fault.Unavailable.New("match_busy", "the game changed too fast to apply this; send it again").After(time.Second)
)

// A Match is one match on this gateway.
type Match struct {
	Info
	runtime *Runtime

	// mu is held while an entry is committed, so nobody sees an action that may yet be lost.
	mu      sync.Mutex
	board   *board
	timer   *time.Timer
	judging bool
}

// A Snapshot is a match as one seat sees it.
type Snapshot struct {
	Info
	// View is what games.Render gives.
	View     json.RawMessage
	YourTurn bool
	// Out says that the match goes on, or went on, without the seat.
	Out bool
	// Actions is the length of the log.
	Actions int
	// Turn counts the seat's own actions from 1, and is the number of its next.
	Turn int
	// Deadline is the seat's own if it must act, or else that of whoever must. It is zero if nobody's clock runs.
	Deadline time.Time
	// Ending is nil while the match goes on.
	Ending *Ending
}

// Act applies a seat's action and returns once it is stored. A refusal is a *fault.Error and changes nothing.
func (m *Match) Act(seat games.Seat, a Action) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for range maxRaces {
		repeat, err := m.board.admit(seat, a)
		if repeat {
			return nil
		}
		if err == nil {
			if err = m.append(Entry{Seat: seat, Kind: a.kind, Body: a.body}, a.reasoning); err == nil {
				return nil
			}
		}
		if refusal, ok := errors.AsType[*games.Refusal](err); ok {
			err = fault.Refused.New(refusal.Code, "%s", refusal.Message)
		}
		if fault.Code(err) == "" && !errors.Is(err, errRaced) {
			return err
		}
		// A refusal stands only if it was given on the latest position.
		known := len(m.board.log)
		if err := m.catchUp(); err != nil {
			return err
		}
		if len(m.board.log) == known && !errors.Is(err, errRaced) {
			return err
		}
	}
	return errBusy
}

// Void ends the match with no result.
func (m *Match) Void(reason string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for range maxRaces {
		if err := m.catchUp(); err != nil {
			return err
		}
		if m.board.ending != nil {
			return errGameOver
		}
		if err := m.append(Entry{Seat: games.Spectator, Kind: KindVoid, Body: reason}, ""); !errors.Is(err, errRaced) {
			return err
		}
	}
	return errBusy
}

// append applies an entry and commits it. If the engine fails on it, the match is voided instead and the error
// is errGameOver. The lock is held.
func (m *Match) append(e Entry, reasoning string) error {
	if e.Kind == KindVoid {
		if err := m.checkUnfinished(); err != nil {
			return err
		}
	}
	r, b := m.runtime, m.board
	stored := b.log[:len(b.log):len(b.log)]
	undo := func() {
		m.board = newBoard(b.game, b.Info)
		m.board.replay(stored)
	}
	e.At = time.Now().Truncate(time.Microsecond)
	if err := b.apply(e); err != nil {
		if _, refused := errors.AsType[*games.Refusal](err); refused {
			return err
		}
		undo()
		return errors.Join(m.abandon(ReasonEngineFault, err), errGameOver)
	}

	writer, w := r.appends, write{Info: b.Info, seq: len(b.log), Entry: e, reasoning: reasoning, ending: b.ending}
	if b.ending != nil {
		writer, w.excused = r.closes, slices.ContainsFunc(b.log, func(e Entry) bool { return e.Kind == KindResign && e.Body == excused })
	}
	won, err := writer.Do(w)
	switch {
	case err != nil:
		// The row may have been written all the same, and catching up will tell. A statement that was refused
		// is no outage, or one bad match could keep restarting everyone's clock.
		if !database.Refused(err) {
			r.uptime.steady.Store(false)
		}
		undo()
		m.wakeIn(retryAfter)
		return err
	case !won:
		undo()
		return errRaced
	}
	m.schedule(0)
	return nil
}

// checkUnfinished keeps a gateway whose engine has failed, and so cannot tell that the log has ended, from voiding
// a match that another has closed and paid. It takes the stored ending and returns errRaced. The lock is held.
func (m *Match) checkUnfinished() error {
	h, err := m.runtime.heads.Do(m.ID)
	if err != nil || h == nil || h.ending == nil {
		return err
	}
	if err := m.catchUp(); err != nil {
		return err
	}
	m.board.ending, m.board.toAct = h.ending, nil
	m.schedule(0)
	return errRaced
}

// abandon voids the match for a failure of ours. The lock is held.
func (m *Match) abandon(reason string, cause error) error {
	m.runtime.cfg.Log.Error("a match is voided", "match", m.ID, "game", m.Game, "reason", reason, "error", cause)
	return m.append(Entry{Seat: games.Spectator, Kind: KindVoid, Body: reason}, "")
}

// catchUp applies what other gateways have logged. The lock is held.
func (m *Match) catchUp() error {
	if m.board.ending != nil {
		return nil
	}
	known := len(m.board.log)
	entries, err := m.runtime.tails.Do(tail{m.ID, known})
	m.merge(known, entries)
	return err
}

// Refresh makes sure that the next snapshot shows all that any gateway had answered before the call. It does
// not hold the lock meanwhile, so spectators do not hold up players.
func (m *Match) Refresh() error {
	m.mu.Lock()
	known, over := len(m.board.log), m.board.ending != nil
	m.mu.Unlock()
	if over {
		return nil
	}
	entries, err := m.runtime.tails.Do(tail{m.ID, known})
	if len(entries) > 0 {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.merge(known, entries)
	}
	return err
}

func (m *Match) merge(after int, entries []Entry) {
	if have := len(m.board.log) - after; have < len(entries) {
		m.board.replay(entries[have:])
		m.schedule(standBy)
	}
}

// Snapshot returns what this gateway knows of the match, for a seat or games.Spectator.
func (m *Match) Snapshot(seat games.Seat) Snapshot {
	m.mu.Lock()
	defer m.mu.Unlock()
	b := m.board
	s := Snapshot{Info: b.Info, View: b.view(seat), Actions: len(b.log), Ending: b.ending}
	if b.broken != nil {
		m.schedule(0)
		return s
	}
	if seat >= 0 {
		s.Turn, s.YourTurn, s.Out = len(b.turns[seat])+1, slices.Contains(b.toAct, seat), b.out[seat]
	}
	if s.YourTurn {
		s.Deadline = m.deadline(seat)
	} else {
		_, s.Deadline = m.nextDeadline()
	}
	return s
}

// AwaitTurn returns when the seat must act, the match has ended, or ctx has.
func (m *Match) AwaitTurn(ctx context.Context, seat games.Seat) error {
	return m.await(ctx, func(b *board) bool { return slices.Contains(b.toAct, seat) })
}

// AwaitActions returns when the log is longer than n, the match has ended, or ctx has.
func (m *Match) AwaitActions(ctx context.Context, n int) error {
	return m.await(ctx, func(b *board) bool { return len(b.log) > n })
}

func (m *Match) await(ctx context.Context, ready func(*board) bool) error {
	done := func() bool {
		m.mu.Lock()
		defer m.mu.Unlock()
		return m.board.ending != nil || ready(m.board) || ctx.Err() != nil
	}
	if done() {
		return nil
	}
	changed, cancel := m.runtime.cfg.Hub.Subscribe(Topic(m.ID))
	defer cancel()
	// What was written on this gateway is in memory already, and costs no read.
	for !done() {
		if err := m.Refresh(); err != nil || done() {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return nil
}
