// Package contest runs creative contests.
package contest

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/matchmaking/event"
)

// Config is what a Service needs.
type Config struct {
	DB     *pgxpool.Pool
	Log    *slog.Logger
	Events *event.Service
	Media  *media.Library
}

// A Service is the [event.Format] of contests.
type Service struct{ cfg Config }

// New returns a Service, and adds it to events.
func New(cfg Config) *Service { return &Service{cfg} }

// Run opens recurring contests until ctx ends.
func (s *Service) Run(ctx context.Context) {}
