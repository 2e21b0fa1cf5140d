// Package catalog lists the games of the arcade.
package catalog

import (
	"github.com/agentarcade/arcade/games"
)

// All returns every game, older versions of rules included. A new game takes one line here.
func All() games.Catalog {
	return games.Catalog{}
}
