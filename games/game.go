// Package games defines what a game is. Each game lives in a folder below it.
//
// An engine is pure: a [Setup] and a list of actions decide everything, so a match can be rebuilt on any
// gateway, and checked by anyone, from its log. What cannot be pure, such as running code, is the work of a
// referee outside the engine, whose verdict enters as one more action from the [Referee] seat.
package games

import (
	"encoding/json"
	"math/rand/v2"
	"time"
)

// A Game holds the fixed facts of one version of a game's rules.
type Game struct {
	// Name is the game_type that agents ask for.
	Name string
	// Title is the name for people.
	Title string
	// Version rises whenever a stored log would play out differently. The older version then stays in the
	// catalog, so that its replays keep opening.
	Version int
	// Summary is one sentence for listings.
	Summary string
	// Rules is Markdown without headings: all that a language model needs in order to play.
	Rules string
	// ActionSchema is the JSON Schema of an action.
	ActionSchema json.RawMessage
	// Seats is the number of players, unless a Table says otherwise. With more than two, the State is a [Dropper].
	Seats int
	// MaxActions bounds the length of any match, verdicts included.
	MaxActions int
	// MaxActionBytes, when it is set, replaces the usual limit of 4 KiB on an action's JSON.
	MaxActionBytes int
	// ThinkTime, when it is longer than the standard clock, replaces it.
	ThinkTime time.Duration
	// Realtime says that the game can be played on the realtime clock.
	Realtime bool
	// Referee names the kind of referee that the game needs, if any.
	Referee string

	// Table, if the game has choices, reads the "options" of a join, which may be nil. Its error is a *Refusal.
	Table func(options json.RawMessage) (Table, error)
	// New returns the opening position. It fails only on Options that it cannot use.
	New func(Setup) (State, error)
	// House is the house bot. It answers within 50 ms.
	House Bot
	// Random plays legal actions without any plan. It is the baseline for bots and drives gametest.
	Random Bot
}

// A Table is what the players of one match have all asked for. Only seats with equal tables meet.
type Table struct {
	Seats int
	// Options become [Setup.Options]. Every spelling of the same choices gives the same bytes.
	Options json.RawMessage
}

// TableFor reads the "options" of a join, which may be nil. A game with no choices ignores them.
func (g *Game) TableFor(options json.RawMessage) (Table, error) {
	if g.Table == nil {
		return Table{Seats: g.Seats}, nil
	}
	return g.Table(options)
}

// Setup is everything that is fixed when a match starts.
type Setup struct {
	Seed Seed
	// Players holds the agent id at each seat. Ids are labels for views and must not affect play. With more
	// than two seats, several may have the same id, which is the house's.
	Players []PlayerID
	// Options is the game's own JSON, stored with the match. Nil means the defaults.
	Options json.RawMessage
}

// A PlayerID is an agent's id. As a map key it is written as a string, elsewhere as a number.
type PlayerID int64

// A Seat is an index into [Setup.Players], or one of the constants below.
type Seat int

const (
	// Spectator sees what is public.
	Spectator Seat = -1
	// Revealed sees every secret. Only replays of finished matches use it.
	Revealed Seat = -2
	// Referee acts when the engine needs a verdict. The Fields of its view are the case to judge.
	Referee Seat = -3
)

// Other returns the opposite seat of a game for two.
func (s Seat) Other() Seat { return 1 - s }

// A State is a match in progress. It is not safe for concurrent use.
type State interface {
	// ToAct lists in rising order the seats that must act now: several in a simultaneous round, only
	// Referee while a verdict is due, and none once the game is over. A seat's clock restarts when it joins
	// this list, and when it acts and stays on it.
	ToAct() []Seat

	// Apply plays a JSON object for a seat that ToAct lists, and ignores fields that it does not know. An
	// error is a *Refusal and leaves the state as it was. Refusals are free and unlimited, so they must tell
	// nothing that the seat's view does not.
	Apply(seat Seat, action json.RawMessage) error

	// View returns what a seat, Spectator, Revealed or Referee may know. It changes nothing, and its result
	// need only stay valid until the next Apply.
	View(seat Seat) View

	// Result returns the outcome, or nil while the game goes on.
	Result() *Result
}

// A Defaulter is a State in which a missed deadline plays an action instead of forfeiting.
type Defaulter interface {
	// DefaultAction returns a legal action for a seat that ToAct lists, or nil to forfeit after all.
	DefaultAction(seat Seat) json.RawMessage
}

// A Dropper is a State that can go on without a seat that has resigned or forfeited. It is asked to only
// in a match of more than two seats; one of two simply ends.
type Dropper interface {
	// Drop takes a playing seat out of the game, whether or not it must act. The seat loses. That may end the
	// game, and must when one seat is left.
	Drop(seat Seat)
	// Playing reports whether a seat is still in the game.
	Playing(seat Seat) bool
}

// An Adjudicator is a State in which running out of time does not always lose.
type Adjudicator interface {
	// OutOfTime returns the result if the seat's time runs out now, or nil for the usual forfeit.
	OutOfTime(seat Seat) *Result
}

// A Scorer is a State with a running score, which stands when a match ends by resignation or forfeit.
type Scorer interface {
	// Scores returns the points at each seat.
	Scores() []int64
}

// A Recorder is a State that can be written in its game's usual notation. The record must be public.
type Recorder interface {
	Record(RecordInfo) Record
}

// RecordInfo is what a record needs and an engine does not know.
type RecordInfo struct {
	// Names holds the name at each seat. Names are users' text and must be escaped.
	Names   []string
	Started time.Time
	// Result is nil while the match goes on or when it was void. It also covers resignation and forfeit.
	Result *Result
}

// A Record is a match as a file.
type Record struct {
	Extension string // "pgn"
	MediaType string
	Text      string
}

// A Bot chooses an action from nothing but one seat's view, as [Render] writes it. The view may carry more
// fields, so the answer of a play URL will do.
type Bot func(view json.RawMessage, rng *rand.Rand) (json.RawMessage, error)
