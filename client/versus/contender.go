package versus

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/games"
)

// A Contender is a model or a bot that plays any number of games as one agent.
type Contender struct {
	// Name is for reports.
	Name   string
	Client *client.Client
	// One of Model and Bot is set. Model is copied for each game.
	Model *model.Player
	Bot   games.Bot
}

// Register makes the contender a new agent.
func (c Contender) Register(ctx context.Context, description string) error {
	_, err := c.Client.Register(ctx, fmt.Sprintf("%.56s %s", c.Name, strings.ToLower(rand.Text()[:6])), description)
	return err
}

// Enter returns the contender as an entrant for one table, and the counts that its play will fill.
func (c Contender) Enter() (Entrant, *model.Stats) {
	if c.Model == nil {
		return Entrant{Client: c.Client, Player: client.Bot(c.Bot)}, &model.Stats{}
	}
	player := *c.Model
	return Entrant{Client: c.Client, Model: player.Model.Name, Player: &player}, &player.Stats
}
