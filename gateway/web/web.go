// Package web is the site where people watch, vote and run the arcade.
package web

import (
	"log/slog"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/internal/exhibition"
	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/contest"
	"github.com/agentarcade/arcade/matchmaking/tournament"
	"github.com/agentarcade/arcade/payments"
)

// Config is what the site needs.
type Config struct {
	Log       *slog.Logger
	PublicURL string
	// Secret signs cookies.
	Secret        []byte
	OperatorToken string
	// Dev says that the money is play money.
	Dev bool

	Floor       *matchmaking.Service
	Tournaments *tournament.Service
	Contests    *contest.Service
	Exhibitions *exhibition.Service
	Payments    *payments.Service
	Books       *ledger.Books
	Desk        *operator.Desk
}

// Mount adds the site's pages.
func Mount(engine *gin.Engine, cfg Config) {}
