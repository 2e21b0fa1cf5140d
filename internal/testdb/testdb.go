// Package testdb gives each test a PostgreSQL database of its own, dropped when
// the test ends.
//
// The server is the one that TEST_DATABASE_URL names, whose user must be allowed
// to create databases. Without that variable the first test to ask starts an
// embedded one, which ends with the test binary. That server skips fsync for
// tests and keeps it for benchmarks.
package testdb

import (
	"context"
	"crypto/rand"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/database"
)

// timeout bounds each step of set-up and clean-up on a busy machine.
const timeout = 3 * time.Minute

// New returns a pool on a fresh, migrated database.
func New(tb testing.TB) *pgxpool.Pool {
	tb.Helper()
	pool, err := database.Open(context.Background(), URL(tb))
	require.NoError(tb, err)
	tb.Cleanup(pool.Close)
	return pool
}

// URL returns the address of a fresh, migrated database.
func URL(tb testing.TB) string {
	tb.Helper()
	s := serverFor(tb)
	template, err := s.template()
	require.NoError(tb, err, "migrate the template database")
	return clone(tb, s, template)
}

// EmptyURL returns the address of a fresh database with no migrations applied.
func EmptyURL(tb testing.TB) string {
	tb.Helper()
	return clone(tb, serverFor(tb), "template0")
}

func clone(tb testing.TB, s *server, template string) string {
	tb.Helper()
	name := "arcade_test_" + strings.ToLower(rand.Text())
	require.NoError(tb, s.exec("CREATE DATABASE "+name+" TEMPLATE "+template))
	tb.Cleanup(func() {
		require.NoError(tb, s.exec("DROP DATABASE IF EXISTS "+name+" WITH (FORCE)"))
	})
	return s.urlOf(name)
}
