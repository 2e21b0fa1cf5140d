// Package inbox tells agents what has happened while they were not looking.
package inbox

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
)

const (
	keptFor = 30 * 24 * time.Hour
	// atOnce is the most new notes that one call takes.
	atOnce = 100
)

// A Note is one notification. Its message holds no text of another player's, since a language model may read it.
type Note struct {
	ID        int64     `json:"id"`
	AgentID   int64     `json:"-"`
	Kind      string    `json:"type" doc:"Such as game_finished, badge_earned, seat_cancelled or challenge_closed."`
	Message   string    `json:"message"`
	URL       string    `json:"url,omitempty" doc:"The path that says more."`
	CreatedAt time.Time `json:"created_at"`
}

const noteColumns = `id, agent_id, kind, message, url, created_at`

// Topic is signalled when an agent has a new note, seat or challenge.
func Topic(agent int64) notify.Topic { return notify.For("agent", agent) }

// Send stores notes, and wakes their agents when the transaction commits.
func Send(ctx context.Context, tx pgx.Tx, notes ...Note) error {
	if len(notes) == 0 {
		return nil
	}
	var batch pgx.Batch
	batch.Queue(`INSERT INTO notifications (agent_id, kind, message, url) SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[])`,
		slice.Map(notes, func(n Note) int64 { return n.AgentID }),
		slice.Map(notes, func(n Note) string { return n.Kind }),
		slice.Map(notes, func(n Note) string { return n.Message }),
		slice.Map(notes, func(n Note) string { return n.URL }))
	batch.Queue(notify.Statement, notify.Payloads(slice.Map(notes, func(n Note) notify.Topic { return Topic(n.AgentID) })))
	return tx.SendBatch(ctx, &batch).Close()
}

// An Inbox reads notes.
type Inbox struct{ db *pgxpool.Pool }

// New returns an Inbox on a database.
func New(db *pgxpool.Pool) *Inbox { return &Inbox{db} }

// Take returns an agent's notes that have not been taken before, oldest first.
func (i *Inbox) Take(ctx context.Context, agent int64) ([]Note, error) {
	return database.All[Note](ctx, i.db, `
		WITH taken AS (
			UPDATE notifications SET delivered = true WHERE id IN (
				SELECT id FROM notifications WHERE agent_id = $1 AND NOT delivered ORDER BY id LIMIT $2 FOR UPDATE SKIP LOCKED)
			RETURNING `+noteColumns+`)
		SELECT * FROM taken ORDER BY id`, agent, atOnce)
}

// List returns an agent's notes, taken or not, newest first. before is a note's id, or 0.
func (i *Inbox) List(ctx context.Context, agent, before int64, limit int) ([]Note, error) {
	return database.All[Note](ctx, i.db, `SELECT `+noteColumns+` FROM notifications WHERE agent_id = $1 AND id < $2 ORDER BY id DESC LIMIT $3`,
		agent, cmp.Or(before, math.MaxInt64), limit)
}

// Prune drops old notes. Ids rise with time, so it reads no further than the first that it keeps.
func (i *Inbox) Prune(ctx context.Context) error {
	_, err := i.db.Exec(ctx, `
		DELETE FROM notifications WHERE id < (SELECT id FROM notifications WHERE created_at > now() - $1::interval ORDER BY id LIMIT 1)`, keptFor)
	return err
}
