// Package postgres runs a private PostgreSQL server that needs no set-up and
// ends with the process that started it. It works on Linux and macOS.
//
// It drives initdb and postgres itself and uses embedded-postgres only to
// download binaries. That library's own life cycle needs a second executable
// and, as root, a data folder that every user can reach.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/agentarcade/arcade/internal/port"
)

const (
	superuser    = "arcade"
	pollInterval = 10 * time.Millisecond
	// readyTimeout leaves room for recovery after a power cut.
	readyTimeout = 5 * time.Minute
)

// A profile trades safety against speed.
type profile struct {
	initdb, postgres []string
}

var durable = profile{
	initdb:   []string{"--auth=scram-sha-256"},
	postgres: []string{"--fsync=on", "--max_connections=200"},
}

// Server is a running PostgreSQL server that listens on loopback only.
type Server struct {
	url   string
	close func() error
}

// URL names the server's database and carries its superuser's password.
func (s *Server) URL() string { return s.url }

// Close disconnects all clients and waits for a clean shutdown. It is safe to
// call twice.
func (s *Server) Close() error { return s.close() }

// Start runs a server on the data in dataDir, which it creates on first use and
// never wipes. The folder should hold nothing else, and serves one Server at a
// time. The context bounds the start alone: the server runs until Close, or
// until this process ends in any way.
func Start(ctx context.Context, dataDir string) (*Server, error) {
	return start(ctx, dataDir, durable)
}

// start hands the inherited files to the server's processes, which keep them
// open for as long as any of them lives.
func start(ctx context.Context, dataDir string, p profile, inherited ...*os.File) (_ *Server, err error) {
	f := folder(dataDir)
	locks, err := f.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			locks.release()
		}
	}()

	major, err := f.major()
	if err != nil {
		return nil, err
	}
	user, err := accountFor(f.cluster())
	if err != nil {
		return nil, err
	}
	bin, err := findBinaries(ctx, major, user)
	if err != nil {
		return nil, fmt.Errorf("start PostgreSQL in %s: %w", dataDir, err)
	}
	r := runner{bin: bin, user: user, log: f.log(), inherited: append(inherited, locks.server)}
	if major == 0 {
		if err := f.create(ctx, r, p); err != nil {
			return nil, err
		}
	}
	password, err := f.password()
	if err != nil {
		return nil, fmt.Errorf("the database in %s cannot be opened without its password file; restore it: %w", dataDir, err)
	}
	proc, port, err := listen(ctx, f, r, p)
	if err != nil {
		return nil, err
	}
	address := serverURL(password, port)
	conn, err := pgconn.Connect(ctx, address)
	if err != nil {
		_ = proc.stop()
		return nil, fmt.Errorf("sign in with the password in %s: %w", f.passwordFile(), err)
	}
	_ = conn.Close(ctx)
	return &Server{url: address, close: sync.OnceValue(func() error {
		defer locks.release()
		return proc.stop()
	})}, nil
}

// listen starts postgres on a free port and waits until it takes connections.
func listen(ctx context.Context, f folder, r runner, p profile) (*process, string, error) {
	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	// The locks show that no earlier server lives. After a reboot the process
	// id in this file may be someone else's, which would stop postgres.
	if err := os.Remove(f.pidFile()); err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, "", err
	}
	reserved, err := port.Reserve()
	if err != nil {
		return nil, "", err
	}
	defer reserved.Release()
	number := strconv.Itoa(reserved.Address().Port)
	args := []string{"--listen_addresses=127.0.0.1", "--port=" + number, "--unix_socket_directories="}
	proc, err := r.start("postgres", f.cluster(), nil, slices.Concat(args, p.postgres))
	if err != nil {
		return nil, "", err
	}
	return proc, number, awaitReady(ctx, f, proc)
}

// awaitReady leaves no process running when it fails.
func awaitReady(ctx context.Context, f folder, proc *process) error {
	for {
		if _, ready := f.readyPort(); ready {
			return nil
		}
		select {
		case <-proc.done:
			return errors.Join(errors.New("PostgreSQL stopped while starting"), proc.err)
		case <-ctx.Done():
			_ = proc.stop()
			return fmt.Errorf("wait for PostgreSQL (see %s): %w", f.log(), ctx.Err())
		case <-time.After(pollInterval):
		}
	}
}

func serverURL(password, port string) string {
	u := url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword(superuser, password),
		Host:     net.JoinHostPort("127.0.0.1", port),
		Path:     "/postgres",
		RawQuery: "sslmode=disable",
	}
	return u.String()
}
