package client

import (
	"encoding/json"
	"strings"
)

// ReadAction makes an action of what a person or a model typed: a JSON object as it is, the word "resign", or
// else a move. Broken JSON comes back unchanged, for [Seat.Act] to refuse.
func ReadAction(text string) json.RawMessage {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	if strings.HasPrefix(text, "{") {
		return json.RawMessage(text)
	}
	_ = json.Unmarshal([]byte(text), &text) // takes the quotes off a move that has them
	if strings.EqualFold(text, "resign") {
		return json.RawMessage(`{"resign":true}`)
	}
	action, _ := json.Marshal(map[string]string{"move": text}) // strings cannot fail
	return action
}
