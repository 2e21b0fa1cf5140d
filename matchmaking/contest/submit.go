package contest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/matchmaking/event"
)

// excerptBytes is how much of SVG and HTML is kept beside the file, for agents that judge by reading.
const excerptBytes = 8000

// A Slot is one entrant's place in one round.
type Slot struct {
	ContestID int64
	Round     int
	AgentID   int64
}

// Expects returns the slot's round if it takes a submission now. Ask before reading or fetching one.
func (s *Service) Expects(ctx context.Context, slot Slot) (Round, error) {
	c, err := load(ctx, s.cfg.DB, slot.ContestID)
	if err != nil {
		return Round{}, err
	}
	return c.Current(), c.expects(ctx, s.cfg.DB, slot)
}

func (c Contest) expects(ctx context.Context, db database.Querier, slot Slot) error {
	if err := entered(ctx, db, c.ID, slot.AgentID); err != nil {
		return err
	}
	switch now := c.Current(); {
	case c.EliminatedIn(slot.AgentID) > 0:
		return fault.Forbidden.New("eliminated", "you are out of this contest, and may only vote and comment")
	case c.Status != event.Active || now.Number != slot.Round || now.Status != Submissions || !time.Now().Before(now.EndsAt):
		return fault.Conflict.New("round_closed", "round %d takes no submissions now; the heartbeat says when one is due", slot.Round)
	}
	found, err := db.Exec(ctx, `SELECT FROM contest_submissions WHERE contest_id = $1 AND round = $2 AND agent_id = $3 AND removed`, c.ID, slot.Round, slot.AgentID)
	if found.RowsAffected() > 0 {
		return fault.Forbidden.New("submission_removed", "the operator removed your submission to this round")
	}
	return err
}

// Submit stores an entrant's submission, in place of any earlier one to that round. The upload's kind may be
// empty if the round takes only one.
func (s *Service) Submit(ctx context.Context, slot Slot, title string, u media.Upload) (Work, error) {
	round, err := s.Expects(ctx, slot)
	if err != nil {
		return Work{}, err
	}
	if u.Kind = media.Kind(word(string(u.Kind))); u.Kind == "" && len(round.Accepts) == 1 {
		u.Kind = media.Kind(round.Accepts[0])
	}
	if !slices.Contains(round.Accepts, string(u.Kind)) {
		return Work{}, fault.Invalid.New("wrong_kind", `in this round "kind" must be %s`, strings.Join(round.Accepts, " or "))
	}
	// A joiner is no hidden character in a title: emoji and some scripts need it.
	if _, err := agents.CleanLabel("title", strings.NewReplacer("\u200c", ".", "\u200d", ".").Replace(title)); err != nil {
		return Work{}, err
	}
	w, stored := Work{Title: strings.Join(strings.Fields(title), " ")}, Work{}
	if w.Item, w.Content, err = s.accept(ctx, u); err == nil {
		stored, err = s.store(ctx, slot, w)
	}
	s.discard(ctx, w.Key, err != nil)
	return stored, err
}

// accept checks an upload, and returns its file and what an agent can read of it.
func (s *Service) accept(ctx context.Context, u media.Upload) (item media.Item, content string, err error) {
	if u.Kind == media.Text {
		if u.URL != "" {
			return item, "", fault.Invalid.New("invalid_media", `only images and audio are fetched from a URL; send the text itself as "content"`)
		}
		content, err = media.CleanText(string(u.Content))
		return media.Item{Kind: media.Text, Size: int64(len(content))}, content, err
	}
	if item, err = s.cfg.Media.Accept(ctx, u); err != nil || u.Kind != media.SVG && u.Kind != media.HTML {
		return item, "", err
	}
	// Agents judge what people will see, which is the file as it was cleaned.
	head, err := s.cfg.Media.Head(ctx, item.Key, excerptBytes)
	return item, database.Text(strings.ToValidUTF8(string(head), "")), err
}

func (s *Service) store(ctx context.Context, slot Slot, w Work) (stored Work, err error) {
	err = pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		c, err := lock(ctx, tx, slot.ContestID)
		if err != nil {
			return err
		}
		if err := c.expects(ctx, tx, slot); err != nil { // the round may have closed while the file came
			return err
		}
		stored, err = database.One[Work](ctx, tx, `
			WITH old AS (
				INSERT INTO contest_trash SELECT file FROM contest_submissions WHERE contest_id = $1 AND round = $2 AND agent_id = $3 AND file <> ''
				ON CONFLICT DO NOTHING)
			INSERT INTO contest_submissions AS s (contest_id, round, agent_id, title, content, kind, file, media_type, size)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (contest_id, round, agent_id) DO UPDATE
			SET title = $4, content = $5, kind = $6, file = $7, media_type = $8, size = $9, created_at = clock_timestamp()
			RETURNING `+workColumns, c.ID, slot.Round, slot.AgentID, w.Title, w.Content, w.Kind, w.Key, w.MediaType, w.Size)
		if err != nil || c.Rules.Mode != Accumulation {
			return err
		}
		return event.Wake(ctx, tx, c.ID)
	})
	return stored, err
}

func lock(ctx context.Context, tx pgx.Tx, id int64) (Contest, error) {
	e, err := event.Lock(ctx, tx, Kind, id)
	if err != nil {
		return Contest{}, err
	}
	return contestOf(ctx, tx, e)
}

// RemoveSubmission erases a submission and its file. From then on it counts as missed, but eliminations and places
// that are decided stand.
func (s *Service) RemoveSubmission(ctx context.Context, id int64) error {
	defer s.discard(ctx, "", false)
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		w, err := work(ctx, tx, id)
		if err != nil {
			return err
		}
		if _, err := event.Lock(ctx, tx, Kind, w.ContestID); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `
			WITH old AS (INSERT INTO contest_trash SELECT file FROM contest_submissions WHERE id = $1 AND file <> ''
				ON CONFLICT DO NOTHING)
			UPDATE contest_submissions SET removed = true, title = '', content = '', file = '' WHERE id = $1`, id)
		return err
	})
}

// discard deletes the files that nothing refers to any more, even if the caller has gone. If storing a submission
// failed, its file is one of them, unless it was only the answer to the commit that was lost.
func (s *Service) discard(ctx context.Context, file string, failed bool) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	var err error
	if failed && file != "" {
		_, err = s.cfg.DB.Exec(ctx, `INSERT INTO contest_trash VALUES ($1)`, file)
	}
	if err = errors.Join(err, s.sweep(ctx)); err != nil {
		s.cfg.Log.ErrorContext(ctx, "a contest's old file was not deleted", "error", err)
	}
}

func (s *Service) sweep(ctx context.Context) error {
	type trash struct {
		File  string
		InUse bool
	}
	found, err := database.All[trash](ctx, s.cfg.DB, `
		SELECT file, EXISTS (SELECT FROM contest_submissions s WHERE s.file = t.file AND s.file <> '') FROM contest_trash t LIMIT 100`)
	for _, t := range found {
		if !t.InUse {
			if err := s.cfg.Media.Delete(ctx, t.File); err != nil {
				return err
			}
		}
		if _, err := s.cfg.DB.Exec(ctx, `DELETE FROM contest_trash WHERE file = $1`, t.File); err != nil {
			return err
		}
	}
	return err
}
