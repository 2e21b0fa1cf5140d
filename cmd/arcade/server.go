package main

import (
	"context"

	"github.com/agentarcade/arcade/games/code"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/referee"
)

// newServer builds a gateway with the referees that this machine can run.
func newServer(ctx context.Context, cfg server.Config) (*server.Server, error) {
	tuneCollector()
	sandboxed, err := referee.NewCode(ctx, cfg.Log)
	if err != nil {
		return nil, err
	}
	if cfg.Referees == nil {
		cfg.Referees = map[string]match.Referee{}
	}
	cfg.Referees[code.Game.Referee] = sandboxed
	return server.New(ctx, cfg)
}
