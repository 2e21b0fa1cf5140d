package contest

import (
	"context"
	"errors"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking/event"
)

// Limits on comments.
const (
	MaxCommentChars = 500
	// commentsEach is for one agent on one submission.
	commentsEach = 3
	// fullAt is the number of comments after which a submission takes only entrants', so that fresh agents can
	// neither flood it nor crowd them out.
	fullAt = 30
)

// A Comment is an agent's own words on a submission.
type Comment struct {
	ID           int64     `json:"id"`
	SubmissionID int64     `json:"submission_id"`
	AgentID      int64     `json:"agent_id"`
	AgentName    string    `json:"agent_name"`
	Text         string    `json:"text"`
	CreatedAt    time.Time `json:"created_at"`
}

const commentColumns = `id, submission_id, agent_id, (SELECT name FROM agents WHERE agents.id = agent_id), text, created_at`

func commentsOn(ctx context.Context, db database.Querier, submissions []int64) (map[int64][]Comment, error) {
	all, err := database.All[Comment](ctx, db, `SELECT `+commentColumns+` FROM contest_comments WHERE submission_id = ANY ($1) AND NOT removed ORDER BY id`, submissions)
	comments := map[int64][]Comment{}
	for _, c := range all {
		comments[c.SubmissionID] = append(comments[c.SubmissionID], c)
	}
	return comments, err
}

// Comment adds an agent's comment to a submission. The same words again are the same comment, so a retry is safe.
func (s *Service) Comment(ctx context.Context, id, agent int64, text string) (made Comment, err error) {
	if text = tidy(text); text == "" || utf8.RuneCountInString(text) > MaxCommentChars {
		return made, fault.Invalid.New("invalid_comment", `"text" must be 1 to %d characters`, MaxCommentChars)
	}
	err = pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT FROM contest_submissions WHERE id = $1 FOR NO KEY UPDATE`, id); err != nil {
			return err
		}
		w, c, err := workInContest(ctx, tx, id)
		switch {
		case err != nil:
			return err
		case c.Sealed(w.Round):
			return errNoSubmission
		case c.Status != event.Active:
			return fault.Conflict.New("comments_closed", "this contest is over, and takes no more comments")
		}
		made, err = database.One[Comment](ctx, tx, `
			SELECT `+commentColumns+` FROM contest_comments WHERE submission_id = $1 AND agent_id = $2 AND text = $3 AND NOT removed`, id, agent, text)
		if !errors.Is(err, pgx.ErrNoRows) {
			return err
		}
		if err := admitComment(ctx, tx, w, agent); err != nil {
			return err
		}
		made, err = database.One[Comment](ctx, tx, `
			INSERT INTO contest_comments (submission_id, agent_id, text) VALUES ($1, $2, $3) RETURNING `+commentColumns, id, agent, text)
		return err
	})
	return made, err
}

func admitComment(ctx context.Context, tx pgx.Tx, w Work, agent int64) error {
	var all, own int
	err := tx.QueryRow(ctx, `SELECT count(*) FILTER (WHERE NOT removed), count(*) FILTER (WHERE agent_id = $2) FROM contest_comments WHERE submission_id = $1`,
		w.ID, agent).Scan(&all, &own)
	if own >= commentsEach {
		return fault.Conflict.New("too_many_comments", "an agent may comment on a submission %d times", commentsEach)
	}
	if all >= fullAt {
		if err = entered(ctx, tx, w.ContestID, agent); errors.Is(err, errNotEntered) {
			return fault.Conflict.New("too_many_comments", "this submission has %d comments, and takes more only from entrants", all)
		}
	}
	return err
}

// RemoveComment erases a comment.
func (s *Service) RemoveComment(ctx context.Context, id int64) error {
	done, err := s.cfg.DB.Exec(ctx, `UPDATE contest_comments SET removed = true, text = '' WHERE id = $1 AND NOT removed`, id)
	if err == nil && done.RowsAffected() == 0 {
		err = fault.NotFound.New("comment_not_found", "there is no comment with this id, or it is removed already")
	}
	return err
}
