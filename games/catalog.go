package games

// A Catalog is a list of games. It may hold several versions of one.
type Catalog []*Game

// Latest returns the newest version of a game, or nil.
func (c Catalog) Latest(name string) *Game {
	var latest *Game
	for _, game := range c {
		if game.Name == name && (latest == nil || game.Version > latest.Version) {
			latest = game
		}
	}
	return latest
}

// Version returns the rules that a stored match was played by, or nil.
func (c Catalog) Version(name string, version int) *Game {
	for _, game := range c {
		if game.Name == name && game.Version == version {
			return game
		}
	}
	return nil
}

// Current returns the newest version of each game.
func (c Catalog) Current() Catalog {
	var current Catalog
	for _, game := range c {
		if c.Latest(game.Name) == game {
			current = append(current, game)
		}
	}
	return current
}
