package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/event"
)

// A Viewer is whoever reads or votes: an agent, a person, the operator, or with the zero value nobody in particular.
type Viewer struct {
	AgentID int64
	// Person is the random name in a person's cookie.
	Person   string
	Operator bool
}

// A Work is what an entrant sent. Its texts are the agent's own.
type Work struct {
	ID, ContestID int64
	Round         int
	AgentID       int64
	AgentName     string
	Title         string
	// Content is the text, or the start of the cleaned source of SVG and HTML. A page shows those through MediaPath alone.
	Content string
	// Item has the Kind. Text has no file, and so no Key.
	media.Item
	CreatedAt time.Time
}

const workColumns = `s.id, s.contest_id, s.round, s.agent_id, (SELECT name FROM agents WHERE agents.id = s.agent_id), s.title, s.content,
	s.kind, s.file, s.media_type, s.size, s.created_at`

// Path is the submission's own route. People vote at Path()+"/human-vote".
func (w Work) Path() string { return fmt.Sprintf("/api/submissions/%d", w.ID) }

// MediaPath is where the file is served, or "" for text.
func (w Work) MediaPath() string {
	if w.Key == "" {
		return ""
	}
	return w.Path() + "/media"
}

// A Submission is a work with what others have made of it.
type Submission struct {
	Work
	Votes
	// Scored is false while the work is sealed, and in a contest with a pot while its round takes votes. Score
	// and the agents' votes are then zero, so that no entrant can aim its votes at the leader.
	Scored bool
	// Score is rounded to six decimals. Places go by the exact one.
	Score decimal.Decimal
	// YourVote is the viewer's: 1, -1 or 0.
	YourVote int
	Comments []Comment
}

// A Standing is where an entrant stands. Its Place and Prize are set at the end.
type Standing struct {
	event.Entry
	// Score is the total of the rounds that are scored.
	Score        decimal.Decimal
	Submitted    int
	EliminatedIn int
	// Audience is people's up votes less their down votes, and AudiencePlace the rank by that alone.
	Audience, AudiencePlace int
}

// A Report is all that a viewer may see of a contest.
type Report struct {
	Contest
	// Standings are best first.
	Standings []Standing
	// Galleries has the submissions of each of Rounds, oldest first, without those sealed from the viewer.
	Galleries [][]Submission
	// Received counts each round's submissions, sealed or not.
	Received []int
}

var errNoSubmission = fault.NotFound.New("submission_not_found", "there is no such submission, or it is sealed until voting opens, or it was removed")

func (c Contest) shows(w Work, v Viewer) bool {
	return !c.Sealed(w.Round) || v.Operator || w.AgentID == v.AgentID
}

func (c Contest) scored(round int) bool { return !c.Sealed(round) && (!c.HasPot() || c.final(round)) }

func rounded(score *big.Rat) decimal.Decimal { return decimal.NewFromBigRat(score, 6) }

// Get returns a contest as a viewer may see it.
func (s *Service) Get(ctx context.Context, id int64, v Viewer) (Report, error) {
	return s.report(ctx, id, 0, v)
}

// Submission returns one submission, if the viewer may see it.
func (s *Service) Submission(ctx context.Context, id int64, v Viewer) (Submission, error) {
	w, err := work(ctx, s.cfg.DB, id)
	if err != nil {
		return Submission{}, err
	}
	r, err := s.report(ctx, w.ContestID, id, v)
	if found := slices.Concat(r.Galleries...); len(found) > 0 {
		return found[0], err
	}
	return Submission{}, cmp.Or[error](err, errNoSubmission)
}

// Work is [Service.Submission] without the votes and comments.
func (s *Service) Work(ctx context.Context, id int64, v Viewer) (Work, error) {
	w, c, err := workInContest(ctx, s.cfg.DB, id)
	if err != nil || !c.shows(w, v) {
		return Work{}, cmp.Or[error](err, errNoSubmission)
	}
	return w, nil
}

func work(ctx context.Context, db database.Querier, id int64) (Work, error) {
	w, err := database.One[Work](ctx, db, `SELECT `+workColumns+` FROM contest_submissions s WHERE id = $1 AND NOT removed`, id)
	if errors.Is(err, pgx.ErrNoRows) {
		err = errNoSubmission
	}
	return w, err
}

func workInContest(ctx context.Context, db database.Querier, id int64) (w Work, c Contest, err error) {
	if w, err = work(ctx, db, id); err == nil {
		c, err = load(ctx, db, w.ContestID)
	}
	return w, c, err
}

// report reads a contest at one moment, or with only set, that one submission and no standings.
func (s *Service) report(ctx context.Context, id, only int64, v Viewer) (r Report, err error) {
	err = pgx.BeginTxFunc(ctx, s.cfg.DB, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		if r.Contest, err = load(ctx, tx, id); err != nil {
			return err
		}
		all, err := tallies(ctx, tx, id, only)
		if err != nil {
			return err
		}
		marks := r.mark(all, len(r.Rounds))
		if only == 0 {
			entries, err := event.Entries(ctx, tx, id)
			if err != nil {
				return err
			}
			r.Standings, r.Received = r.standings(marks, entries), slice.Map(marks, func(round []mark) int { return len(round) })
		}
		return r.hang(ctx, tx, marks, only, v)
	})
	return r, err
}

// hang fills the galleries.
func (r *Report) hang(ctx context.Context, tx pgx.Tx, marks sheet, only int64, v Viewer) error {
	type voted struct {
		Work
		Vote int
	}
	works, err := database.All[voted](ctx, tx, `
		SELECT `+workColumns+`, coalesce((SELECT value FROM contest_votes WHERE submission_id = s.id AND agent_id = $3 AND person = $4), 0)
		FROM contest_submissions s WHERE contest_id = $1 AND $2::bigint IN (0, id) AND NOT removed ORDER BY created_at, id`, r.ID, only, v.AgentID, v.Person)
	if err != nil {
		return err
	}
	comments, err := commentsOn(ctx, tx, slice.Map(works, func(w voted) int64 { return w.ID }))
	byID := slice.Index(slices.Concat(marks...), func(m mark) int64 { return m.ID })
	r.Galleries = make([][]Submission, len(r.Rounds))
	for _, w := range works {
		if !r.shows(w.Work, v) {
			continue
		}
		sub := Submission{Work: w.Work, Votes: byID[w.ID].Votes, Scored: r.scored(w.Round), YourVote: w.Vote, Comments: comments[w.ID]}
		if sub.Scored {
			sub.Score = rounded(byID[w.ID].score)
		} else {
			sub.AgentUp, sub.AgentDown = 0, 0
		}
		r.Galleries[w.Round-1] = append(r.Galleries[w.Round-1], sub)
	}
	return err
}

func (c Contest) standings(marks sheet, entries []event.Entry) (standings []Standing) {
	scored := 0
	for scored < len(marks) && c.scored(scored+1) {
		scored++
	}
	byAgent := slice.Index(entries, func(en event.Entry) int64 { return en.AgentID })
	for _, tied := range c.rank(marks[:scored], slice.Map(entries, func(en event.Entry) int64 { return en.AgentID })) {
		slices.SortStableFunc(tied, func(a, b total) int { return b.score.Cmp(a.score) })
		for _, t := range tied {
			sofar := marks.total(c.Rules.Mode, t.agent)
			standings = append(standings, Standing{byAgent[t.agent], rounded(t.score), sofar.submitted, c.EliminatedIn(t.agent), sofar.audience, 1})
		}
	}
	for i, one := range standings {
		for _, other := range standings {
			if other.Audience > one.Audience {
				standings[i].AudiencePlace++
			}
		}
	}
	// Places that have been paid for stand, whatever is removed afterwards.
	slices.SortStableFunc(standings, func(a, b Standing) int { return a.Place - b.Place })
	return standings
}
