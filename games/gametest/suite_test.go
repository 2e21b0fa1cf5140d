package gametest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/example"
)

// flawed is the example game with the flaw that it names.
type flawed struct {
	games.State
	flaw    string
	players []games.PlayerID
	// secret is hidden from everyone, and last is the latest sealed action.
	secret, refusals int
	last             json.RawMessage
	chance           uint64
}

func (f *flawed) Playing(seat games.Seat) bool { return f.State.(games.Dropper).Playing(seat) }

func (f *flawed) Drop(seat games.Seat) {
	if f.flaw != "ignores a drop" {
		f.State.(games.Dropper).Drop(seat)
	}
}

func (f *flawed) ToAct() []games.Seat {
	if f.flaw == "gets stuck" && f.last != nil {
		return nil
	}
	return f.State.ToAct()
}

func (f *flawed) Result() *games.Result {
	result := f.State.Result()
	if f.flaw == "pays a dropped seat" && result != nil {
		return &games.Result{Outcomes: slices.Repeat([]games.Outcome{games.Draw}, len(f.players)), Reason: "draw"}
	}
	return result
}

func (f *flawed) Apply(seat games.Seat, action json.RawMessage) error {
	if f.flaw == "never ends" {
		return nil
	}
	err := f.State.Apply(seat, action)
	switch {
	case err == nil:
		f.last = action
		return nil
	case f.flaw == "panics on junk":
		panic("junk")
	case f.flaw == "fails on junk":
		return errors.New("junk")
	}
	f.refusals++
	return err
}

func (f *flawed) View(seat games.Seat) games.View {
	view := f.State.View(seat)
	switch f.flaw {
	case "counts refusals":
		view.Text += fmt.Sprint(f.refusals)
	case "shows a sealed action":
		view.Text += string(f.last)
	case "shows a secret":
		view.Text += fmt.Sprint(f.secret)
	case "draws outside the seed":
		view.Text += fmt.Sprint(f.chance)
	case "offers an illegal example":
		view.Example = games.Move{Move: "10"}
	case "uses a reserved key":
		view.Fields = map[string]int{"winner": 0}
	case "keys on ids":
		seats := map[games.PlayerID]int{}
		for i, id := range f.players {
			seats[id] = i
		}
		view.Fields = map[string]any{"seats": seats}
	}
	return view
}

// A recorder stands in for a test, and stops at the first failure.
type recorder struct{ strings.Builder }

func (r *recorder) Errorf(format string, args ...any) { fmt.Fprintf(r, format, args...) }
func (r *recorder) FailNow()                          { panic("") }

func complaint(flaw string) (said string) {
	game := *example.Game
	game.New = func(setup games.Setup) (games.State, error) {
		state, err := example.Game.New(setup)
		return &flawed{State: state, flaw: flaw, players: setup.Players, chance: rand.Uint64()}, err
	}
	if flaw == "has a wrong schema" {
		game.ActionSchema = json.RawMessage(`{"required": ["pick"]}`)
	}
	opts := Options{Scramble: func(s games.State, _ games.Seat, _ *rand.Rand) { s.(*flawed).secret++ }}
	if flaw == "loses chips" {
		opts.Conserved = func(games.State) error { return errors.New("a chip is missing") }
	}
	var r recorder
	defer func() { said = fmt.Sprint(r.String(), recover()) }()
	for n := range 2 {
		checkMatch(&r, &game, nil, 1-n, opts)
	}
	panic("no complaint")
}

func TestTheSuiteCatchesBrokenGames(t *testing.T) {
	for flaw, want := range map[string]string{
		"none":                      "no complaint",
		"never ends":                "goes on after its declared",
		"gets stuck":                "nobody can act",
		"panics on junk":            "junk",
		"fails on junk":             "Refusal",
		"counts refusals":           "changed the state",
		"shows a sealed action":     "can tell what seat",
		"shows a secret":            "sees a secret",
		"draws outside the seed":    "Not equal",
		"offers an illegal example": "offered action",
		"has a wrong schema":        "missing property",
		"uses a reserved key":       `should not contain "winner"`,
		"keys on ids":               "keyed on player ids",
		"ignores a drop":            "a dropped seat plays on",
		"pays a dropped seat":       "a dropped seat does not lose",
		"loses chips":               "a chip is missing",
	} {
		t.Run(flaw, func(t *testing.T) {
			t.Parallel()
			require.Contains(t, complaint(flaw), want)
		})
	}
}
