package postgres

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

func mustStart(t *testing.T, dir string) *Server {
	t.Helper()
	s, err := Start(t.Context(), dir)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

// query runs SQL and returns the first value of its last statement, if any.
func query(t *testing.T, url, sql string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	require.NoError(t, err)
	if rows := results[len(results)-1].Rows; len(rows) > 0 {
		return string(rows[0][0])
	}
	return ""
}

func requireMode(t *testing.T, want os.FileMode, path string) {
	t.Helper()
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, want, info.Mode().Perm(), path)
}

// The steps share one folder because initdb is the slow part.
func TestLifeOfAFolder(t *testing.T) {
	private := t.TempDir()
	require.NoError(t, os.Chmod(private, 0o700))
	t.Chdir(private)
	t.Setenv("PGPORT", "1")
	t.Setenv("PGDATA", "elsewhere")
	const dir = `-my "dätä" $HOME/pg`
	f := folder(dir)

	// What an interrupted first start leaves behind.
	require.NoError(t, os.MkdirAll(f.path("cluster.new/base"), 0o700))
	ctx, cancel := context.WithCancel(t.Context())
	s, err := Start(ctx, dir)
	cancel()
	require.NoError(t, err)
	defer s.Close()
	query(t, s.URL(), "CREATE TABLE kept AS SELECT 'é♞' AS value")

	t.Run("settings", func(t *testing.T) {
		for name, want := range map[string]string{
			"listen_addresses": "127.0.0.1", "unix_socket_directories": "", "fsync": "on",
			"synchronous_commit": "on", "server_encoding": "UTF8", "max_connections": "200",
		} {
			require.Equal(t, want, query(t, s.URL(), "SHOW "+name), name)
		}
		requireMode(t, 0o600, f.passwordFile())
		requireMode(t, 0o700, private)
		requireMode(t, 0o700, dir)
	})
	t.Run("wrong password", func(t *testing.T) {
		port, _ := f.readyPort()
		_, err := pgx.Connect(t.Context(), serverURL("guess", port))
		require.ErrorContains(t, err, "password authentication failed")
	})
	t.Run("second start", func(t *testing.T) {
		_, err := Start(t.Context(), dir)
		require.ErrorIs(t, err, ErrInUse)
	})
	require.NoError(t, s.Close())
	require.NoError(t, s.Close())

	t.Run("stale pid file", func(t *testing.T) {
		stale := fmt.Sprintf("%d\n/old\n1\n1\n\n127.0.0.1\n\nready   \n", os.Getppid())
		require.NoError(t, os.WriteFile(f.pidFile(), []byte(stale), 0o600))
		require.Equal(t, "é♞", query(t, mustStart(t, dir).URL(), "TABLE kept"))
	})
	t.Run("restored copy", func(t *testing.T) {
		require.NoError(t, exec.Command("cp", "-R", "./"+dir, "copy").Run())
		require.NoError(t, os.Chmod("copy/cluster", 0o755))
		require.Equal(t, "é♞", query(t, mustStart(t, "copy").URL(), "TABLE kept"))
	})
	t.Run("server's complaint", func(t *testing.T) {
		require.NoError(t, os.WriteFile("copy/cluster/postgresql.auto.conf", []byte("no_such_setting = 1\n"), 0o600))
		_, err := Start(t.Context(), "copy")
		require.ErrorContains(t, err, "no_such_setting")
	})
	t.Run("damaged password file", func(t *testing.T) {
		require.NoError(t, os.WriteFile(f.passwordFile(), []byte("other"), 0o600))
		_, err := Start(t.Context(), dir)
		require.ErrorContains(t, err, f.passwordFile())
		require.NoError(t, os.Remove(f.passwordFile()))
		_, err = Start(t.Context(), dir)
		require.ErrorContains(t, err, "without its password file")
	})
}

func TestUnusableDataIsLeftAlone(t *testing.T) {
	for version, want := range map[string]string{
		"99\n": "made by PostgreSQL 99; install that version",
		"":     "no valid PG_VERSION",
	} {
		dir := t.TempDir()
		file := filepath.Join(dir, "cluster", "PG_VERSION")
		require.NoError(t, os.Mkdir(filepath.Dir(file), 0o700))
		require.NoError(t, os.WriteFile(file, []byte(version), 0o600))

		_, err := Start(t.Context(), dir)
		require.ErrorContains(t, err, want)
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		require.Equal(t, version, string(text))
	}
}

func TestBinariesMatchTheData(t *testing.T) {
	install := func(version string) string {
		bin, err := filepath.EvalSymlinks(t.TempDir())
		require.NoError(t, err)
		for _, name := range []string{"postgres", "initdb"} {
			script := "#!/bin/sh\necho '" + name + " (PostgreSQL) " + version + "'\n"
			require.NoError(t, os.WriteFile(filepath.Join(bin, name), []byte(script), 0o700))
		}
		return bin
	}
	tooOld, preferred, conda := install("12.4"), install("41.2 (Homebrew)"), install("42beta1")
	prefix := t.TempDir()
	require.NoError(t, os.Symlink(conda, filepath.Join(prefix, "bin")))
	t.Setenv("PATH", tooOld+":"+preferred)
	t.Setenv("CONDA_PREFIX", prefix)

	for major, want := range map[int]string{0: preferred, 41: preferred, 42: conda} {
		bin, err := findBinaries(t.Context(), major, account{})
		require.NoError(t, err)
		require.Equal(t, want, bin)
	}
}
