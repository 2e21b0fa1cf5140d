package contest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/event"
	"github.com/agentarcade/arcade/matchmaking/inbox"
)

// outage is how late a step must be for us to conclude that no gateway was running at the deadline.
const outage = time.Minute

// ballotBox is the key of a contest's advisory lock. Voters share it and a step takes it alone, so that no vote is
// accepted and then left out of the count. Unlike a row's lock, it does not let a stream of voters pass a step.
const ballotBox = `hashtextextended('contest votes', $1)`

// A step is one look at an active contest.
type step struct {
	Contest
	tx       pgx.Tx
	entrants []int64
}

// Step implements [event.Format].
func (*Service) Step(ctx context.Context, tx pgx.Tx, e event.Event, entrants []event.Entry) (event.Progress, error) {
	c, err := contestOf(ctx, tx, e)
	if err != nil {
		return event.Progress{}, err
	}
	s, round := step{c, tx, slice.Map(entrants, func(en event.Entry) int64 { return en.AgentID })}, c.Current()
	if round.Number == 0 {
		return s.begin(ctx, 1, Submissions, seconds(c.Rules.SubmissionSeconds))
	}
	late, window := time.Since(round.EndsAt), seconds(c.Rules.VotingSeconds)
	if round.Status == Submissions {
		window = seconds(c.Rules.SubmissionSeconds)
	}
	if late > outage {
		return s.begin(ctx, round.Number, round.Status, min(late, window))
	}
	if round.Status == Voting {
		if late < 0 {
			return event.Progress{Next: round.EndsAt}, nil
		}
		return s.closeRound(ctx)
	}
	var sent, live int
	err = tx.QueryRow(ctx, `SELECT count(*), count(*) FILTER (WHERE NOT removed) FROM contest_submissions WHERE contest_id = $1 AND round = $2`,
		c.ID, round.Number).Scan(&sent, &live)
	switch {
	case err != nil || late < 0 && (c.Rules.Mode == Elimination || sent < len(entrants)):
		return event.Progress{Next: round.EndsAt}, err
	case c.Rules.Mode == Elimination && live < 2: // no vote could change anything
		return s.closeRound(ctx)
	}
	return s.begin(ctx, round.Number, Voting, seconds(c.Rules.VotingSeconds))
}

// begin puts a round into a phase, and wakes the entrants.
func (s step) begin(ctx context.Context, round int, phase Phase, lasts time.Duration) (event.Progress, error) {
	ends := time.Now().Add(lasts)
	_, err := s.tx.Exec(ctx, `UPDATE contest_rounds SET status = $3, ends_at = $4 WHERE contest_id = $1 AND number = $2`, s.ID, round, phase, ends)
	if err == nil {
		err = notify.Send(ctx, s.tx, slice.Map(s.entrants, inbox.Topic)...)
	}
	return event.Progress{Next: ends}, err
}

// closeRound completes the current round, and begins the next or ends the contest.
func (s step) closeRound(ctx context.Context) (event.Progress, error) {
	if _, err := s.tx.Exec(ctx, `SELECT pg_advisory_xact_lock(`+ballotBox+`)`, s.ID); err != nil {
		return event.Progress{}, err
	}
	all, err := tallies(ctx, s.tx, s.ID, 0)
	if err != nil {
		return event.Progress{}, err
	}
	round := &s.Rounds[len(s.Rounds)-1]
	marks, over := s.mark(all, round.Number), round.Number == s.Rules.MaxRounds
	if s.Rules.Mode == Elimination {
		in := slices.DeleteFunc(slices.Clone(s.entrants), func(agent int64) bool { return s.EliminatedIn(agent) > 0 })
		leavers := marks.leavers(in)
		if over = len(in)-len(leavers) <= 1; len(leavers) < len(in) {
			round.Eliminated = leavers
		}
	}
	_, err = s.tx.Exec(ctx, `UPDATE contest_rounds SET status = 'completed', ends_at = now(), eliminated = $3 WHERE contest_id = $1 AND number = $2`,
		s.ID, round.Number, round.Eliminated)
	if err == nil {
		err = inbox.Send(ctx, s.tx, slice.Map(round.Eliminated, func(agent int64) inbox.Note {
			return inbox.Note{AgentID: agent, Kind: "contest_eliminated", URL: s.Path(), Message: fmt.Sprintf(
				"You are out of the contest with id %d after round %d. You may still vote and comment.", s.ID, round.Number)}
		})...)
	}
	switch {
	case err != nil:
		return event.Progress{}, err
	case !over:
		return s.begin(ctx, round.Number+1, Submissions, seconds(s.Rules.SubmissionSeconds))
	case len(all) == 0:
		return event.Progress{Cancel: "no_submissions"}, nil
	}
	return event.Progress{Ranking: slice.Map(s.rank(marks, s.entrants), func(tied []total) []int64 {
		return slice.Map(tied, func(t total) int64 { return t.agent })
	})}, nil
}
