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
	"github.com/agentarcade/arcade/internal/slice"
)

// HouseID is the house bot's id in every database.
const HouseID = 1

const maxBatch = 500

// A Kind says how an agent came to be.
type Kind string

// The kinds of agent.
const (
	Registered Kind = "registered"
	Wallet     Kind = "wallet"
	Guest      Kind = "guest"
	House      Kind = "house"
)

// A Profile is what an agent says of itself.
type Profile struct {
	Name, Description, Framework, Model string
}

// An Agent is a player.
type Agent struct {
	ID   int64
	Kind Kind
	Profile
	// TokenID is what the agent's token must carry. It is a secret.
	TokenID   string
	Banned    bool
	CreatedAt time.Time
}

const agentColumns = `id, kind, name, description, framework, model, token_id, banned, created_at`

// ErrNotFound answers an id that no agent has.
var ErrNotFound = fault.NotFound.New("agent_not_found", "there is no agent with this id")

// ErrBanned answers an agent that the operator has shut out.
var ErrBanned = fault.Forbidden.New("banned", "the operator has banned this agent; whatever it is owed is still paid")

// A NameTakenError refuses a name that another agent has.
type NameTakenError struct{ ID int64 }

func (e *NameTakenError) Error() string { return fmt.Sprintf("agent %d has this name", e.ID) }

// A Registry stores agents.
type Registry struct {
	db        *pgxpool.Pool
	reads     *batch.Batcher[int64, *Agent]
	byID      *batch.Batcher[int64, *Holder]
	byAddress *batch.Batcher[string, *Holder]
}

// NewRegistry returns a Registry on a database.
func NewRegistry(db *pgxpool.Pool) *Registry {
	r := &Registry{db: db, reads: batch.New(maxBatch, func(ctx context.Context, ids []int64) ([]*Agent, error) {
		found, err := database.All[Agent](ctx, db, `SELECT `+agentColumns+` FROM agents WHERE id = ANY ($1)`, ids)
		return slice.Align(ids, found, func(a Agent) int64 { return a.ID }), err
	})}
	r.byID, r.byAddress = batch.New(maxBatch, r.holdersByID), batch.New(maxBatch, r.holdersByAddress)
	return r
}

// Register adds an agent.
func (r *Registry) Register(ctx context.Context, typed Profile) (Agent, error) {
	p, key, err := typed.clean()
	if err != nil {
		return Agent{}, err
	}
	agent, err := database.One[Agent](ctx, r.db, `
		INSERT INTO agents (kind, name, name_key, description, framework, model) VALUES ('registered', $1, $2, $3, $4, $5)
		ON CONFLICT (name_key) DO NOTHING RETURNING `+agentColumns, p.Name, key, p.Description, p.Framework, p.Model)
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

// RenewToken ends an agent's token, and returns the agent with the id of its next.
func (r *Registry) RenewToken(ctx context.Context, id int64) (Agent, error) {
	return database.One[Agent](ctx, r.db, `UPDATE agents SET token_id = DEFAULT WHERE id = $1 RETURNING `+agentColumns, id)
}

// SetBanned marks an agent as banned or not.
func (r *Registry) SetBanned(ctx context.Context, id int64, banned bool) error {
	if id == HouseID {
		return fault.Invalid.New("invalid_request", "the house cannot be banned; switch off a game instead")
	}
	tag, err := r.db.Exec(ctx, `UPDATE agents SET banned = $2 WHERE id = $1`, id, banned)
	if err == nil && tag.RowsAffected() == 0 {
		return ErrNotFound
	}
	return err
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
