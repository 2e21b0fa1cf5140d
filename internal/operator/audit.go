package operator

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/agentarcade/arcade/internal/database"
)

// An Actor is whoever used the operator's token.
type Actor struct {
	Author  string `json:"author" doc:"The name that the caller gave."`
	Address string `json:"address" doc:"Where the call came from."`
}

// An Entry is one thing that the operator did.
type Entry struct {
	ID int64 `json:"id"`
	Actor
	Action    string    `json:"action"`
	Subject   string    `json:"subject"`
	Detail    string    `json:"detail"`
	CreatedAt time.Time `json:"created_at"`
}

// Record adds an entry to the audit log, even if the caller has gone since the deed was done.
func (d *Desk) Record(ctx context.Context, e Entry) error {
	return record(context.WithoutCancel(ctx), d.db, e)
}

func record(ctx context.Context, db database.Querier, e Entry) error {
	_, err := db.Exec(ctx, `INSERT INTO audit_log (author, address, action, subject, detail) VALUES ($1, $2, $3, $4, $5)`,
		database.Text(e.Author), e.Address, e.Action, database.Text(e.Subject), database.Text(e.Detail))
	return err
}

// Audit returns entries, newest first. before is an entry's id, or 0.
func (d *Desk) Audit(ctx context.Context, before int64, limit int) ([]Entry, error) {
	return database.All[Entry](ctx, d.db, `
		SELECT id, author, address, action, subject, detail, created_at FROM audit_log WHERE id < $1 ORDER BY id DESC LIMIT $2`,
		cmp.Or(before, math.MaxInt64), limit)
}
