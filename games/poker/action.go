package poker

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/agentarcade/arcade/games"
)

const (
	fold  = "fold"
	check = "check"
	call  = "call"
	raise = "raise"
	allIn = "all_in"

	example = `{"action": "call"} or {"action": "raise", "amount": 60}`
)

type action struct {
	Action games.Word `json:"action"`
	Amount games.Word `json:"amount,omitempty"`
	// Move is what clients send that wrap plain text.
	Move games.Word `json:"move,omitempty"`
}

// phrase matches an action's name in lower case. "raise by 60" is left out, since amounts are totals.
var phrase = regexp.MustCompile(`^(?:(fold|check|call)|(all[ _-]?in)|(?:raise|bet)(?:[ _]to)?(?: +([0-9.]+))?)$`)

// readAction returns the action's verb and, for a raise, its amount.
func readAction(body json.RawMessage) (string, int, error) {
	a, err := games.Decode[action](body, example)
	if err != nil {
		return "", 0, err
	}
	if a.Action != "" && a.Move != "" && !strings.EqualFold(string(a.Action), string(a.Move)) {
		return "", 0, games.Unreadable(`"action" and "move" differ; send only "action", as in %s`, example)
	}
	parts := phrase.FindStringSubmatch(strings.ToLower(string(cmp.Or(a.Action, a.Move))))
	switch {
	case parts == nil:
		return "", 0, games.Unreadable(`"action" must be fold, check, call, raise or all_in, as in %s`, example)
	case parts[1] != "":
		return parts[1], 0, nil
	case parts[2] != "":
		return allIn, 0, nil
	case parts[3] != "" && a.Amount != "" && parts[3] != string(a.Amount):
		return "", 0, games.Unreadable("the raise has two amounts; send an action like %s", example)
	}
	amount, whole := cmp.Or(a.Amount, games.Word(parts[3])).Int()
	if !whole {
		return "", 0, games.Unreadable(
			`a raise needs "amount", your total bet on this street in whole chips, as in %s`, example)
	}
	return raise, amount, nil
}
