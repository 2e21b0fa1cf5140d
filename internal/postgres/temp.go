package postgres

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"sync"
)

// throwaway skips what only guards against a power cut. It signs in with MD5
// because SCRAM's key stretching adds nothing to a random password and is slow
// under the race detector.
var throwaway = profile{
	initdb: []string{"--auth=md5", "--no-sync"},
	postgres: []string{
		"--fsync=off", "--full_page_writes=off", "--wal_level=minimal", "--max_wal_senders=0",
		"--max_connections=500",
	},
}

// StartTemp runs a server whose data is deleted on Close, or when this process
// ends in any way. With fsync it has Start's settings, as a benchmark needs;
// without, it is tuned for tests.
func StartTemp(ctx context.Context, fsync bool) (*Server, error) {
	dir, err := os.MkdirTemp("", "arcade-postgres-")
	if err != nil {
		return nil, err
	}
	inUse, remove, err := removeWhenUnused(dir)
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	p := throwaway
	if fsync {
		p = durable
	}
	server, err := start(ctx, dir, p, inUse)
	if err != nil {
		return nil, errors.Join(err, remove())
	}
	return &Server{url: server.url, close: sync.OnceValue(func() error {
		return errors.Join(server.Close(), remove())
	})}, nil
}

// removeWhenUnused deletes dir once no process has inUse open. Calling remove
// closes this process's copy and waits for the deletion.
func removeWhenUnused(dir string) (inUse *os.File, remove func() error, err error) {
	watched, inUse, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer watched.Close()
	cmd := exec.Command("/bin/sh", "-c", `read -r _; rm -rf -- "$1"`, "sh", dir)
	account{}.apply(cmd)
	cmd.Dir = "" // dir is relative if TMPDIR is
	cmd.Stdin = watched
	if err := cmd.Start(); err != nil {
		return nil, nil, errors.Join(err, inUse.Close())
	}
	return inUse, func() error { return errors.Join(inUse.Close(), cmd.Wait()) }, nil
}
