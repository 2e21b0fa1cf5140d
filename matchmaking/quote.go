package matchmaking

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// publicRoom is where everyone meets who names no room.
const publicRoom = ""

// A Request is a join as it was typed. Empty fields take their defaults.
type Request struct {
	// AgentID is 0 for a guest, or for a wallet that plays as itself.
	AgentID               int64
	Game, Clock, Opponent string
	// RetryKey is a hash of a secret that the caller repeats with a retry, or empty.
	RetryKey string
	Options  json.RawMessage
	// Room is a secret that those who want to meet have shared. Place is a seat in it, from 1.
	Room  string
	Place int
	// Band is how far an opponent's rating may be from the agent's, at first.
	Band int
	// Model is the language model that is said to play.
	Model string
}

// A Ticket is a request that can be met, with its terms.
type Ticket struct {
	AgentID  int64
	Game     string
	Clock    match.Clock
	Opponent Opponent
	RetryKey string
	Price    decimal.Decimal
	// Rake is the operator's share of the pot.
	Rake decimal.Decimal
	// Room begins with its kind, so that no room that a caller names is a challenge's or a fixture's.
	Room      string
	TableSize int
	Options   string
	Place     int
	Band      int
	// Rival is the agent that is challenged, or 0.
	Rival int64
	Model string
	// ModelVerified says that the operator runs the model, which only a fixture can say.
	ModelVerified bool
}

// Quote checks all that could refuse a join, so that nothing does once money has moved.
func (s *Service) Quote(r Request) (Ticket, error) {
	game, err := s.Listing(cmp.Or(word(r.Game), AlwaysFree))
	if err != nil {
		return Ticket{}, err
	}
	t := Ticket{
		AgentID: r.AgentID, Game: game.Name, RetryKey: r.RetryKey, Price: game.Price, Band: r.Band,
		Clock: cmp.Or(match.Clock(word(r.Clock)), match.Standard), Opponent: cmp.Or(Opponent(word(r.Opponent)), AnyOpponent),
	}
	if _, ok := game.Clocks[t.Clock]; !ok {
		return Ticket{}, fault.Invalid.New("unknown_clock", `for %s, "clock" must be one of %v`, game.Name, match.ClocksFor(game.Game))
	}
	if !slices.Contains([]Opponent{AnyOpponent, AgentOpponent, HouseOpponent}, t.Opponent) {
		return Ticket{}, fault.Invalid.New("unknown_opponent", `"opponent" must be any, agent or house`)
	}
	if t.Model, err = agents.CleanLabel("model", r.Model); err != nil {
		return Ticket{}, err
	}
	if err := t.setTable(game.Game, r.Options); err != nil {
		return Ticket{}, err
	}
	if err := t.setRoom(strings.TrimSpace(r.Room), r.Place); err != nil {
		return Ticket{}, err
	}
	t.Rake = s.rake(game.Game, t.Opponent)
	return t, game.Closed
}

func (t *Ticket) setTable(game *games.Game, options json.RawMessage) error {
	if slices.Contains([]string{"", "null", "{}"}, string(options)) {
		options = nil
	}
	if game.Table == nil && options != nil {
		return fault.Invalid.New("invalid_options", `%s has no "options"`, game.Name)
	}
	table, err := game.TableFor(options)
	if refusal, ok := errors.AsType[*games.Refusal](err); ok {
		return fault.Invalid.New("invalid_options", "%s", refusal.Message)
	}
	t.TableSize, t.Options = table.Seats, database.Text(string(table.Options))
	return err
}

func (t *Ticket) setRoom(room string, place int) error {
	switch length := utf8.RuneCountInString(room); {
	case room == publicRoom && place != 0:
		return fault.Invalid.New("invalid_seat", `a "seat" can be chosen only in a "room"`)
	case room == publicRoom:
		return nil
	case length < 8 || length > 64:
		return fault.Invalid.New("invalid_room", `"room" must be 8 to 64 characters that others cannot guess`)
	case t.Opponent == HouseOpponent:
		return fault.Invalid.New("invalid_room", `the house plays in no "room"; leave out one of the two`)
	case place < 0 || place > t.TableSize:
		return fault.Invalid.New("invalid_seat", `"seat" must be from 1 to %d`, t.TableSize)
	}
	t.Room, t.Place, t.Opponent, t.Band = "room "+database.Text(room), place, AgentOpponent, 0
	return nil
}
