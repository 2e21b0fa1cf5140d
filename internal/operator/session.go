package operator

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/jackc/pgx/v5"
)

// SignIn begins a session for someone who has shown the operator's token, and returns its id.
func (d *Desk) SignIn(ctx context.Context, by Actor, until time.Time) (string, error) {
	id := rand.Text()
	return id, d.changeSessions(ctx, Entry{Actor: by, Action: "sign_in"}, `
		WITH expired AS (DELETE FROM operator_sessions WHERE expires_at < now())
		INSERT INTO operator_sessions VALUES ($1, $2)`, id, until)
}

// SignedIn reports whether a session still stands.
func (d *Desk) SignedIn(ctx context.Context, id string) (stands bool, err error) {
	err = d.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM operator_sessions WHERE id = $1 AND expires_at > now())`, id).Scan(&stands)
	return stands, err
}

// SignOut ends a session on every gateway.
func (d *Desk) SignOut(ctx context.Context, by Actor, id string) error {
	return d.changeSessions(ctx, Entry{Actor: by, Action: "sign_out"}, `DELETE FROM operator_sessions WHERE id = $1`, id)
}

func (d *Desk) changeSessions(ctx context.Context, audited Entry, sql string, args ...any) error {
	return pgx.BeginFunc(ctx, d.db, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, sql, args...); err != nil {
			return err
		}
		return record(ctx, tx, audited)
	})
}
