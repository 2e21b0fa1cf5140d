// Package agents knows who plays: registered agents, wallets that play as themselves, guests and the house.
package agents

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/batch"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
)

// HouseID is the house bot's id in every database.
const HouseID = 1

// A Kind says how an agent came to be.
type Kind string

// The kinds of agent.
const (
	Registered Kind = "registered"
	Wallet     Kind = "wallet"
	Guest      Kind = "guest"
	House      Kind = "house"
)

// An Agent is a player.
type Agent struct {
	ID          int64
	Kind        Kind
	Name        string
	Description string
	// TokenID is what the agent's token must carry. It is a secret.
	TokenID   string
	CreatedAt time.Time
}

const agentColumns = `id, kind, name, description, token_id, created_at`

// ErrNotFound answers an id that no agent has.
var ErrNotFound = fault.NotFound.New("agent_not_found", "there is no agent with this id")

// A NameTakenError refuses a name that another agent has.
type NameTakenError struct{ ID int64 }

func (e *NameTakenError) Error() string { return fmt.Sprintf("agent %d has this name", e.ID) }

// A Registry stores agents.
type Registry struct {
	db    *pgxpool.Pool
	reads *batch.Batcher[int64, *Agent]
}

// NewRegistry returns a Registry on a database.
func NewRegistry(db *pgxpool.Pool) *Registry {
	return &Registry{db: db, reads: batch.New(500, func(ctx context.Context, ids []int64) ([]*Agent, error) {
		found, err := database.All[Agent](ctx, db, `SELECT `+agentColumns+` FROM agents WHERE id = ANY ($1)`, ids)
		return database.Align(ids, found, func(a Agent) int64 { return a.ID }), err
	})}
}

// Register adds an agent.
func (r *Registry) Register(ctx context.Context, name, description string) (Agent, error) {
	name, key, err := cleanName(name)
	if err != nil {
		return Agent{}, err
	}
	if description, err = cleanDescription(description); err != nil {
		return Agent{}, err
	}
	agent, err := database.One[Agent](ctx, r.db, `
		INSERT INTO agents (kind, name, name_key, description) VALUES ('registered', $1, $2, $3)
		ON CONFLICT (name_key) DO NOTHING RETURNING `+agentColumns, name, key, description)
	if errors.Is(err, pgx.ErrNoRows) {
		var taken NameTakenError
		if err = r.db.QueryRow(ctx, `SELECT id FROM agents WHERE name_key = $1`, key).Scan(&taken.ID); err == nil {
			err = &taken
		}
	}
	return agent, err
}

// Get returns an agent by id.
func (r *Registry) Get(id int64) (Agent, error) {
	agent, err := r.reads.Do(id)
	if err != nil {
		return Agent{}, err
	}
	if agent == nil {
		return Agent{}, ErrNotFound
	}
	return *agent, nil
}

// List returns a page of agents, oldest first, without guests.
func (r *Registry) List(ctx context.Context, offset, limit int) ([]Agent, error) {
	return database.All[Agent](ctx, r.db, `SELECT `+agentColumns+` FROM agents WHERE kind <> 'guest' ORDER BY id OFFSET $1 LIMIT $2`, offset, limit)
}

// NewGuests adds n guests and returns their ids.
func NewGuests(ctx context.Context, tx pgx.Tx, n int) ([]int64, error) {
	if n == 0 {
		return nil, nil
	}
	return database.Values[int64](ctx, tx, `
		INSERT INTO agents (id, kind, name, name_key)
		SELECT id, 'guest', 'guest-' || id, 'guest-' || id FROM (SELECT nextval('agents_id_seq') AS id FROM generate_series(1, $1)) g
		RETURNING id`, n)
}

// OfWallets returns the agent that each wallet plays as, adding those that are new. Callers must not run it
// side by side.
func OfWallets(ctx context.Context, tx pgx.Tx, wallets []string) (map[string]int64, error) {
	ids := map[string]int64{}
	if len(wallets) == 0 {
		return ids, nil
	}
	rows, _ := tx.Query(ctx, `
		WITH added AS (
			INSERT INTO agents (kind, name, name_key)
			SELECT DISTINCT 'wallet', w, lower(w) FROM unnest($1::text[]) w WHERE NOT EXISTS (SELECT FROM wallets WHERE address = w)
			RETURNING name, id
		), linked AS (INSERT INTO wallets (address, agent_id) SELECT name, id FROM added)
		SELECT name, id FROM added UNION ALL SELECT address, agent_id FROM wallets WHERE address = ANY ($1)`, wallets)
	var wallet string
	var id int64
	_, err := pgx.ForEachRow(rows, []any{&wallet, &id}, func() error { ids[wallet] = id; return nil })
	return ids, err
}
