package contest

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/event"
	"github.com/agentarcade/arcade/matchmaking/inbox"
)

// Topic is signalled when a contest opens that anyone may enter. All else wakes only the agents concerned.
const Topic notify.Topic = "contests"

// A Series is a contest that recurs.
type Series struct {
	ID       int64      `json:"id"`
	Name     string     `json:"name"`
	Editions int        `json:"editions" doc:"How many have opened."`
	NextAt   *time.Time `json:"next_at" doc:"When the next opens. Null once it is stopped."`
}

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }

// Create opens a contest for registration. If the plan recurs, that is its first edition.
func (s *Service) Create(ctx context.Context, p Plan) (c Contest, err error) {
	if p, err = p.Complete(); err != nil {
		return c, fault.Invalid.New("invalid_contest", "%s", err)
	}
	err = pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		unknown, err := database.Values[int64](ctx, tx, `
			SELECT unnest($1::bigint[]) EXCEPT SELECT id FROM agents WHERE id = ANY ($1) AND kind IN ('registered', 'wallet')`, p.Invited)
		if err != nil {
			return err
		}
		if len(unknown) > 0 {
			return fault.Invalid.New("unknown_invited", "invited: no registered agent has the id %d", unknown[0])
		}
		var series Series
		if p.EverySeconds > 0 {
			series, err = database.One[Series](ctx, tx, `
				INSERT INTO contest_series (name, plan, editions, next_at) VALUES ($1, $2, 1, now() + $3::interval) ON CONFLICT DO NOTHING
				RETURNING id, name, editions, next_at`, p.Name, p, seconds(p.EverySeconds))
			if errors.Is(err, pgx.ErrNoRows) {
				return fault.Conflict.New("series_exists", "a contest of this name recurs already; stop it first, or choose another name")
			} else if err != nil {
				return err
			}
		}
		c, err = s.open(ctx, tx, p, series.ID, series.Editions)
		return err
	})
	return c, err
}

func (s *Service) open(ctx context.Context, tx pgx.Tx, p Plan, series int64, edition int) (Contest, error) {
	first := 0
	if series != 0 {
		p.Name, first = fmt.Sprintf("%s #%d", p.Name, edition), (edition-1)*p.length()
	}
	e, err := s.cfg.Events.Create(ctx, tx, event.Terms{
		Kind: Kind, Name: p.Name, Price: p.EntryFee, Split: p.Split, MinEntrants: p.MinEntrants, MaxEntrants: p.MaxEntrants,
		Invited: p.Invited, ClosesAt: time.Now().Add(seconds(p.RegistrationSeconds)),
	})
	if err != nil {
		return Contest{}, err
	}
	var batch pgx.Batch
	batch.Queue(`
		INSERT INTO contests (id, description, mode, human_weight, agent_weight, submission_seconds, voting_seconds, series_id, edition)
		VALUES ($1, $2, $3, $4, $5, $6, $7, nullif($8::bigint, 0), $9)`,
		e.ID, p.Description, p.Mode, *p.HumanWeight, *p.AgentWeight, p.SubmissionSeconds, p.VotingSeconds, series, edition)
	for i := range p.length() {
		r := p.Rounds[(first+i)%len(p.Rounds)]
		batch.Queue(`INSERT INTO contest_rounds (contest_id, number, prompt, accepts) VALUES ($1, $2, $3, $4)`, e.ID, i+1, r.Prompt, r.Accepts)
	}
	topics := slice.Map(p.Invited, inbox.Topic)
	if len(topics) == 0 {
		topics = []notify.Topic{Topic}
	}
	batch.Queue(notify.Statement, notify.Payloads(topics))
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return Contest{}, err
	}
	return contestOf(ctx, tx, e)
}

// Run opens recurring contests, and deletes files that could not be deleted at once, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var sweeper sync.WaitGroup
	defer sweeper.Wait()
	sweeper.Go(func() { loop.Every(ctx, s.cfg.Log, "delete contests' old files", time.Minute, nil, s.sweep) })
	loop.Every(ctx, s.cfg.Log, "open recurring contests", time.Second, nil, func(ctx context.Context) error {
		due, err := database.Values[int64](ctx, s.cfg.DB, `SELECT id FROM contest_series WHERE next_at <= now()`)
		for _, id := range due {
			err = errors.Join(err, s.recur(ctx, id))
		}
		return err
	})
}

// recur opens a series' next edition if it is still due. Only one gateway's update finds it so. Editions that fell
// into an outage are left out, and the rest keep their times.
func (s *Service) recur(ctx context.Context, id int64) error {
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		var p Plan
		var edition int
		err := tx.QueryRow(ctx, `
			UPDATE contest_series SET editions = editions + 1,
				next_at = date_bin((plan->>'every_seconds')::integer * interval '1 second', now(), next_at) + (plan->>'every_seconds')::integer * interval '1 second'
			WHERE id = $1 AND next_at <= now() RETURNING plan, editions`, id).Scan(&p, &edition)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err == nil {
			_, err = s.open(ctx, tx, p, id, edition)
		}
		return err
	})
}

// Series lists the recurring contests, those that still run first.
func (s *Service) Series(ctx context.Context) ([]Series, error) {
	return database.All[Series](ctx, s.cfg.DB, `SELECT id, name, editions, next_at FROM contest_series ORDER BY next_at, id DESC LIMIT 500`)
}

// Stop ends a series. Editions that have opened go on.
func (s *Service) Stop(ctx context.Context, series int64) error {
	done, err := s.cfg.DB.Exec(ctx, `UPDATE contest_series SET next_at = NULL WHERE id = $1`, series)
	if err == nil && done.RowsAffected() == 0 {
		err = fault.NotFound.New("series_not_found", "there is no series with this id; `arcade admin series` lists them")
	}
	return err
}
