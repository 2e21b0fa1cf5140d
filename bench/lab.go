package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/postgres"
	"github.com/agentarcade/arcade/internal/testbinary"
)

// A lab is what all rows share: the binary, and a PostgreSQL that is kept in bin/bench with its seeded databases.
type lab struct {
	root        string
	postgresURL url.URL
	postgresPID int
	admin       *pgxpool.Pool
	// paidRates are our paid joins a second, by the number of wallets. Two rows need them.
	paidRates map[int]float64
}

func openLab(t *trial) *lab {
	system, err := procfs.NewDefaultFS()
	require.NoError(t, err, "the benchmark reads /proc, and so needs Linux")
	load, err := system.LoadAvg()
	t.check(err)
	log.Print("building arcade")
	t.lab = &lab{root: filepath.Dir(filepath.Dir(testbinary.Path(t))), paidRates: map[int]float64{}}

	dir := t.kept("postgres")
	server, err := postgres.Start(t.ctx, dir)
	t.check(err)
	t.Cleanup(func() { t.check(server.Close()) })
	at, err := url.Parse(server.URL())
	t.check(err)
	t.postgresURL, t.admin = *at, t.connect(server.URL())
	pidFile, err := os.ReadFile(filepath.Join(dir, "cluster", "postmaster.pid"))
	t.check(err)
	_, err = fmt.Sscan(string(pidFile), &t.postgresPID)
	t.check(err)
	t.dropDatabases("run\\_%") // those of a run that was killed

	cpus, err := system.CPUInfo()
	t.check(err)
	memory, err := system.Meminfo()
	t.check(err)
	t.report.machine = fmt.Sprintf("%d cores of %s, %.0f GiB, %s, %s/%s; load average %.1f at the start. "+
		"PostgreSQL %s with fsync and synchronous_commit on. Anvil with %d ms blocks of %dM gas. All share these cores, over loopback.",
		runtime.NumCPU(), cpus[0].ModelName, float64(*memory.MemTotal)/(1<<20), runtime.Version(), runtime.GOOS, runtime.GOARCH, load.Load1,
		strings.Fields(query[string](t, t.admin, `SHOW server_version`))[0], blockTime.Milliseconds(), blockGas/1_000_000)
	return t.lab
}

// kept is the path of something that outlasts the run.
func (l *lab) kept(name string) string { return filepath.Join(l.root, "bin", "bench", name) }

func (l *lab) databaseURL(name string) string {
	at := l.postgresURL
	at.Path = "/" + name
	return at.String()
}

// newDatabase returns the URL of an empty database.
func (t *trial) newDatabase() string {
	name := "run_" + strings.ToLower(rand.Text())
	t.exec(t.admin, `CREATE DATABASE `+name)
	t.Cleanup(func() { t.dropDatabases(name) })
	return t.databaseURL(name)
}

func (t *trial) dropDatabases(like string) {
	ctx := context.WithoutCancel(t.ctx)
	names, err := database.Values[string](ctx, t.admin, `SELECT datname::text FROM pg_database WHERE datname LIKE $1`, like)
	t.check(err)
	for _, name := range names {
		_, err := t.admin.Exec(ctx, `DROP DATABASE `+name+` WITH (FORCE)`)
		t.check(err)
	}
}

// connect opens a database as the gateway does, and requires that its commits are durable.
func (t *trial) connect(url string) *pgxpool.Pool {
	db, err := database.Open(t.ctx, url)
	t.check(err)
	t.Cleanup(db.Close)
	for _, setting := range []string{"fsync", "synchronous_commit"} {
		require.Equal(t, "on", query[string](t, db, `SHOW `+setting), setting)
	}
	return db
}

func (t *trial) exec(db *pgxpool.Pool, sql string, args ...any) {
	_, err := db.Exec(t.ctx, sql, args...)
	t.check(err)
}

func query[T any](t *trial, db *pgxpool.Pool, sql string, args ...any) (value T) {
	t.check(db.QueryRow(t.ctx, sql, args...).Scan(&value))
	return value
}

// goTool runs the go command in a folder of the repository, and returns its output.
func (t *trial) goTool(folder string, env []string, args ...string) string {
	cmd := exec.CommandContext(t.ctx, "go", args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = filepath.Join(t.root, folder), append(os.Environ(), env...), time.Second
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "go %s: %s", strings.Join(args, " "), out)
	return string(out)
}

// startBaseline runs a server that prints its address, and ends when its input closes.
func (t *trial) startBaseline(program string, env []string, args ...string) (address string, pid int) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	in, err := cmd.StdinPipe()
	t.check(err)
	out, err := cmd.StdoutPipe()
	t.check(err)
	t.check(cmd.Start())
	t.Cleanup(func() {
		t.check(in.Close())
		t.check(cmd.Wait())
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err, "%s did not start", program)
	return strings.TrimSpace(line), cmd.Process.Pid
}
