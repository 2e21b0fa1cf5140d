package match

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/internal/fault"
)

// FuzzAction takes a body the way that a request does, to any game after some random play. An error that is no
// refusal would void the match, and so be a way to a refund.
func FuzzAction(f *testing.F) {
	all := catalog.All().Current()
	for i, game := range all {
		table := gametest.NewTable(game, 0)
		action, err := game.Random(table.View(table.State.ToAct()[0]), table.Setup.Seed.Rand("fuzz"))
		require.NoError(f, err)
		f.Add(uint8(i), uint8(0), []byte(action))
		for n, body := range []string{
			`{"resign": true, "turn": 1}`, `{"move": null, "turn": null, "reasoning": "\ud800\u0000"}`, `null`,
			"{\"move\": \"\xff\x00\"}", `{"move": 1e999, "action": [], "answer": {}}`,
		} {
			f.Add(uint8(i), uint8(n), []byte(body))
		}
	}
	f.Fuzz(func(t *testing.T, which, depth uint8, body []byte) {
		action, err := ParseAction(body)
		if err != nil {
			require.NotEmpty(t, fault.Code(err))
			return
		}
		stored := action.body + action.reasoning
		require.True(t, utf8.ValidString(stored) && !strings.Contains(stored, "\x00"), "PostgreSQL would refuse it")

		game := all[int(which)%len(all)]
		setup := gametest.NewTable(game, int(depth)).Setup
		b := newBoard(game, Info{Seed: setup.Seed, Players: setup.Players, Options: setup.Options})
		open := func() bool { return b.ending == nil && b.toAct[0] >= 0 }
		for rng := setup.Seed.Rand("fuzz"); open() && len(b.log) < int(depth%16); {
			move, err := game.Random(b.view(b.toAct[0]), rng)
			require.NoError(t, err)
			require.NoError(t, b.apply(Entry{Seat: b.toAct[0], Kind: KindAction, Body: string(move)}))
		}
		if !open() {
			return
		}
		seat := b.toAct[0]
		views := func() []json.RawMessage { return []json.RawMessage{b.view(seat), b.view(games.Revealed)} }
		before := views()
		err = b.apply(Entry{Seat: seat, Kind: action.kind, Body: action.body})
		if after := views(); err != nil {
			var refusal *games.Refusal
			require.ErrorAs(t, err, &refusal)
			require.Equal(t, before, after)
		}
		require.NoError(t, b.broken)
	})
}
