// Withdocker runs a command with TEST_DATABASE_URL naming a fresh PostgreSQL
// container, and removes the container afterwards:
//
//	go run ./internal/testdb/withdocker go test ./...
//
// It is a program of its own so that no test binary links a Docker client.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/ory/dockertest/v3"
	"github.com/ory/dockertest/v3/docker"

	"github.com/agentarcade/arcade/internal/loop"
)

const (
	imageTag     = "17"
	port         = "5432/tcp"
	readyTimeout = 2 * time.Minute
	// lifetime ends a container whose runner was killed before it could remove it.
	lifetime = "2h"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "withdocker:", err)
		os.Exit(1)
	}
}

func run(command []string) (err error) {
	if len(command) == 0 {
		return errors.New("usage: withdocker COMMAND [ARGUMENT...]")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	pool, err := dockertest.NewPool("")
	if err == nil {
		err = pool.Client.PingWithContext(ctx)
	}
	if err != nil {
		return fmt.Errorf("no Docker engine answers; start one or set DOCKER_HOST, or use `make test`, which needs none: %w", err)
	}
	password := rand.Text()
	container, err := pool.RunWithOptions(&dockertest.RunOptions{
		Repository:   "postgres",
		Tag:          imageTag,
		Env:          []string{"POSTGRES_PASSWORD=" + password},
		Entrypoint:   []string{"timeout", "--signal=INT", lifetime, "docker-entrypoint.sh"},
		Cmd:          []string{"postgres", "--fsync=off", "--max_connections=500"},
		PortBindings: map[docker.Port][]docker.PortBinding{port: {{HostIP: "127.0.0.1"}}},
	}, func(host *docker.HostConfig) {
		host.AutoRemove = true
		host.PublishAllPorts = false
	})
	if err != nil {
		return fmt.Errorf("start a postgres:%s container: %w", imageTag, err)
	}
	defer func() { err = errors.Join(err, pool.Purge(container)) }()

	url := fmt.Sprintf("postgres://postgres:%s@127.0.0.1:%s/postgres?sslmode=disable", password, container.GetPort(port))
	if err := awaitReady(ctx, url); err != nil {
		return fmt.Errorf("reach PostgreSQL in its container: %w", err)
	}
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "TEST_DATABASE_URL="+url)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}

func awaitReady(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	for {
		conn, err := pgconn.Connect(ctx, url)
		if err == nil {
			return conn.Close(ctx)
		}
		if loop.Sleep(ctx, 200*time.Millisecond) != nil {
			return err
		}
	}
}
