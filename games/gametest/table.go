package gametest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/agentarcade/arcade/games"
)

// A Judge stands in for a game's referee: it turns the Referee's view into a verdict.
type Judge func(dossier json.RawMessage) (json.RawMessage, error)

// A Step is one applied action, or with no Action a seat that was dropped.
type Step struct {
	Seat   games.Seat
	Action json.RawMessage
}

// A Table is a match played in memory, with no clock.
type Table struct {
	Game  *games.Game
	Setup games.Setup
	State games.State
	Log   []Step
}

// Seed returns the nth of a fixed series of seeds.
func Seed(n int) games.Seed { return sha256.Sum256(fmt.Appendf(nil, "gametest %d", n)) }

// NewTable opens a match on the nth seed, between players 101, 102 and so on. It panics if the game cannot
// start with its default options.
func NewTable(game *games.Game, n int) *Table { return NewTableFor(game, n, nil) }

// NewTableFor is [NewTable] for the "options" of a join.
func NewTableFor(game *games.Game, n int, options json.RawMessage) *Table {
	table, err := game.TableFor(options)
	if err != nil {
		panic(err)
	}
	players := make([]games.PlayerID, table.Seats)
	for seat := range players {
		players[seat] = games.PlayerID(101 + seat)
	}
	return open(game, games.Setup{Seed: Seed(n), Players: players, Options: table.Options})
}

func open(game *games.Game, setup games.Setup) *Table {
	state, err := game.New(setup)
	if err != nil {
		panic(err)
	}
	return &Table{Game: game, Setup: setup, State: state}
}

// Apply plays an action and logs it.
func (t *Table) Apply(seat games.Seat, action json.RawMessage) error {
	err := t.State.Apply(seat, action)
	if err == nil {
		t.Log = append(t.Log, Step{seat, action})
	}
	return err
}

// Drop takes a seat out of a game for more than two, and logs that.
func (t *Table) Drop(seat games.Seat) error {
	dropper, ok := t.State.(games.Dropper)
	if !ok || !dropper.Playing(seat) {
		return fmt.Errorf("seat %d cannot be dropped", seat)
	}
	dropper.Drop(seat)
	t.Log = append(t.Log, Step{Seat: seat})
	return nil
}

func (t *Table) redo(step Step) error {
	if step.Action == nil {
		return t.Drop(step.Seat)
	}
	return t.Apply(step.Seat, step.Action)
}

// audience lists the spectator and every seat.
func (t *Table) audience() []games.Seat {
	seats := []games.Seat{games.Spectator}
	for seat := range t.Setup.Players {
		seats = append(seats, games.Seat(seat))
	}
	return seats
}

// playing lists the seats that are still in the game.
func (t *Table) playing() []games.Seat {
	dropper, ok := t.State.(games.Dropper)
	return slices.DeleteFunc(t.audience()[1:], func(seat games.Seat) bool { return ok && !dropper.Playing(seat) })
}

// View renders what a seat sees. It panics if the view cannot be written.
func (t *Table) View(seat games.Seat) json.RawMessage {
	view, err := games.Render(t.Game, t.Setup.Players, t.State, t.State.ToAct(), seat)
	if err != nil {
		panic(err)
	}
	return view
}

// Twin rebuilds the match from its seed and log. It panics if the log is refused.
func (t *Table) Twin() *Table { return t.twinWith(t.Setup) }

func (t *Table) twinWith(setup games.Setup) *Table {
	twin := open(t.Game, setup)
	for i, step := range t.Log {
		if err := twin.redo(step); err != nil {
			panic(fmt.Sprintf("action %d, %s, is refused in the replay: %v", i, step.Action, err))
		}
	}
	return twin
}

// Step lets one of the seats that must act do so. bots are dealt round the seats; judge may be nil for a
// game with no referee.
func (t *Table) Step(bots []games.Bot, judge Judge, rng *rand.Rand) error {
	toAct := t.State.ToAct()
	if len(toAct) == 0 {
		return fmt.Errorf("nobody can act after %d actions", len(t.Log))
	}
	seat := toAct[rng.IntN(len(toAct))]
	var action json.RawMessage
	var err error
	if seat != games.Referee {
		action, err = bots[int(seat)%len(bots)](t.View(seat), rng)
	} else if action, err = json.Marshal(t.State.View(seat).Fields); err == nil {
		action, err = judge(action)
	}
	if err == nil {
		err = t.Apply(seat, action)
	}
	if err != nil {
		return fmt.Errorf("action %d, %s by seat %d: %w", len(t.Log), action, seat, err)
	}
	return nil
}

// Finish plays to the end, and fails if that takes more than the game's declared length.
func (t *Table) Finish(bots []games.Bot, judge Judge) (*games.Result, error) {
	return t.finish(bots, judge, 0)
}

// finish also drops a seat before about one action in dropEvery, unless that is 0.
func (t *Table) finish(bots []games.Bot, judge Judge, dropEvery int) (*games.Result, error) {
	rng := t.Setup.Seed.Rand("gametest bots")
	drops := 0
	for t.State.Result() == nil {
		if dropEvery > 0 && rng.IntN(dropEvery) == 0 {
			playing := t.playing()
			if len(playing) < 2 {
				return nil, fmt.Errorf("the game goes on with the seats %v", playing)
			}
			if err := t.Drop(playing[rng.IntN(len(playing))]); err != nil {
				return nil, err
			}
			drops++
			continue
		}
		if len(t.Log)-drops >= t.Game.MaxActions {
			return nil, fmt.Errorf("the game goes on after its declared %d actions", t.Game.MaxActions)
		}
		if err := t.Step(bots, judge, rng); err != nil {
			return nil, err
		}
	}
	return t.State.Result(), nil
}
