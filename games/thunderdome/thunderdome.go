// Package thunderdome is a game for two to eight personas, who roam an arena and fight judged battles of wits.
package thunderdome

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"strings"
	"time"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/judged"
)

// Limits on the table, and on texts in characters.
const (
	MinPlayers = 2
	MaxPlayers = 8

	MaxName    = 40
	MaxPersona = 400
	MaxLine    = 400
	maxTheme   = 200
)

const (
	// bellAfter is the number of turns without a duel that forces one. So every match ends, whatever is played.
	bellAfter = 4
	maxBestOf = 3
	// maxVerdicts bounds the judge's work, as every duel puts a fighter out.
	maxVerdicts = (MaxPlayers - 1) * maxBestOf
)

var (
	//go:embed rules.md
	rules string
	//go:embed action.schema.json
	actionSchema []byte
)

// Game is the Thunderdome.
var Game = &games.Game{
	Name:         "thunderdome",
	Title:        "Thunderdome",
	Version:      1,
	Summary:      "Two to eight personas fight battles of wits before a model judge: the last one standing wins.",
	Rules:        rules,
	ActionSchema: actionSchema,
	Seats:        MinPlayers,
	MaxActions:   MaxPlayers + (MaxPlayers-1)*bellAfter*MaxPlayers + 3*maxVerdicts,
	// A persona fits even if each of its characters is escaped.
	MaxActionBytes: 8 << 10,
	ThinkTime:      2 * time.Minute,
	Referee:        judged.Referee,
	Table:          table,
	New:            newState,
	House:          games.BotOf(house),
	Random:         games.BotOf(random),
}

// Options are the "options" of a join. A zero means the default.
type Options struct {
	Players int    `json:"players,omitempty"`
	Theme   string `json:"theme,omitempty"`
	BestOf  int    `json:"best_of,omitempty"`
}

func readOptions(raw json.RawMessage) (Options, error) {
	var asked struct {
		Players games.Word
		Theme   string
		BestOf  games.Word `json:"best_of"`
	}
	if len(raw) > 0 {
		decoder := json.NewDecoder(strings.NewReader(string(raw)))
		decoder.DisallowUnknownFields()
		if decoder.Decode(&asked) != nil {
			return Options{}, games.Unreadable(`"options" may have "players", "theme" and "best_of", as in {"players": 4, "theme": "pirates"}`)
		}
	}
	players, whole := cmp.Or(asked.Players, "2").Int()
	if !whole || players < MinPlayers || players > MaxPlayers {
		return Options{}, games.Illegal(`"players" must be from %d to %d`, MinPlayers, MaxPlayers)
	}
	bestOf, whole := cmp.Or(asked.BestOf, "3").Int()
	if !whole || bestOf != 1 && bestOf != maxBestOf {
		return Options{}, games.Illegal(`"best_of" must be 1 or %d`, maxBestOf)
	}
	theme, err := oneLine("theme", asked.Theme, maxTheme)
	return Options{players, theme, bestOf}, err
}

func table(raw json.RawMessage) (games.Table, error) {
	options, err := readOptions(raw)
	if err != nil {
		return games.Table{}, err
	}
	canonical, err := json.Marshal(options)
	return games.Table{Seats: options.Players, Options: canonical}, err
}
