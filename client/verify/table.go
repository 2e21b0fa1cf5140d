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
	case e.Kind == "resign" && e.Seat >= 0 && t.playing(e.Seat):
		t.forfeit(e.Seat, games.ReasonResignation)
	case e.Kind == "timeout" && e.Seat == games.Spectator:
		err = t.allLate()
	case !due:
		return fmt.Errorf("it was not the turn of seat %d", e.Seat)
	case e.Kind == "timeout" && e.Seat >= 0:
		if adjudicator, ok := t.state.(games.Adjudicator); ok {
			t.result = adjudicator.OutOfTime(e.Seat)
		}
		if t.result == nil {
			t.forfeit(e.Seat, games.ReasonTimeout)
		}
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

func (t *table) playing(seat games.Seat) bool {
	dropper, ok := t.state.(games.Dropper)
	return int(seat) < len(t.players) && (!ok || dropper.Playing(seat))
}

func (t *table) forfeit(seat games.Seat, reason string) {
	switch len(t.players) {
	case 1:
		t.result = &games.Result{Outcomes: []games.Outcome{games.Loss}, Reason: reason}
	case 2:
		t.result = games.Won(seat.Other(), reason)
	default:
		t.state.(games.Dropper).Drop(seat)
		t.result = t.state.Result()
	}
}

// allLate draws the game among those who were still playing, all of whom must have been due to act.
func (t *table) allLate() error {
	t.result = &games.Result{Outcomes: slices.Repeat([]games.Outcome{games.Loss}, len(t.players)), Reason: games.ReasonTimeout}
	for seat := range games.Seat(len(t.players)) {
		if !t.playing(seat) {
			continue
		} else if !slices.Contains(t.state.ToAct(), seat) {
			return fmt.Errorf("seat %d was not due to act, and cannot have been late", seat)
		}
		t.result.Outcomes[seat] = games.Draw
	}
	return nil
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
