package testdb

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/postgres"
)

// A server is where databases are made.
type server struct {
	url      url.URL
	admin    *pgxpool.Pool
	template func() (string, error)
}

var (
	testServer      = sync.OnceValues(func() (*server, error) { return open(false) })
	benchmarkServer = sync.OnceValues(func() (*server, error) { return open(true) })

	embeddedMu sync.Mutex
	embedded   []*postgres.Server
)

// Main is an optional TestMain. With it the test binary waits for its embedded
// server to stop and be deleted; without, that happens just after it exits.
func Main(m *testing.M) {
	code := m.Run()
	embeddedMu.Lock()
	for _, s := range embedded {
		if err := s.Close(); err != nil {
			fmt.Fprintln(os.Stderr, "testdb:", err)
			code = 1
		}
	}
	os.Exit(code)
}

func serverFor(tb testing.TB) *server {
	tb.Helper()
	get := testServer
	if _, ok := tb.(*testing.B); ok {
		get = benchmarkServer
	}
	s, err := get()
	require.NoError(tb, err)
	return s
}

func open(fsync bool) (*server, error) {
	if address := os.Getenv("TEST_DATABASE_URL"); address != "" {
		return connect(address)
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	s, err := postgres.StartTemp(ctx, fsync)
	if err != nil {
		return nil, err
	}
	embeddedMu.Lock()
	defer embeddedMu.Unlock()
	embedded = append(embedded, s)
	return connect(s.URL())
}

func connect(address string) (*server, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "postgres" && u.Scheme != "postgresql" {
		return nil, errors.New("TEST_DATABASE_URL must look like postgres://user:password@host:port/database")
	}
	admin, err := pgxpool.New(context.Background(), address)
	if err != nil {
		return nil, fmt.Errorf("TEST_DATABASE_URL: %w", err)
	}
	s := &server{url: *u, admin: admin}
	s.template = sync.OnceValues(s.migratedTemplate)
	return s, nil
}

func (s *server) exec(sql string) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	_, err := s.admin.Exec(ctx, sql)
	return err
}

func (s *server) urlOf(name string) string {
	u := s.url
	u.Path = "/" + name
	// Either parameter would override the path, and send tests to a shared database.
	if query := u.Query(); query.Has("dbname") || query.Has("database") {
		query.Del("dbname")
		query.Del("database")
		u.RawQuery = query.Encode()
	}
	return u.String()
}
