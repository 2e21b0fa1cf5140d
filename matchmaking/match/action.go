package match

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
)

const (
	// maxActionBytes bounds an action in the log, unless its game allows more.
	maxActionBytes = 4 << 10
	// maxReasoningBytes bounds the note that a player may attach to an action.
	maxReasoningBytes = 16 << 10
)

var (
	errGameOver    = fault.Conflict.New("game_over", "the game is over")
	errNotYourTurn = fault.Conflict.New("not_your_turn", "it is not your turn; GET this URL with ?wait=30 to wait for it")
	errOut         = fault.Conflict.New("out_of_game", "you are out of this game; GET this URL with ?wait=30 to wait for its result")
)

// excused is the body of a resignation whose player says that it could not go on, as when its model's provider is down.
const excused = `{"excuse":true}`

// An Action is what a player sends.
type Action struct {
	kind Kind
	// body is the game's part, with its keys in order so that a retry compares equal.
	body      string
	turn      int
	reasoning string
}

// ParseAction takes "resign", "turn" and "reasoning" out of a request's body, and leaves the rest to the game.
func ParseAction(data []byte) (Action, error) {
	unreadable := func(message string) (Action, error) {
		return Action{}, fault.Refused.New(games.CodeUnreadable, "%s", message)
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(database.Text(string(data))), &fields) != nil || fields == nil {
		return unreadable("the body must be a JSON object; example_action in the state shows one")
	}
	take := func(name string, into any) bool {
		raw, ok := fields[name]
		delete(fields, name)
		return !ok || json.Unmarshal(raw, into) == nil
	}
	a := Action{kind: KindAction}
	var resign bool
	var turn games.Word
	switch {
	case !take("resign", &resign):
		return unreadable(`"resign" must be true or false`)
	case !take("reasoning", &a.reasoning):
		return unreadable(`"reasoning" must be a string`)
	case len(a.reasoning) > maxReasoningBytes:
		return Action{}, fault.TooLarge.New("reasoning_too_long", `"reasoning" may be up to %d bytes`, maxReasoningBytes)
	}
	if ok := take("turn", &turn); !ok || turn != "" {
		if a.turn, ok = turn.Int(); !ok || a.turn < 1 {
			return unreadable(`"turn" must be the number that the state gave`)
		}
	}
	a.reasoning = database.Text(a.reasoning)
	if resign {
		var excuse string
		if a.kind = KindResign; take("excuse", &excuse) && excuse != "" {
			a.body = excused
		}
		return a, nil
	}
	var body strings.Builder
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(fields)
	a.body = strings.TrimSpace(body.String())
	return a, err
}

// admit decides whether a seat may send an action now. repeat means that the log already has it.
func (b *board) admit(seat games.Seat, a Action) (repeat bool, err error) {
	turns := b.turns[seat]
	if a.kind == KindResign {
		// A resignation is the same whenever it comes.
		if b.ending == nil && !b.out[seat] {
			return false, nil
		}
		a.turn = len(turns)
	}
	switch limit := cmp.Or(b.game.MaxActionBytes, maxActionBytes); {
	case a.turn > 0 && a.turn <= len(turns) && b.log[turns[a.turn-1]].Kind == a.kind && b.log[turns[a.turn-1]].Body == a.body:
		return true, nil
	case b.ending != nil:
		return false, errGameOver
	case b.out[seat]:
		return false, errOut
	case a.turn > 0 && a.turn != len(turns)+1:
		return false, fault.Conflict.New("wrong_turn", "this action is for turn %d, and your next turn is %d; read the state again", a.turn, len(turns)+1)
	case !slices.Contains(b.toAct, seat):
		return false, errNotYourTurn
	case len(a.body) > limit:
		return false, fault.TooLarge.New("action_too_long", "an action of this game may be up to %d bytes", limit)
	}
	return false, nil
}
