package postgres

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// An account is the user that PostgreSQL runs as, since it refuses to run as
// root. The zero value is the current user.
type account struct {
	other *syscall.Credential
}

// accountFor gives root the cluster's present owner, or else "nobody".
func accountFor(cluster string) (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	if info, err := os.Stat(cluster); err == nil {
		if stat := info.Sys().(*syscall.Stat_t); stat.Uid != 0 {
			return account{&syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}}, nil
		}
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return account{}, fmt.Errorf("PostgreSQL cannot run as root; add the user nobody, or run as an ordinary user: %w", err)
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	return account{&syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, errors.Join(uidErr, gidErr)
}

// apply makes cmd run as the account, in a session of its own: Ctrl-C must not
// take the database from a gateway that is still shutting down.
func (a account) apply(cmd *exec.Cmd) {
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Credential: a.other}
}

// own gives the account a cluster that is new, or that was restored from a copy
// which lost its owner or mode.
func (a account) own(cluster *os.File) error {
	if err := cluster.Chmod(0o700); err != nil || a.other == nil {
		return err
	}
	info, err := cluster.Stat()
	if err != nil || info.Sys().(*syscall.Stat_t).Uid == a.other.Uid {
		return err
	}
	uid, gid := int(a.other.Uid), int(a.other.Gid)
	err = filepath.WalkDir(cluster.Name(), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || path == cluster.Name() {
			return err
		}
		return os.Lchown(path, uid, gid)
	})
	if err != nil {
		return err
	}
	// The top comes last, as the sign that the rest is done.
	return cluster.Chown(uid, gid)
}

// pipe returns a short text as a file that the account may reopen by name.
func (a account) pipe(text string) (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if a.other != nil {
		// Only Linux checks a pipe's owner, and only Linux lets it be changed.
		_ = r.Chown(int(a.other.Uid), int(a.other.Gid))
	}
	_, err = w.WriteString(text)
	return r, err
}
