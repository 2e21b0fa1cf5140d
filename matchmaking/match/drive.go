package match

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/agentarcade/arcade/games"
)

const (
	// standBy gives the gateway that wrote the last entry a head start on whatever follows from it.
	standBy = time.Second
	// retryAfter is the pause after a failure of the database.
	retryAfter = 500 * time.Millisecond
)

// schedule sets the timer for the next thing that happens without a player. What is due already happens after
// delay. The lock is held.
func (m *Match) schedule(delay time.Duration) {
	b := m.board
	_, house := m.houseSeat()
	switch {
	case b.ending != nil:
		if m.timer != nil {
			m.timer.Stop()
		}
		m.runtime.retire(m)
	case house || b.broken != nil || slices.Contains(b.toAct, games.Referee):
		m.wakeIn(delay)
	default:
		_, deadline := m.nextDeadline()
		m.wakeIn(time.Until(deadline))
	}
}

func (m *Match) wakeIn(d time.Duration) {
	if m.timer == nil {
		m.timer = time.AfterFunc(d, m.wake)
	} else {
		m.timer.Reset(d)
	}
}

func (m *Match) wake() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.runtime.running.Err() != nil || m.board.ending != nil {
		return
	}
	err := m.advance()
	if errors.Is(err, errRaced) {
		err = m.catchUp()
	}
	if err != nil && m.board.ending == nil {
		m.runtime.cfg.Log.Debug("a match could not be advanced", "match", m.ID, "error", err)
		m.wakeIn(retryAfter)
	}
}

// advance does one thing that is due. On a position that is out of date its write simply loses.
func (m *Match) advance() error {
	b := m.board
	seat, house := m.houseSeat()
	switch {
	case b.broken != nil:
		return m.abandon(ReasonEngineFault, b.broken)
	case house:
		return m.appendOwn(seat, KindAction, func() (json.RawMessage, error) {
			return b.game.House(b.view(seat), b.Seed.Rand(fmt.Sprintf("house %d %d", seat, len(b.turns[seat]))))
		})
	case slices.Contains(b.toAct, games.Referee):
		m.startJudging()
		return nil
	}

	// Nobody forfeits until it is certain that there was no outage.
	if err := m.runtime.uptime.beat(m.runtime.running, 2*beatEvery); err != nil {
		return err
	}
	late, deadline := m.nextDeadline()
	if time.Now().Before(deadline) {
		m.schedule(0)
		return nil
	}
	// Each entry sets the timer again, so the other late seats follow at once.
	if d, ok := b.state.(games.Defaulter); ok {
		for _, seat := range late {
			var action json.RawMessage
			if err := guard(func() error { action = d.DefaultAction(seat); return nil }); action != nil || err != nil {
				return m.appendOwn(seat, KindDefault, func() (json.RawMessage, error) { return action, err })
			}
		}
	}
	if len(late) > 1 && len(late) == b.playing() {
		late[0] = games.Spectator
	}
	return m.append(Entry{Seat: late[0], Kind: KindTimeout}, "")
}

// appendOwn logs an action that no player sent. If it cannot be made or is refused, the fault is ours.
func (m *Match) appendOwn(seat games.Seat, kind Kind, choose func() (json.RawMessage, error)) error {
	var action json.RawMessage
	if err := guard(func() (err error) { action, err = choose(); return err }); err != nil {
		return m.abandon(ReasonEngineFault, err)
	}
	err := m.append(Entry{Seat: seat, Kind: kind, Body: string(action)}, "")
	if _, refused := errors.AsType[*games.Refusal](err); refused {
		return m.abandon(ReasonEngineFault, err)
	}
	return err
}

func (m *Match) isHouse(seat games.Seat) bool {
	return seat >= 0 && m.Players[seat] == m.runtime.cfg.House
}

func (m *Match) houseSeat() (games.Seat, bool) {
	if i := slices.IndexFunc(m.board.toAct, m.isHouse); i >= 0 {
		return m.board.toAct[i], true
	}
	return 0, false
}

func (m *Match) deadline(seat games.Seat) time.Time {
	return m.board.deadline(seat, m.runtime.cfg.Timing, m.runtime.uptime.resumedAt())
}

// nextDeadline returns the earliest deadline and the seats that have it. House and referee have none.
func (m *Match) nextDeadline() (seats []games.Seat, earliest time.Time) {
	for _, seat := range m.board.toAct {
		if seat < 0 || m.isHouse(seat) {
			continue
		}
		switch deadline := m.deadline(seat); {
		case seats == nil || deadline.Before(earliest):
			seats, earliest = []games.Seat{seat}, deadline
		case deadline.Equal(earliest):
			seats = append(seats, seat)
		}
	}
	return seats, earliest
}
