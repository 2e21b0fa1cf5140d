package match

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/loop"
)

const (
	// lease is how long the other gateways leave a verdict to one that has gone silent.
	lease = 6 * time.Second
	// judgeTries is how often a referee may fail on one dossier before the match is void.
	judgeTries = 3
)

// startJudging asks the referee about the position, off the lock. The lock is held.
func (m *Match) startJudging() {
	if m.judging {
		return
	}
	b := m.board
	var dossier json.RawMessage
	b.broken = guard(func() (err error) { dossier, err = json.Marshal(b.state.View(games.Referee).Fields); return err })
	if b.broken != nil {
		m.schedule(0)
		return
	}
	m.judging = true
	go m.judge(b.game.Referee, len(b.log), dossier)
}

func (m *Match) judge(referee string, seq int, dossier json.RawMessage) {
	ctx, cancel := context.WithCancel(m.runtime.running)
	defer cancel()
	var verdict json.RawMessage
	leased, err := m.takeLease(ctx, seq, false)
	if leased {
		go loop.Every(ctx, m.runtime.cfg.Log, "renew a referee's lease", lease/3, nil, func(ctx context.Context) error {
			_, err := m.takeLease(ctx, seq, true)
			return err
		})
		verdict, err = m.runtime.ask(ctx, referee, dossier)
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	m.judging = false
	switch {
	case ctx.Err() != nil: // stopping is no outage: another gateway or the next start asks again
		return
	case !leased || len(m.board.log) != seq:
		err = errRaced
	case err != nil:
		err = m.abandon(ReasonNoReferee, err)
	default:
		err = m.appendOwn(games.Referee, KindAction, func() (json.RawMessage, error) { return verdict, nil })
	}
	if err != nil {
		_ = m.catchUp() // if this fails too, the timer tries again
		m.schedule(standBy)
	}
}

// takeLease saves gateways from paying for the same verdict. It is not needed for safety.
func (m *Match) takeLease(ctx context.Context, seq int, renew bool) (bool, error) {
	tag, err := m.runtime.cfg.DB.Exec(ctx, `
		UPDATE matches SET judging_seq = $2, judging_until = now() + $3::interval
		WHERE id = $1 AND (judging_seq < $2 OR judging_seq = $2 AND ($4 OR judging_until < now()))
			AND NOT EXISTS (SELECT FROM match_actions WHERE match_id = $1 AND seq > $2)`, m.ID, seq, lease, renew)
	return tag.RowsAffected() == 1, err
}

func (r *Runtime) ask(ctx context.Context, name string, dossier json.RawMessage) (verdict json.RawMessage, err error) {
	referee, ok := r.cfg.Referees[name]
	if !ok {
		return nil, fmt.Errorf("no referee %q is configured", name)
	}
	for try := 1; ; try++ {
		err = guard(func() (err error) { verdict, err = referee.Judge(ctx, dossier); return err })
		if err == nil || try == judgeTries {
			return verdict, err
		}
		if stopped := loop.Sleep(ctx, time.Duration(try)*retryAfter); stopped != nil {
			return nil, errors.Join(stopped, err)
		}
	}
}
