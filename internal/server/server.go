// Package server puts the arcade's parts together. The commands and the tests run this same assembly.
package server

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/gateway"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/metrics"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/credit"
	"github.com/agentarcade/arcade/payments/relay"
	"github.com/agentarcade/arcade/payments/sale"
	"github.com/agentarcade/arcade/payments/siwx/door"
	"github.com/agentarcade/arcade/payments/x402"
)

// Config is all that a gateway is told.
type Config struct {
	Log         *slog.Logger
	DatabaseURL string
	// PublicURL is the scheme and host at which agents reach the gateway.
	PublicURL string
	// Secret signs tokens. Gateways on one database share it.
	Secret []byte
	Access gateway.Access

	Network           x402.Network
	RPCURLs           []string
	Treasury, Relayer *ecdsa.PrivateKey
	Payments          payments.Policy
	Relay             relay.Policy
	// Settler, if it is set, takes the place of the relayer.
	Settler payments.Settler

	Catalog  games.Catalog
	Referees map[string]match.Referee
	Floor    matchmaking.Policy

	// Faucet is set under `arcade dev` alone.
	Faucet *gateway.Faucet
}

// Defaults returns a Config with every game and the default policies, and nothing that names a place or a key.
func Defaults(log *slog.Logger) Config {
	return Config{
		Log: log, Catalog: catalog.All(), Access: gateway.DefaultAccess(),
		Payments: payments.DefaultPolicy(), Relay: relay.DefaultPolicy(), Floor: matchmaking.DefaultPolicy(),
	}
}

// A Server is one gateway.
type Server struct {
	DB       *pgxpool.Pool
	Chain    *chain.Client
	Floor    *matchmaking.Service
	Payments *payments.Service

	cfg     Config
	hub     *notify.Hub
	desk    *operator.Desk
	gateway *gateway.Gateway
}

// New connects to the database and the chain, and refuses to go on if anything about them is wrong.
func New(ctx context.Context, cfg Config) (*Server, error) {
	db, err := database.Open(ctx, cfg.DatabaseURL)
	if err != nil {
		return nil, err
	}
	s := &Server{DB: db, cfg: cfg, hub: notify.NewHub(db, cfg.Log)}
	if err := s.assemble(ctx); err != nil {
		db.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) assemble(ctx context.Context) (err error) {
	cfg := s.cfg
	if err := database.Migrate(ctx, s.DB); err != nil {
		return err
	}
	if s.Chain, err = chain.Dial(cfg.RPCURLs...); err != nil {
		return err
	}
	if cfg.Settler == nil {
		cfg.Settler, err = relay.New(ctx, relay.Config{DB: s.DB, Log: cfg.Log, Chain: s.Chain, Network: cfg.Network, Key: cfg.Relayer, Policy: cfg.Relay})
		if err != nil {
			return err
		}
	}
	site, err := url.Parse(cfg.PublicURL)
	if err != nil {
		return err
	}
	if s.desk, err = operator.NewDesk(ctx, s.DB, database.Column(cfg.Catalog.Current(), func(g *games.Game) string { return g.Name })); err != nil {
		return err
	}
	s.Floor, err = matchmaking.New(ctx, matchmaking.Config{
		DB: s.DB, Hub: s.hub, Log: cfg.Log, Catalog: cfg.Catalog, Referees: cfg.Referees, Policy: cfg.Floor, Switches: s.desk,
		FailedPayments: func(ctx context.Context, within time.Duration) (int, error) { return s.Payments.Wasted(ctx, within) },
	})
	if err != nil {
		return err
	}
	merchants := map[string]sale.Merchant{matchmaking.Merchant: s.Floor}
	credits := credit.New(s.DB, merchants)
	merchants[credit.Merchant] = credits
	s.Payments, err = payments.New(ctx, payments.Config{
		DB: s.DB, Hub: s.hub, Log: cfg.Log, Chain: s.Chain, Network: cfg.Network, Treasury: cfg.Treasury, Settler: cfg.Settler,
		Merchants: merchants, Policy: cfg.Payments,
	})
	if err != nil {
		return err
	}
	books := ledger.NewBooks(s.DB)
	s.gateway, err = gateway.New(gateway.Config{
		Log: cfg.Log, PublicURL: cfg.PublicURL, Secret: cfg.Secret, Access: cfg.Access,
		Floor: s.Floor, Payments: s.Payments, Books: books, Ping: s.DB.Ping, Faucet: cfg.Faucet, Credit: credits, Desk: s.desk, Hub: s.hub,
		Metrics: metrics.NewRegistry(metrics.Sources{Floor: s.Floor, Payments: s.Payments, Books: books, Desk: s.desk}),
		Door:    &door.Door{DB: s.DB, Chain: s.Chain, Network: cfg.Network, Site: site, Secret: cfg.Secret},
	})
	return err
}

// Serve answers requests until ctx ends, lets those under way finish, and closes the server.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer s.DB.Close()
	var wg sync.WaitGroup
	defer wg.Wait()
	// Clocks stop as soon as players are shut out, but payments settle until the last request is answered.
	ctx, stopClocks := context.WithCancel(ctx)
	defer stopClocks()
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	wg.Go(func() { s.Floor.Run(ctx) })
	wg.Go(func() { s.desk.Run(ctx, s.hub, s.cfg.Log) })
	wg.Go(func() { s.hub.Run(background) })
	wg.Go(func() { s.Payments.Run(background) })

	server := &http.Server{
		Handler: s.gateway, ErrorLog: slog.NewLogLogger(s.cfg.Log.Handler(), slog.LevelWarn), MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: gateway.MaxWait + 30*time.Second, IdleTimeout: 2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.gateway.Drain()
	grace, cancel := context.WithTimeout(background, s.cfg.Payments.Patience+5*time.Second)
	defer cancel()
	return errors.Join(server.Shutdown(grace), server.Close())
}
