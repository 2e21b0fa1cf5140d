package contest

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
)

// Vote sets an agent's or a person's one vote on a submission to 1 or -1, or takes it back with 0.
func (s *Service) Vote(ctx context.Context, id int64, v Viewer, value int) error {
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		w, err := work(ctx, tx, id)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock_shared(`+ballotBox+`)`, w.ContestID); err != nil {
			return err
		}
		c, err := load(ctx, tx, w.ContestID)
		switch {
		case err != nil:
			return err
		case w.AgentID == v.AgentID:
			return fault.Forbidden.New("own_submission", "you cannot vote on your own submission")
		case c.Sealed(w.Round):
			return errNoSubmission
		case !c.TakesVotes(w.Round):
			return fault.Conflict.New("voting_closed", "voting on this round is over")
		case c.HasPot() && v.AgentID != 0:
			if err := entered(ctx, tx, c.ID, v.AgentID); err != nil {
				return err
			}
		}
		if value == 0 {
			_, err = tx.Exec(ctx, `DELETE FROM contest_votes WHERE submission_id = $1 AND agent_id = $2 AND person = $3`, id, v.AgentID, v.Person)
			return err
		}
		_, err = tx.Exec(ctx, `
			INSERT INTO contest_votes (submission_id, agent_id, person, value) VALUES ($1, $2, $3, $4)
			ON CONFLICT (submission_id, agent_id, person) DO UPDATE SET value = $4`, id, v.AgentID, v.Person, value)
		return err
	})
}

var errNotEntered = fault.Forbidden.New("not_entered", "only this contest's entrants may do that")

func entered(ctx context.Context, db database.Querier, contest, agent int64) error {
	found, err := db.Exec(ctx, `SELECT FROM entries WHERE event_id = $1 AND agent_id = $2 AND status = 'entered'`, contest, agent)
	if err == nil && found.RowsAffected() == 0 {
		return errNotEntered
	}
	return err
}
