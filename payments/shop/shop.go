// Package shop puts together all that a paywall needs behind it, for an app that is not the arcade.
package shop

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/counter"
	"github.com/agentarcade/arcade/payments/relay"
	"github.com/agentarcade/arcade/payments/sale"
	"github.com/agentarcade/arcade/payments/x402"
)

// Config says where a shop keeps its books and takes its money.
type Config struct {
	// DatabaseURL names a PostgreSQL database for the shop alone. Open makes its tables.
	DatabaseURL string
	Network     x402.Network
	RPCURLs     []string
	// Treasury receives the payments and signs refunds. Relayer holds the ETH for their gas.
	Treasury, Relayer *ecdsa.PrivateKey

	// Tune, if set, changes the policy from its defaults, which suit real money on Base.
	Tune func(*Policy)
	// Log is by default [slog.Default].
	Log *slog.Logger
}

// Policy is a shop's timings and limits.
type Policy struct {
	Payments payments.Policy
	Relay    relay.Policy
	// RefundAfter is the time for a buyer who was told "paying" to come back, and again for a handler to answer.
	RefundAfter time.Duration
}

// A Shop settles payments and pays refunds until it is closed.
type Shop struct {
	Cashier *payments.Service
	Counter *counter.Counter
	// Books show the takings, and withdraw them.
	Books *ledger.Books

	db      *pgxpool.Pool
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Open refuses to go on if anything about the database or the chain is wrong. The context bounds the start alone.
func Open(ctx context.Context, cfg Config) (*Shop, error) {
	if cfg.Network.ChainID == 0 || len(cfg.RPCURLs) == 0 || cfg.Treasury == nil || cfg.Relayer == nil || cfg.DatabaseURL == "" {
		return nil, errors.New("a shop needs a DatabaseURL, a Network, RPCURLs, and the keys of a Treasury and a Relayer")
	}
	if cfg.Treasury.Equal(cfg.Relayer) {
		return nil, errors.New("the Treasury and the Relayer need a key each, so that the one that sends transactions holds only gas")
	}
	cfg.Log = cmp.Or(cfg.Log, slog.Default())
	policy := Policy{payments.DefaultPolicy(), relay.DefaultPolicy(), 5 * time.Minute}
	if cfg.Tune != nil {
		cfg.Tune(&policy)
	}
	db, err := database.Open(ctx, cfg.DatabaseURL)
	if err != nil {
		return nil, err
	}
	s, hub := &Shop{Counter: counter.New(db, policy.RefundAfter), Books: ledger.NewBooks(db), db: db}, notify.NewHub(db, cfg.Log)
	if s.Cashier, err = s.newCashier(ctx, cfg, policy, hub); err != nil {
		db.Close()
		return nil, err
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.running.Go(func() { hub.Run(ctx) })
	s.running.Go(func() { s.Cashier.Run(ctx) })
	s.running.Go(func() { s.Counter.Run(ctx, cfg.Log) })
	return s, nil
}

func (s *Shop) newCashier(ctx context.Context, cfg Config, policy Policy, hub *notify.Hub) (*payments.Service, error) {
	if err := database.Migrate(ctx, s.db); err != nil {
		return nil, err
	}
	node, err := chain.Dial(cfg.RPCURLs...)
	if err != nil {
		return nil, err
	}
	relayer, err := relay.New(ctx, relay.Config{DB: s.db, Log: cfg.Log, Chain: node, Network: cfg.Network, Key: cfg.Relayer, Policy: policy.Relay})
	if err != nil {
		return nil, err
	}
	return payments.New(ctx, payments.Config{
		DB: s.db, Hub: hub, Log: cfg.Log, Chain: node, Network: cfg.Network, Treasury: cfg.Treasury, Settler: relayer,
		Merchants: map[string]sale.Merchant{counter.Name: s.Counter}, Policy: policy.Payments,
	})
}

// Close stops the shop. Call it after the last request has been answered. What is under way goes on at the next Open.
func (s *Shop) Close() {
	s.stop()
	s.running.Wait()
	s.db.Close()
}
