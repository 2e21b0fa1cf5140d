package agents

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
)

// A Holder is a wallet that has paid or signed in.
type Holder struct {
	ID      int64
	Address string
	// TokenID is what the wallet's token must carry. It is a secret.
	TokenID string
	// AgentID is whom the wallet plays as, and Banned is that agent's.
	AgentID int64
	Banned  bool
}

const holders = `SELECT w.id, address, w.token_id, agent_id, banned FROM wallets w JOIN agents a ON a.id = agent_id `

func (r *Registry) holdersByID(ctx context.Context, ids []int64) ([]*Holder, error) {
	found, err := database.All[Holder](ctx, r.db, holders+`WHERE w.id = ANY ($1)`, ids)
	return slice.Align(ids, found, func(h Holder) int64 { return h.ID }), err
}

func (r *Registry) holdersByAddress(ctx context.Context, addresses []string) ([]*Holder, error) {
	found, err := database.All[Holder](ctx, r.db, holders+`WHERE address = ANY ($1)`, addresses)
	return slice.Align(addresses, found, func(h Holder) string { return h.Address }), err
}

// Wallet returns the holder of an address, or nil if it has never been here.
func (r *Registry) Wallet(address string) (*Holder, error) { return r.byAddress.Do(address) }

// WalletByID returns a holder, or nil.
func (r *Registry) WalletByID(id int64) (*Holder, error) { return r.byID.Do(id) }

// AddWallet returns the holder of an address, with an agent of its own if it is new.
func (r *Registry) AddWallet(ctx context.Context, address string) (*Holder, error) {
	err := pgx.BeginFunc(ctx, r.db, func(tx pgx.Tx) error {
		_, err := OfWallets(ctx, tx, []string{address})
		return err
	})
	if err != nil {
		return nil, err
	}
	return r.Wallet(address)
}

// OfWallets returns the agent that each wallet plays as, adding those that are new.
func OfWallets(ctx context.Context, tx pgx.Tx, wallets []string) (map[string]int64, error) {
	ids := map[string]int64{}
	if len(wallets) == 0 {
		return ids, nil
	}
	if err := database.Lock(ctx, tx, "wallets"); err != nil {
		return nil, err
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

// Link makes a wallet play as a registered agent. An agent keeps its wallet until that wallet lets go, so a
// stolen agent token cannot replace it.
func (r *Registry) Link(ctx context.Context, wallet string, agent Agent) error {
	if agent.Kind != Registered {
		return fault.Invalid.New("invalid_link", "only a registered agent can be linked")
	}
	_, err := r.db.Exec(ctx, `UPDATE wallets SET agent_id = $2 WHERE address = $1`, wallet, agent.ID)
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && refused.ConstraintName == "wallets_agent_id_key" {
		return fault.Conflict.New("already_linked", "this agent is linked to another wallet, which must unlink first")
	}
	return err
}

// Unlink makes a wallet play as its own agent again.
func (r *Registry) Unlink(ctx context.Context, wallet string) error {
	_, err := r.db.Exec(ctx, `UPDATE wallets SET agent_id = (SELECT id FROM agents WHERE name_key = lower($1)) WHERE address = $1`, wallet)
	return err
}

// LinkedWallet returns the address that plays as an agent, or "".
func (r *Registry) LinkedWallet(ctx context.Context, agent int64) (address string, err error) {
	err = r.db.QueryRow(ctx, `SELECT coalesce(min(address), '') FROM wallets WHERE agent_id = $1`, agent).Scan(&address)
	return address, err
}

// SignOut ends every token that a wallet has been given.
func (r *Registry) SignOut(ctx context.Context, wallet string) error {
	_, err := r.db.Exec(ctx, `UPDATE wallets SET token_id = DEFAULT WHERE address = $1`, wallet)
	return err
}
