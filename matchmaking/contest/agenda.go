package contest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/event"
)

// How much of each thing an agenda holds.
const (
	mostOpen, mostOver = 20, 10
	mostWorks          = 64
)

// An Agenda is where an agent stands in contests.
type Agenda struct {
	// Enter are the contests that it could enter, and Mine those that it is in.
	Enter, Mine []Contest
	// Submit are those whose current round lacks its submission.
	Submit        []Contest
	Vote, Comment []Offer
	// Over are its latest that have ended.
	Over []Outcome
	// Fresh says that a contest to enter or a round to vote on is here for the first time.
	Fresh bool
}

// An Offer is others' submissions that the agent has not yet voted, or commented, on.
type Offer struct {
	Contest
	Works []Work
}

// An Outcome is how a contest ended for an agent.
type Outcome struct {
	ID     int64           `json:"id"`
	Name   string          `json:"name"`
	Status event.Status    `json:"status" enum:"completed,cancelled"`
	Place  int             `json:"place,omitempty"`
	Prize  decimal.Decimal `json:"prize"`
	URL    string          `json:"url"`
}

// Agenda returns an agent's agenda, and notes what it has been offered. With no live contest that is one query.
func (s *Service) Agenda(ctx context.Context, agent int64) (a Agenda, err error) {
	type row struct {
		Outcome
		Mine bool
		// Offered is the last round whose voting was offered, 0 for the entry, or -1.
		Offered int
	}
	rows, err := database.All[row](ctx, s.cfg.DB, `
		WITH mine AS (
			SELECT e.id, e.name, e.status, place, prize, '' AS url, true AS mine FROM entries JOIN events e ON e.id = event_id
			WHERE agent_id = $1 AND entries.status <> 'cancelled' AND kind = 'contest'
		), listed AS (
			(SELECT * FROM mine WHERE status IN ('registration', 'active'))
			UNION ALL (SELECT * FROM mine WHERE status IN ('completed', 'cancelled') ORDER BY id DESC LIMIT $2)
			UNION ALL (
				SELECT id, name, status, 0, 0, '', false FROM events
				WHERE kind = 'contest' AND status = 'registration' AND closes_at > now() AND (invited = '{}' OR $1 = ANY (invited))
					AND id NOT IN (SELECT id FROM mine) ORDER BY invited = '{}', id DESC LIMIT $3))
		SELECT *, coalesce((SELECT round FROM contest_offers WHERE contest_id = id AND agent_id = $1), -1) FROM listed ORDER BY id DESC`,
		agent, mostOver, mostOpen)
	if err != nil {
		return a, err
	}
	var live []int64
	for _, r := range rows {
		if r.Status == event.Completed || r.Status == event.Cancelled {
			r.URL = event.Event{ID: r.ID, Terms: event.Terms{Kind: Kind}}.Path()
			a.Over = append(a.Over, r.Outcome)
		} else {
			live = append(live, r.ID)
		}
	}
	contests, err := loadLive(ctx, s.cfg.DB, live)
	if err != nil {
		return a, err
	}
	byID := slice.Index(rows, func(r row) int64 { return r.ID })
	for _, c := range contests {
		r, offers := byID[c.ID], -1
		switch {
		case r.Mine:
			offers, err = a.addMine(ctx, s.cfg.DB, c, agent)
		case c.Status == event.Registration && c.Entered < c.MaxEntrants:
			a.Enter, offers = append(a.Enter, c), 0
		}
		if err == nil && offers > r.Offered {
			a.Fresh = true
			_, err = s.cfg.DB.Exec(ctx, `
				INSERT INTO contest_offers (contest_id, agent_id, round) VALUES ($1, $2, $3)
				ON CONFLICT (contest_id, agent_id) DO UPDATE SET round = greatest(contest_offers.round, $3)`, c.ID, agent, offers)
		}
		if err != nil {
			return a, err
		}
	}
	return a, nil
}

// loadLive returns contests, given newest first. Those in registration are read in one go, since every agent's
// heartbeat lists them.
func loadLive(ctx context.Context, db database.Querier, ids []int64) ([]Contest, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	open, err := event.List(ctx, db, Kind, event.Registration, ids[0]+1, 2*mostOpen)
	if err != nil {
		return nil, err
	}
	events, listed := make([]event.Event, len(ids)), slice.Index(open, func(e event.Event) int64 { return e.ID })
	for i, id := range ids {
		if events[i] = listed[id]; events[i].ID == 0 {
			if events[i], err = event.Get(ctx, db, Kind, id); err != nil {
				return nil, err
			}
		}
	}
	return withRules(ctx, db, events)
}

// addMine adds what an entrant can do, and returns the latest round that it can vote on, or -1.
func (a *Agenda) addMine(ctx context.Context, db database.Querier, c Contest, agent int64) (latest int, err error) {
	a.Mine, latest = append(a.Mine, c), -1
	now := c.Current()
	if c.Status != event.Active {
		return latest, nil
	}
	if now.Status == Submissions && time.Now().Before(now.EndsAt) && c.EliminatedIn(agent) == 0 {
		sent, err := db.Exec(ctx, `SELECT FROM contest_submissions WHERE contest_id = $1 AND round = $2 AND agent_id = $3`, c.ID, now.Number, agent)
		if err != nil {
			return latest, err
		}
		if sent.RowsAffected() == 0 {
			a.Submit = append(a.Submit, c)
		}
	}
	open := slices.DeleteFunc(slice.Map(c.Rounds, func(r Round) int { return r.Number }), func(n int) bool { return !c.TakesVotes(n) })
	if len(open) == 0 {
		return latest, nil
	}
	// Each voter gets an order of its own, since judges favour what they read first.
	offer := func(to *[]Offer, table string, rounds []int) error {
		works, err := database.All[Work](ctx, db, fmt.Sprintf(`
			SELECT %s FROM contest_submissions s WHERE contest_id = $1 AND round = ANY ($2) AND agent_id <> $3 AND NOT removed
				AND NOT EXISTS (SELECT FROM %s done WHERE submission_id = s.id AND done.agent_id = $3)
			ORDER BY round DESC, hashint8extended(id, $3) LIMIT $4`, workColumns, table), c.ID, rounds, agent, mostWorks)
		if len(works) > 0 {
			*to, latest = append(*to, Offer{c, works}), max(latest, works[0].Round)
		}
		return err
	}
	if err = offer(&a.Vote, "contest_votes", open); err == nil && now.Status == Voting {
		err = offer(&a.Comment, "contest_comments", []int{now.Number})
	}
	return latest, err
}
