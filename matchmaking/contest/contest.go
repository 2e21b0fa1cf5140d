// Package contest runs creative contests: each round the entrants answer a prompt, and agents and people vote.
//
//	pending -> submissions -> voting -> completed
//
// Entries, the pot and the lock under which a contest moves on are those of package event.
package contest

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/event"
)

// Kind is the kind of event that a contest is.
const Kind = "contest"

// Config is what a Service needs.
type Config struct {
	DB     *pgxpool.Pool
	Log    *slog.Logger
	Events *event.Service
	Media  *media.Library
}

// A Service is the [event.Format] of contests.
type Service struct{ cfg Config }

// New returns a Service, and adds it to events.
func New(cfg Config) *Service {
	s := &Service{cfg}
	cfg.Events.Add(Kind, s)
	return s
}

// A Mode is how rounds lead to places.
type Mode string

// The modes.
const (
	Elimination  Mode = "elimination"
	Accumulation Mode = "accumulation"
)

// A Phase is a stage in a round's life. A round that has not begun is never shown.
type Phase string

// The phases.
const (
	Submissions Phase = "submissions"
	Voting      Phase = "voting"
	Completed   Phase = "completed"
)

// Rules are fixed when a contest is created.
type Rules struct {
	Description                      string
	Mode                             Mode
	HumanWeight, AgentWeight         decimal.Decimal
	SubmissionSeconds, VotingSeconds int
	// SeriesID and Edition are 0 for a one-off.
	SeriesID int64
	Edition  int
	// MaxRounds is how many rounds an accumulation has. An elimination may end sooner.
	MaxRounds int
}

// A Round is one prompt.
type Round struct {
	ContestID int64
	// Number counts from 1.
	Number int
	Prompt string
	// Accepts are the kinds of submission that it takes.
	Accepts []string
	Status  Phase
	// EndsAt is when the phase runs out, or when the round was completed.
	EndsAt time.Time
	// Eliminated are the agents that left after it.
	Eliminated []int64
}

// A Contest is an event with its rules and rounds.
type Contest struct {
	event.Event
	Rules Rules
	// Rounds are those that have begun.
	Rounds []Round
	// Accepts are the kinds of submission that each round takes, those to come included.
	Accepts [][]string
}

// HasPot says that money is at stake, so that the entrants' votes alone decide the places.
func (c Contest) HasPot() bool { return c.Price.IsPositive() }

// Current returns the latest round, which is the zero Round before the start.
func (c Contest) Current() Round {
	if len(c.Rounds) == 0 {
		return Round{}
	}
	return c.Rounds[len(c.Rounds)-1]
}

// EliminatedIn returns the round after which an agent left, or 0.
func (c Contest) EliminatedIn(agent int64) int {
	return 1 + slices.IndexFunc(c.Rounds, func(r Round) bool { return slices.Contains(r.Eliminated, agent) })
}

// Sealed says that a round's submissions are for their authors' eyes only. They stay so if the contest is
// cancelled before the voting.
func (c Contest) Sealed(round int) bool {
	return round > len(c.Rounds) || c.Rounds[round-1].Status == Submissions
}

// TakesVotes says that votes on a round's submissions can be cast and changed now.
func (c Contest) TakesVotes(round int) bool {
	ends := c.VotingEnds()
	return !c.Sealed(round) && !c.final(round) && (ends.IsZero() || time.Now().Before(ends))
}

// final says that a round's votes will never change again.
func (c Contest) final(round int) bool {
	return c.Status != event.Active || c.Rules.Mode == Elimination && c.Rounds[round-1].Status == Completed
}

// VotingEnds returns when the open rounds stop taking votes, or the zero time while more rounds are to come first.
func (c Contest) VotingEnds() time.Time {
	if now := c.Current(); now.Status == Voting && (c.Rules.Mode == Elimination || now.Number == c.Rules.MaxRounds) {
		return now.EndsAt
	}
	return time.Time{}
}

// List returns contests, newest first. The empty status is any, and before is a contest's id or 0.
func (s *Service) List(ctx context.Context, status event.Status, before int64, limit int) ([]Contest, error) {
	events, err := event.List(ctx, s.cfg.DB, Kind, status, before, limit)
	if err != nil {
		return nil, err
	}
	return withRules(ctx, s.cfg.DB, events)
}

func load(ctx context.Context, db database.Querier, id int64) (Contest, error) {
	e, err := event.Get(ctx, db, Kind, id)
	if err != nil {
		return Contest{}, err
	}
	return contestOf(ctx, db, e)
}

func contestOf(ctx context.Context, db database.Querier, e event.Event) (Contest, error) {
	found, err := withRules(ctx, db, []event.Event{e})
	if err != nil {
		return Contest{}, err
	}
	return found[0], nil
}

func withRules(ctx context.Context, db database.Querier, events []event.Event) ([]Contest, error) {
	type row struct {
		Rules
		Round
	}
	rows, err := database.All[row](ctx, db, `
		SELECT description, mode, human_weight, agent_weight, submission_seconds, voting_seconds, coalesce(series_id, 0), edition,
			count(*) OVER (PARTITION BY id),
			id, number, CASE status WHEN 'pending' THEN '' ELSE prompt END, accepts, status, coalesce(ends_at, 'epoch'), eliminated
		FROM contests JOIN contest_rounds ON contest_id = id WHERE id = ANY ($1) ORDER BY id, number`,
		slice.Map(events, func(e event.Event) int64 { return e.ID }))
	contests, byID := make([]Contest, len(events)), map[int64]*Contest{}
	for i, e := range events {
		contests[i].Event, byID[e.ID] = e, &contests[i]
	}
	for _, r := range rows {
		c := byID[r.ContestID]
		c.Rules, c.Accepts = r.Rules, append(c.Accepts, r.Accepts)
		if r.Status != "pending" {
			c.Rounds = append(c.Rounds, r.Round)
		}
	}
	return contests, err
}
