package postgres

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"
)

const (
	ownerLock  = "owner.lock"
	serverLock = "server.lock"
	// ownerWait covers the moment that a killed process takes to go.
	ownerWait = time.Second
)

// ErrInUse means that another Server is running on the folder.
var ErrInUse = errors.New("the database folder is in use")

// locks tell a live owner, who is refused at once, from the server of a dead
// one, which is shutting down and worth waiting for.
type locks struct {
	owner  *os.File // held by this process alone
	server *os.File // inherited by every PostgreSQL process
}

func (f folder) lock(ctx context.Context) (locks, error) {
	if f == "" {
		return locks{}, errors.New("the database folder has no name")
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return locks{}, fmt.Errorf("create the database folder: %w", err)
	}
	owner, err := f.flock(ctx, ownerLock, ownerWait)
	if err != nil {
		return locks{}, err
	}
	server, err := f.flock(ctx, serverLock, stopTimeout)
	if err != nil {
		_ = owner.Close()
		return locks{}, err
	}
	return locks{owner, server}, nil
}

func (l locks) release() {
	_ = l.server.Close()
	_ = l.owner.Close()
}

func (f folder) flock(ctx context.Context, name string, wait time.Duration) (*os.File, error) {
	file, err := os.OpenFile(f.path(name), os.O_RDONLY|os.O_CREATE, 0o600)
	if errors.Is(err, os.ErrPermission) {
		return nil, otherUsersError(f, err)
	} else if err != nil {
		return nil, err
	}
	timeout := time.After(wait)
	for {
		err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return file, nil
		}
		if errors.Is(err, syscall.EWOULDBLOCK) {
			select {
			case <-time.After(pollInterval):
				continue
			case <-ctx.Done():
				err = ctx.Err()
			case <-timeout:
				err = fmt.Errorf("%w; stop the process that uses it, or choose another folder", ErrInUse)
			}
		}
		_ = file.Close()
		return nil, fmt.Errorf("lock %s: %w", f, err)
	}
}
