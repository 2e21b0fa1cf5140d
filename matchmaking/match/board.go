package match

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/agentarcade/arcade/games"
)

// Info is what is fixed when a match starts.
type Info struct {
	ID           int64
	Game         string
	RulesVersion int
	Clock        Clock
	Seed         games.Seed
	Options      json.RawMessage
	Players      []games.PlayerID
	Names        []string
	// Unrated says why the match is not rated, or is empty.
	Unrated   string
	CreatedAt time.Time
}

// An Ending is how a match ended.
type Ending struct {
	// Outcomes has one entry per seat, or none for a void match.
	Outcomes []games.Outcome
	Reason   string
	// Scores is set for a game that keeps score.
	Scores []int64
	At     time.Time
}

// Void reports whether the match ended with no result, through no fault of the players.
func (e *Ending) Void() bool { return len(e.Outcomes) == 0 }

// Winner returns the seat that won, if exactly one did.
func (e *Ending) Winner() (games.Seat, bool) { return (&games.Result{Outcomes: e.Outcomes}).Winner() }

// Reasons for a void match.
const (
	ReasonEngineFault = "engine_fault"
	ReasonNoReferee   = "referee_unavailable"
)

// A Kind is a kind of entry in a match's log.
type Kind string

// The kinds of entry.
const (
	KindAction  Kind = "action"  // by a player or the referee
	KindDefault Kind = "default" // the engine's action for a missed deadline
	KindResign  Kind = "resign"
	KindTimeout Kind = "timeout" // forfeits the seat, or every seat still playing if that is games.Spectator
	KindVoid    Kind = "void"    // its body is the reason
)

// An Entry is one line of a match's log.
type Entry struct {
	Seat games.Seat
	Kind Kind
	Body string
	At   time.Time
}

// A board is a match as its log leaves it. It does no I/O.
type board struct {
	Info
	game  *games.Game
	state games.State
	log   []Entry
	toAct []games.Seat
	// turns holds, for each seat, the positions in the log of its entries.
	turns [][]int
	// since holds when each seat's clock started.
	since []time.Time
	// out marks the seats that a match of more than two goes on without.
	out []bool
	// played counts the actions that the engine has applied.
	played int
	ending *Ending
	// broken is set once the engine has failed. Nothing more is asked of it.
	broken error
}

func newBoard(game *games.Game, info Info) *board {
	b := &board{Info: info, game: game, turns: make([][]int, len(info.Players)), out: make([]bool, len(info.Players))}
	b.since = slices.Repeat([]time.Time{info.CreatedAt}, len(info.Players))
	b.broken = guard(func() (err error) {
		if b.state, err = game.New(games.Setup{Seed: info.Seed, Players: info.Players, Options: info.Options}); err == nil {
			b.toAct = slices.Clone(b.state.ToAct())
		}
		return err
	})
	return b
}

// guard turns an engine's panic into an error, so that it costs one match and not the gateway.
func guard(engine func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the engine panicked: %v\n%s", p, debug.Stack())
		}
	}()
	return engine()
}

// replay applies entries that are already in the log, whatever the engine now makes of them.
func (b *board) replay(entries []Entry) {
	for _, e := range entries {
		if err := b.apply(e); err != nil {
			b.broken, b.toAct, b.log = err, nil, append(b.log, e)
		}
	}
}

// apply adds an entry. A *games.Refusal leaves the board as it was; after any other error it is unusable.
func (b *board) apply(e Entry) error {
	switch e.Kind {
	case KindVoid:
		b.ending = &Ending{Reason: e.Body, At: e.At}
	case KindResign, KindTimeout, KindAction, KindDefault:
		if b.broken != nil {
			return b.broken
		}
		if err := guard(func() error { return b.play(e) }); err != nil {
			return err
		}
	}
	if e.Seat >= 0 {
		b.turns[e.Seat] = append(b.turns[e.Seat], len(b.log))
	}
	if b.log = append(b.log, e); b.ending != nil {
		b.toAct = nil
	}
	return nil
}

func (b *board) play(e Entry) error {
	if e.Kind == KindResign || e.Kind == KindTimeout {
		return b.forfeit(e)
	}
	if !slices.Contains(b.toAct, e.Seat) {
		return fmt.Errorf("seat %d may not act", e.Seat)
	}
	if err := b.state.Apply(e.Seat, json.RawMessage(e.Body)); err != nil {
		return err
	}
	b.played++
	return b.moveOn(e)
}

// moveOn ends the match after an entry, or starts the clocks of those who must act next.
func (b *board) moveOn(e Entry) error {
	if result := b.state.Result(); result != nil {
		return b.end(result, e.At)
	}
	next := slices.Clone(b.state.ToAct())
	if len(next) == 0 || b.played >= b.game.MaxActions {
		return errors.New("the game neither ends nor can go on")
	}
	if dropper, ok := b.state.(games.Dropper); ok {
		for seat := range b.out {
			b.out[seat] = b.out[seat] || !dropper.Playing(games.Seat(seat))
		}
	}
	for _, seat := range next {
		switch {
		case seat < 0:
		case b.out[seat]:
			return fmt.Errorf("seat %d is out and must act", seat)
		case seat == e.Seat || !slices.Contains(b.toAct, seat):
			b.since[seat] = e.At
		}
	}
	b.toAct = next
	return nil
}

func (b *board) end(result *games.Result, at time.Time) error {
	if len(result.Outcomes) != len(b.Players) {
		return errors.New("the result does not fit the seats")
	}
	ending := &Ending{Outcomes: result.Outcomes, Reason: result.Reason, At: at}
	if scorer, ok := b.state.(games.Scorer); ok {
		ending.Scores = scorer.Scores()
	}
	b.ending = ending
	return nil
}

// view renders what a seat sees. When the engine fails, it is only what is known without the engine.
func (b *board) view(seat games.Seat) json.RawMessage {
	var view json.RawMessage
	if b.broken == nil {
		b.broken = guard(func() (err error) {
			view, err = games.Render(b.game, b.Players, b.state, b.toAct, seat)
			return err
		})
	}
	if b.broken != nil {
		view, _ = games.Render(b.game, b.Players, blank{}, nil, seat) // nothing in it can fail
	}
	return view
}

// blank stands in for a broken engine's state, as far as games.Render needs one.
type blank struct{ games.State }

func (blank) Result() *games.Result { return &games.Result{} }

func (blank) View(games.Seat) games.View {
	return games.View{Fields: struct{}{}, Text: "The position cannot be shown."}
}

// deadline returns when a seat that must act runs out of time.
func (b *board) deadline(seat games.Seat, timing Timing, resumed time.Time) time.Time {
	allowed := timing.Allowance(b.game, b.Clock)
	if len(b.turns[seat]) == 0 || resumed.After(b.since[seat]) {
		allowed = max(allowed, timing.Grace)
	}
	if resumed.After(b.since[seat]) {
		return resumed.Add(allowed)
	}
	return b.since[seat].Add(allowed)
}
