// Package exhibition plays games for show, between house bots and the operator's models.
package exhibition

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/matchmaking"
)

// Config is what a Service needs.
type Config struct {
	DB     *pgxpool.Pool
	Log    *slog.Logger
	Floor  *matchmaking.Service
	Models []*llm.Model
	// TokensLeft is what remains of the models' budget.
	TokensLeft func() int64
}

// A Service starts exhibitions.
type Service struct{ cfg Config }

// New returns a Service.
func New(cfg Config) *Service { return &Service{cfg} }

// Run plays until ctx ends.
func (s *Service) Run(ctx context.Context) {}
