package gametest

import (
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
)

var junkValues = []string{
	`null`, `true`, `0`, `-1`, `1.5`, `1e999`, `1e999999999`, `9223372036854775807`, `99999999999999999999999`,
	`""`, `" "`, `"\u0000"`, `"é"`, `"💥💥"`, `"Z99"`, `"-"`, `"1e999999999"`, `[]`, `[null]`, `[[1]]`, `{}`,
	`{"a":{}}`, `"` + strings.Repeat("9", 2000) + `"`,
}

const junkPerProbe = 12

// junkActions returns actions shaped like example with one value spoiled, so that they get past the first check.
func junkActions(example json.RawMessage, rng *rand.Rand) []json.RawMessage {
	actions := []json.RawMessage{json.RawMessage(`{}`)}
	for range junkPerProbe {
		actions = append(actions, spoil(example, rng))
	}
	return actions
}

func spoil(value json.RawMessage, rng *rand.Rand) json.RawMessage {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	var spoiled any = json.RawMessage(junkValues[rng.IntN(len(junkValues))])
	switch {
	case rng.IntN(6) == 0:
	case json.Unmarshal(value, &object) == nil && len(object) > 0:
		key := slices.Sorted(maps.Keys(object))[rng.IntN(len(object))]
		object[key] = spoil(object[key], rng)
		spoiled = object
	case json.Unmarshal(value, &list) == nil && len(list) > 0:
		i := rng.IntN(len(list))
		list[i] = spoil(list[i], rng)
		spoiled = list
	}
	out, _ := json.Marshal(spoiled) // made of valid JSON alone
	return out
}

// Fuzz feeds a game's action parser, from the opening position. Call it from a Fuzz function.
func Fuzz(f *testing.F, game *games.Game) {
	table := NewTable(game, 0)
	seat := table.State.ToAct()[0]
	rng := Seed(0).Rand("gametest fuzz")
	action, err := game.Random(table.View(seat), rng)
	require.NoError(f, err)
	for _, seed := range append(junkActions(action, rng), action) {
		f.Add([]byte(seed))
	}
	before := allViews(table)
	f.Fuzz(func(t *testing.T, action []byte) {
		twin := table.Twin()
		err := twin.Apply(seat, action)
		after := allViews(twin)
		if err != nil {
			_, refused := errors.AsType[*games.Refusal](err)
			require.True(t, refused, "%v is not a refusal", err)
			require.Equal(t, before, after)
		}
	})
}
