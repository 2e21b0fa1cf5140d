package testdb

import (
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func TestMain(m *testing.M) { Main(m) }

const countTables = "SELECT count(*) FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')"

func dial(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	return conn
}

func tables(t *testing.T, url string) (count int) {
	t.Helper()
	conn := dial(t, url)
	defer conn.Close(t.Context())
	require.NoError(t, conn.QueryRow(t.Context(), countTables).Scan(&count))
	return count
}

func TestEachDatabaseIsMigratedAndApart(t *testing.T) {
	first := New(t)
	_, err := first.Exec(t.Context(), "CREATE TABLE only_here ()")
	require.NoError(t, err)

	migrated := tables(t, URL(t))
	require.Positive(t, migrated)
	require.Equal(t, migrated+1, tables(t, first.Config().ConnString()))
	require.Zero(t, tables(t, EmptyURL(t)))
}

func TestDatabaseIsDroppedDespiteAnOpenConnection(t *testing.T) {
	var url string
	var leaked *pgx.Conn
	t.Run("owner", func(t *testing.T) {
		url = URL(t)
		leaked = dial(t, url)
	})
	defer leaked.Close(t.Context())

	_, err := pgx.Connect(t.Context(), url)
	var refusal *pgconn.PgError
	require.ErrorAs(t, err, &refusal)
	require.Equal(t, "3D000", refusal.Code, "no such database")
}

func TestRivalBinariesShareOneTemplate(t *testing.T) {
	s := serverFor(t)
	if len(embedded) > 0 {
		// This server is ours alone, so the rivals can start from nothing.
		name, err := s.template()
		require.NoError(t, err)
		require.NoError(t, s.exec("ALTER DATABASE "+name+" RENAME TO "+name+"_draft"))
	}
	var rivals errgroup.Group
	for range 4 {
		rivals.Go(func() error {
			_, err := s.migratedTemplate()
			return err
		})
	}
	require.NoError(t, rivals.Wait())
	require.Positive(t, tables(t, URL(t)))
}

func TestTemplateNameFollowsTheMigrations(t *testing.T) {
	name := func(path, text string) string {
		name, err := templateName(fstest.MapFS{path: {Data: []byte(text)}})
		require.NoError(t, err)
		return name
	}
	original := name("sql/1.sql", "a")
	require.Equal(t, original, name("sql/1.sql", "a"))
	require.NotEqual(t, original, name("sql/1.sql", "b"))
	require.NotEqual(t, original, name("sql/2.sql", "a"))
}

func TestServerURLForms(t *testing.T) {
	for _, address := range []string{
		"postgres://u:p@127.0.0.1:1/shared?sslmode=disable",
		"postgresql://127.0.0.1:1",
		"postgres:///?host=127.0.0.1&port=1&dbname=shared",
	} {
		s, err := connect(address)
		require.NoError(t, err)
		s.admin.Close()
		config, err := pgx.ParseConfig(s.urlOf("own"))
		require.NoError(t, err)
		require.Equal(t, "own", config.Database, address)
	}
	_, err := connect("host=127.0.0.1 dbname=shared")
	require.ErrorContains(t, err, "must look like postgres://")
}
