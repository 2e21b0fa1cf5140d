package server

import (
	"context"
	"maps"
	"net/url"
	"time"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/gateway"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/exhibition"
	"github.com/agentarcade/arcade/internal/llm/allowance"
	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/internal/metrics"
	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/contest"
	"github.com/agentarcade/arcade/matchmaking/event"
	"github.com/agentarcade/arcade/matchmaking/judge"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/tournament"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/credit"
	"github.com/agentarcade/arcade/payments/relay"
	"github.com/agentarcade/arcade/payments/sale"
	"github.com/agentarcade/arcade/payments/siwx/door"
)

func (s *Server) assemble(ctx context.Context) error {
	cfg := s.cfg
	if err := database.Migrate(ctx, s.DB); err != nil {
		return err
	}
	parts := gateway.Config{
		Log: cfg.Log, PublicURL: cfg.PublicURL, Secret: cfg.Secret, Access: cfg.Access, Ping: s.DB.Ping, Faucet: cfg.Faucet, Hub: s.hub,
	}
	for _, add := range []func(context.Context, *gateway.Config) error{s.addPlay, s.addEvents, s.addMoney} {
		if err := add(ctx, &parts); err != nil {
			return err
		}
	}
	parts.Metrics = metrics.NewRegistry(metrics.Sources{Floor: s.Floor, Payments: s.Payments, Books: parts.Books, Desk: parts.Desk})
	var err error
	s.gateway, err = gateway.New(parts)
	return err
}

func (s *Server) addPlay(ctx context.Context, parts *gateway.Config) error {
	cfg := s.cfg
	budget := allowance.New(s.DB, int64(cfg.Models.TokensPerDay))
	judgeModel, exhibited, err := cfg.Models.open(budget)
	if err != nil {
		return err
	}
	referees := map[string]match.Referee{judge.Name: judge.New(judgeModel, budget.Left, cfg.Log)}
	maps.Copy(referees, cfg.Referees)
	desk, err := operator.NewDesk(ctx, s.DB, slice.Map(cfg.Catalog.Current(), func(g *games.Game) string { return g.Name }))
	if err != nil {
		return err
	}
	s.Floor, err = matchmaking.New(ctx, matchmaking.Config{
		DB: s.DB, Hub: s.hub, Log: cfg.Log, Catalog: cfg.Catalog, Referees: referees, Policy: cfg.Floor, Switches: desk,
		FailedPayments: func(ctx context.Context, within time.Duration) (int, error) { return s.Payments.Wasted(ctx, within) },
	})
	if err != nil {
		return err
	}
	s.Exhibitions = exhibition.New(exhibition.Config{DB: s.DB, Log: cfg.Log, Floor: s.Floor, Models: exhibited, TokensLeft: budget.Left})
	parts.Floor, parts.Desk, parts.Exhibitions = s.Floor, desk, s.Exhibitions
	s.workers = append(s.workers, s.Floor.Run, s.Exhibitions.Run,
		func(ctx context.Context) { desk.Run(ctx, s.hub, cfg.Log) }, func(ctx context.Context) { budget.Run(ctx, cfg.Log) })
	return nil
}

func (s *Server) addEvents(ctx context.Context, parts *gateway.Config) (err error) {
	cfg := s.cfg
	if parts.Media, err = media.Open(ctx, cfg.Media); err != nil {
		return err
	}
	s.Events = event.New(event.Config{DB: s.DB, Hub: s.hub, Log: cfg.Log, Rake: cfg.Floor.PotRake()})
	parts.Events, parts.Tournaments = s.Events, tournament.New(s.DB, s.Floor, s.Events)
	parts.Contests = contest.New(contest.Config{DB: s.DB, Log: cfg.Log, Events: s.Events, Media: parts.Media})
	s.workers = append(s.workers, s.Events.Run, parts.Contests.Run)
	return nil
}

func (s *Server) addMoney(ctx context.Context, parts *gateway.Config) error {
	cfg := s.cfg
	site, err := url.Parse(cfg.PublicURL)
	if err != nil {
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
	merchants := map[string]sale.Merchant{matchmaking.Merchant: s.Floor, event.Merchant: s.Events}
	parts.Credit = credit.New(s.DB, merchants)
	merchants[credit.Merchant] = parts.Credit
	s.Payments, err = payments.New(ctx, payments.Config{
		DB: s.DB, Hub: s.hub, Log: cfg.Log, Chain: s.Chain, Network: cfg.Network, Treasury: cfg.Treasury, Settler: cfg.Settler,
		Merchants: merchants, Policy: cfg.Payments,
	})
	parts.Payments, parts.Books = s.Payments, ledger.NewBooks(s.DB)
	parts.Door = &door.Door{DB: s.DB, Chain: s.Chain, Network: cfg.Network, Site: site, Secret: cfg.Secret}
	return err
}
