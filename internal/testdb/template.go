package testdb

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"

	"github.com/agentarcade/arcade/internal/database"
)

// migratedTemplate returns the name of a database with today's migrations,
// building it unless some test binary already has.
func (s *server) migratedTemplate() (string, error) {
	name, err := templateName(database.Migrations)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	pooled, err := s.admin.Acquire(ctx)
	if err != nil {
		return "", err
	}
	conn := pooled.Hijack()
	defer conn.Close(ctx) // releases the lock
	if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock(hashtext($1))", name); err != nil {
		return "", err
	}
	var exists bool
	err = conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", name).Scan(&exists)
	if err != nil || exists {
		return name, err
	}

	// The template takes its name last, so a half-migrated one is never cloned.
	draft := name + "_draft"
	if err := s.exec("DROP DATABASE IF EXISTS " + draft + " WITH (FORCE)"); err != nil {
		return "", err
	}
	if err := s.exec("CREATE DATABASE " + draft + " TEMPLATE template0"); err != nil {
		return "", err
	}
	if err := migrate(ctx, s.urlOf(draft)); err != nil {
		return "", err
	}
	// One open connection to a template would block every clone.
	if err := s.exec("ALTER DATABASE " + draft + " ALLOW_CONNECTIONS false"); err != nil {
		return "", err
	}
	return name, s.exec("ALTER DATABASE " + draft + " RENAME TO " + name)
}

func migrate(ctx context.Context, url string) error {
	pool, err := database.Open(ctx, url)
	if err != nil {
		return err
	}
	defer pool.Close()
	return database.Migrate(ctx, pool)
}

// templateName changes whenever a migration's name or text does.
func templateName(migrations fs.FS) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(migrations, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(migrations, path)
		fmt.Fprintf(hash, "%q %q\n", path, text)
		return err
	})
	return fmt.Sprintf("arcade_template_%x", hash.Sum(nil)[:12]), err
}
