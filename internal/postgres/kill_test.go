package postgres

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

const (
	ownerVariable = "POSTGRES_TEST_OWNER"
	temporary     = "temporary"
	patience      = time.Minute
)

// TestMain lets the test binary stand in for a program that owns a server.
func TestMain(m *testing.M) {
	var s *Server
	var err error
	switch dir := os.Getenv(ownerVariable); dir {
	case "":
		os.Exit(m.Run())
	case temporary:
		s, err = StartTemp(context.Background(), false)
	default:
		s, err = Start(context.Background(), dir)
	}
	if err != nil {
		panic(err)
	}
	fmt.Println(s.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
	_ = s.Close()
}

type owner struct {
	cmd *exec.Cmd
	out *bufio.Reader
}

func startOwner(t *testing.T, dir string, env ...string) owner {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.Command(self)
	cmd.Env = append(append(os.Environ(), env...), ownerVariable+"="+dir)
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, err = cmd.StdinPipe()
	require.NoError(t, err)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	return owner{cmd, bufio.NewReader(out)}
}

func (o owner) url(t *testing.T) string {
	t.Helper()
	line, err := o.out.ReadString('\n')
	require.NoError(t, err)
	return strings.TrimSpace(line)
}

// kill takes the owner's whole process group, as a supervisor would.
func (o owner) kill(t *testing.T) {
	t.Helper()
	require.NoError(t, syscall.Kill(-o.cmd.Process.Pid, syscall.SIGKILL))
}

func TestKilledOwner(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()

	duringInitdb := startOwner(t, dir)
	require.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(dir, "cluster.new", "PG_VERSION"))
		return err == nil
	}, patience, pollInterval)
	duringInitdb.kill(t)

	serving := startOwner(t, dir)
	url := serving.url(t)
	query(t, url, "CREATE TABLE kept AS SELECT 42")
	bystander, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer bystander.Close(t.Context())
	serving.kill(t)

	s := mustStart(t, dir)
	require.Equal(t, "42", query(t, s.URL(), "TABLE kept"))
	require.Error(t, bystander.Ping(t.Context()), "the old server is gone")
}

func TestKilledOwnerLeavesNoTemporaryServer(t *testing.T) {
	t.Parallel()
	tmp := t.TempDir()
	empty := func() bool {
		entries, err := os.ReadDir(tmp)
		return err == nil && len(entries) == 0
	}
	o := startOwner(t, temporary, "TMPDIR="+tmp)
	conn, err := pgx.Connect(t.Context(), o.url(t))
	require.NoError(t, err)
	defer conn.Close(t.Context())
	require.False(t, empty())

	o.kill(t)
	require.Eventually(t, empty, patience, pollInterval)
	require.Error(t, conn.Ping(t.Context()))
}
