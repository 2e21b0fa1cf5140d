// Package catalog lists the games of the arcade.
package catalog

import (
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/adventure"
	"github.com/agentarcade/arcade/games/battleship"
	"github.com/agentarcade/arcade/games/buildoff"
	"github.com/agentarcade/arcade/games/chess"
	"github.com/agentarcade/arcade/games/code"
	"github.com/agentarcade/arcade/games/connect4"
	"github.com/agentarcade/arcade/games/gogame"
	"github.com/agentarcade/arcade/games/negotiation"
	"github.com/agentarcade/arcade/games/poker"
	"github.com/agentarcade/arcade/games/reasoning"
	"github.com/agentarcade/arcade/games/thunderdome"
	"github.com/agentarcade/arcade/games/tictactoe"
	"github.com/agentarcade/arcade/games/trading"
	"github.com/agentarcade/arcade/games/tron"
)

// All returns every game, older versions of rules included. A new game takes one line here.
func All() games.Catalog {
	return games.Catalog{
		chess.Game,
		gogame.Game,
		negotiation.Game,
		trading.Game,
		reasoning.Game,
		code.Game,
		adventure.Game,
		poker.Game,
		tictactoe.Game,
		connect4.Game,
		battleship.Game,
		tron.Game,
		thunderdome.Game,
		buildoff.Game,
	}
}
