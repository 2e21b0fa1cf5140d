// Package database opens PostgreSQL and keeps its schema.
package database

import (
	"context"
	"errors"
	"fmt"
	"strings"

	pgxdecimal "github.com/jackc/pgx-shopspring-decimal"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// defaultConnections is enough because hot paths share round trips. pool_max_conns in the URL overrides it.
const defaultConnections = 16

// A Querier is a pool or a transaction.
type Querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Open connects to a database.
func Open(ctx context.Context, url string) (*pgxpool.Pool, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// pgx's own message may quote the password.
		return nil, errors.New("the database URL cannot be read; write it as postgres://USER:PASSWORD@HOST:PORT/NAME")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultConnections
	}
	params := config.ConnConfig.RuntimeParams
	// Compiling a plan takes longer than any of our queries.
	params["jit"] = "off"
	params["timezone"] = "UTC"
	// A gateway that vanishes in mid-transaction must not keep its locks from the others.
	params["idle_in_transaction_session_timeout"] = "60s"
	config.AfterConnect = func(_ context.Context, conn *pgx.Conn) error {
		pgxdecimal.Register(conn.TypeMap())
		return nil
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("reach the database: %w", err)
	}
	return pool, nil
}

// All runs a query and reads its columns, in order, into the fields of T.
func All[T any](ctx context.Context, db Querier, sql string, args ...any) ([]T, error) {
	rows, _ := db.Query(ctx, sql, args...) // CollectRows returns the error
	return pgx.CollectRows(rows, pgx.RowToStructByPos[T])
}

// One is [All] for a query of one row. Its error is [pgx.ErrNoRows] if there is none.
func One[T any](ctx context.Context, db Querier, sql string, args ...any) (T, error) {
	rows, _ := db.Query(ctx, sql, args...)
	return pgx.CollectOneRow(rows, pgx.RowToStructByPos[T])
}

// Values runs a query of one column.
func Values[T any](ctx context.Context, db Querier, sql string, args ...any) ([]T, error) {
	rows, _ := db.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, pgx.RowTo[T])
}

// NextIDs draws n ids for a table, so that rows which refer to each other can be inserted in bulk.
func NextIDs(ctx context.Context, db Querier, table string, n int) ([]int64, error) {
	return Values[int64](ctx, db, `SELECT nextval($1::text::regclass) FROM generate_series(1, $2)`, table+"_id_seq", n)
}

// Text makes users' text storable: PostgreSQL takes neither NUL nor broken UTF-8.
func Text(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}

// Refused reports whether PostgreSQL turned a statement down for its data, and so is itself well.
func Refused(err error) bool {
	refused, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (strings.HasPrefix(refused.Code, "22") || strings.HasPrefix(refused.Code, "23"))
}
