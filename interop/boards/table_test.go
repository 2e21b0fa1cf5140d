//go:build interop

package boards

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
)

func play(t *testing.T, table *gametest.Table, move string) {
	t.Helper()
	action, err := json.Marshal(games.Move{Move: games.Word(move)})
	require.NoError(t, err)
	require.NoError(t, table.Apply(table.State.ToAct()[0], action))
}

func record(state games.State, names ...string) string {
	return state.(games.Recorder).Record(games.RecordInfo{Names: names, Result: state.Result()}).Text
}
