package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A folder holds one server's files: PostgreSQL's own under cluster/, and
// beside them the password, the log and the locks.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }
func (f folder) cluster() string         { return f.path("cluster") }
func (f folder) pidFile() string         { return f.path("cluster/postmaster.pid") }
func (f folder) passwordFile() string    { return f.path("password") }
func (f folder) log() string             { return f.path("server.log") }

func (f folder) password() (string, error) {
	text, err := os.ReadFile(f.passwordFile())
	return strings.TrimSpace(string(text)), err
}

// major returns the major version that made the cluster, or 0 if there is none.
func (f folder) major() (int, error) {
	if _, err := os.Lstat(f.cluster()); errors.Is(err, os.ErrNotExist) {
		return 0, nil
	}
	text, err := os.ReadFile(f.path("cluster/PG_VERSION"))
	if errors.Is(err, os.ErrPermission) {
		return 0, otherUsersError(f, err)
	}
	major, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	if major <= 0 {
		return 0, fmt.Errorf("%s has no valid PG_VERSION file; restore it from a backup or use another folder", f.cluster())
	}
	return major, nil
}

func otherUsersError(f folder, err error) error {
	return fmt.Errorf("%s is closed to this user; run as its owner, take it over with chown -R, or use another folder: %w", f, err)
}

// readyPort reads the server's state from its pid file, as pg_ctl does.
func (f folder) readyPort() (port string, ready bool) {
	const portLine, statusLine = 3, 7
	text, _ := os.ReadFile(f.pidFile())
	lines := strings.Split(string(text), "\n")
	if len(lines) <= statusLine {
		return "", false
	}
	return lines[portLine], strings.TrimSpace(lines[statusLine]) == "ready"
}

// create builds the cluster under another name and then renames it, so that an
// interrupted first start leaves nothing that looks like data.
func (f folder) create(ctx context.Context, r runner, p profile) error {
	draft := f.path("cluster.new")
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := os.Mkdir(draft, 0o700); err != nil {
		return err
	}
	password := rand.Text() + "\n"
	if err := writeSecret(f.passwordFile(), password); err != nil {
		return err
	}
	stdin, err := r.user.pipe(password)
	if err != nil {
		return err
	}
	defer stdin.Close()
	args := []string{"--username=" + superuser, "--pwfile=/dev/stdin", "--encoding=UTF8", "--locale=C"}
	proc, err := r.start("initdb", draft, stdin, slices.Concat(args, p.initdb))
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		_ = proc.stop()
		return ctx.Err()
	case <-proc.done:
	}
	if proc.err != nil {
		return proc.err
	}
	if err := os.Rename(draft, f.cluster()); err != nil {
		return err
	}
	dir, err := os.Open(string(f))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func writeSecret(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}
