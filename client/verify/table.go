package verify

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/agentarcade/arcade/games"
)

// A table plays a log that it does not trust.
type table struct {
	game    *games.Game
	players []games.PlayerID
	state   games.State
	// result is nil while the game goes on, and has no outcomes if it is void.
	result *games.Result
}

// survive is deferred. Engines assume what a gateway would have checked, so a false log can make one panic.
func survive(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("the engine cannot play it: %v", p)
	}
}

func (t *table) open(setup games.Setup, shown map[string]any) (err error) {
	defer survive(&err)
	if t.state, err = t.game.New(setup); err != nil {
		return err
	}
	return t.compare(shown)
}

func (t *table) play(e entry) (err error) {
	defer survive(&err)
	due := slices.Contains(t.state.ToAct(), e.Seat)
	switch {
	case t.result != nil:
		return errors.New("the game was already over")
	case e.Kind == "void":
		t.result = &games.Result{}
		return nil // its position may be that of a failed engine
	case e.Kind == "resign" && e.Seat >= 0 && int(e.Seat) < len(t.players) && games.Playing(t.state, e.Seat):
		t.result, err = games.Forfeit(t.state, len(t.players), e.Seat, games.ReasonResignation)
	case e.Kind == "timeout" && e.Seat == games.Spectator:
		t.result, err = games.AllLate(t.state, len(t.players))
	case !due:
		return fmt.Errorf("it was not the turn of seat %d", e.Seat)
	case e.Kind == "timeout" && e.Seat >= 0:
		t.result, err = games.Forfeit(t.state, len(t.players), e.Seat, games.ReasonTimeout)
	case e.Kind == "default" && !t.isDefault(e):
		return fmt.Errorf("%.200s is not what the game plays for a missed deadline", e.Move)
	case e.Kind == "action" || e.Kind == "default":
		if err := t.state.Apply(e.Seat, e.Move); err != nil {
			return fmt.Errorf("the rules refuse %.200s: %w", e.Move, err)
		}
		t.result = t.state.Result()
	default:
		return fmt.Errorf("%q is not a kind of entry for seat %d", e.Kind, e.Seat)
	}
	if err != nil {
		return err
	}
	return t.compare(e.BoardState)
}

func (t *table) isDefault(e entry) bool {
	var want, got any
	d, ok := t.state.(games.Defaulter)
	return ok && json.Unmarshal(d.DefaultAction(e.Seat), &want) == nil && json.Unmarshal(e.Move, &got) == nil && reflect.DeepEqual(want, got)
}

// compare checks the position that the gateway shows. Its wording, and fields that a later release has added,
// may differ under the same rules.
func (t *table) compare(shown map[string]any) error {
	var toAct []games.Seat
	if t.result == nil {
		toAct = t.state.ToAct()
	}
	view, err := games.Render(t.game, t.players, t.state, toAct, games.Revealed)
	var own map[string]any
	if err == nil {
		err = json.Unmarshal(view, &own)
	}
	for _, field := range slices.Sorted(maps.Keys(own)) {
		if field != "text" && !reflect.DeepEqual(own[field], shown[field]) {
			return fmt.Errorf("the position shown differs in %q from the one that the log gives", field)
		}
	}
	return err
}
