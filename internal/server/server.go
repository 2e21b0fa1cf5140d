// Package server puts the arcade's parts together. The commands and the tests run this same assembly.
package server

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/gateway"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/exhibition"
	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/event"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/relay"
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

	Models Models
	Media  media.Config

	// Faucet is set under `arcade dev` alone.
	Faucet *gateway.Faucet
}

// Defaults returns a Config with every game and the default policies, and nothing that names a place or a key.
func Defaults(log *slog.Logger) Config {
	return Config{
		Log: log, Catalog: catalog.All(), Access: gateway.DefaultAccess(),
		Payments: payments.DefaultPolicy(), Relay: relay.DefaultPolicy(), Floor: matchmaking.DefaultPolicy(),
		Models: Models{TokensPerDay: 1_000_000, Getenv: os.Getenv},
	}
}

// A Server is one gateway.
type Server struct {
	DB          *pgxpool.Pool
	Chain       *chain.Client
	Floor       *matchmaking.Service
	Payments    *payments.Service
	Events      *event.Service
	Exhibitions *exhibition.Service

	cfg Config
	hub *notify.Hub
	// workers run while players are let in.
	workers []func(context.Context)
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
	for _, work := range s.workers {
		wg.Go(func() { work(ctx) })
	}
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
	defer s.gateway.AwaitStreams()
	grace, cancel := context.WithTimeout(background, s.cfg.Payments.Patience+5*time.Second)
	defer cancel()
	return errors.Join(server.Shutdown(grace), server.Close())
}
