package games

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
)

// BotOf makes a Bot of a function from a decoded view to an action.
func BotOf[V any](choose func(view V, rng *rand.Rand) any) Bot {
	return func(raw json.RawMessage, rng *rand.Rand) (json.RawMessage, error) {
		var view V
		if err := json.Unmarshal(raw, &view); err != nil {
			return nil, fmt.Errorf("read the view: %w", err)
		}
		return json.Marshal(choose(view, rng))
	}
}

// RandomMove is the Random bot of a game that lists its legal moves.
var RandomMove = BotOf(func(view Common, rng *rand.Rand) any {
	if len(view.LegalMoves) == 0 {
		return view.ExampleAction
	}
	return Move{Word(view.LegalMoves[rng.IntN(len(view.LegalMoves))])}
})
