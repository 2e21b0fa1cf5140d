package main

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/games/chess"
	"github.com/agentarcade/arcade/internal/database"
)

//go:embed seed.sql
var seedSQL string

const (
	matchesPerAgent = 10
	// fullLogs is the number of matches, evenly spread, that have seededPlies moves. The others have none.
	fullLogs    = 1000
	seededPlies = 80
)

const seedLogs = `
	INSERT INTO match_actions (match_id, seq, seat, kind, body, reasoning, at)
	SELECT id, seq, (seq - 1) % 2, 'action', body, '', created_at FROM matches, unnest($1::text[]) WITH ORDINALITY m (body, seq) WHERE id % $2 = 0
	UNION ALL
	SELECT id, CASE WHEN id % $2 = 0 THEN cardinality($1) + 1 ELSE 1 END, 1, 'resign', '', '', finished_at FROM matches
	ORDER BY 1, 2`

// seeded returns the URL of a database with so many agents. It is kept until the schema or the seed changes.
func (t *trial) seeded(agents int) string {
	fill := strings.NewReplacer("@AGENTS", fmt.Sprint(agents), "@VERSION", fmt.Sprint(chess.Game.Version)).Replace(seedSQL)
	script := t.chessGames(1, seededPlies)[0]
	recipe := fmt.Append(nil, fill, seedLogs, script, fullLogs)
	migrations, err := filepath.Glob(filepath.Join(t.root, "internal", "database", "migrations", "*.sql"))
	t.check(err)
	for _, path := range migrations {
		text, err := os.ReadFile(path)
		t.check(err)
		recipe = append(recipe, text...)
	}
	name := fmt.Sprintf("seeded_%d_%.6x", agents, sha256.Sum256(recipe))

	if !query[bool](t, t.admin, `SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)`, name) {
		log.Printf("   seeding %s agents, once", count(agents))
		t.dropDatabases(fmt.Sprintf(`seeded\_%d\_%%`, agents))
		// It gets its name last, so that half a seed is never used.
		db := t.connect(t.newDatabase())
		t.check(database.Migrate(t.ctx, db))
		t.check(pgx.BeginFunc(t.ctx, db, func(tx pgx.Tx) error {
			_, err := tx.Exec(t.ctx, fill)
			return err
		}))
		t.exec(db, seedLogs, script, agents*matchesPerAgent/fullLogs)
		t.exec(db, `VACUUM ANALYZE`)
		t.exec(db, `CHECKPOINT`)
		db.Close()
		t.exec(t.admin, `ALTER DATABASE `+db.Config().ConnConfig.Database+` RENAME TO `+name)
	}
	// The last run's chain is gone, and no money moved on it.
	t.exec(t.connect(t.databaseURL(name)), `DELETE FROM deployment`)
	return t.databaseURL(name)
}
