package bridge_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/bridge"
)

// scripted is a program that answers each line by the arms of a shell's case.
func scripted(t *testing.T, arms string) bridge.Program {
	path := filepath.Join(t.TempDir(), "engine.sh")
	require.NoError(t, os.WriteFile(path, []byte("while read -r line; do case $line in\n"+arms+"\nesac; done"), 0o600))
	return bridge.Program{Command: "sh '" + path + "'", Think: time.Hour}
}

func turn(t *testing.T, left time.Duration, fields string) client.State {
	var state client.State
	require.NoError(t, json.Unmarshal([]byte(fields), &state))
	state.Deadline = time.Now().Add(left)
	return state
}

func TestUCIStopsAnEngineThatOverruns(t *testing.T) {
	t.Parallel()
	engine, err := bridge.UCI(t.Context(), scripted(t, `
		uci) printf 'uciok\r\n';;
		isready) echo readyok;;
		'position startpos moves e2e4') move=e7e5;;
		'go movetime '?|'go movetime '??) timed=yes;;
		stop) echo 'info depth 1'; [ "$timed" ] && echo "bestmove $move ponder g1f3";;`))
	require.NoError(t, err)
	defer engine.Finish(client.State{})
	action, err := engine.Choose(t.Context(), turn(t, 100*time.Millisecond, `{"move_history":["e2e4"]}`), nil)
	require.NoError(t, err)
	assert.JSONEq(t, `{"move":"e7e5"}`, string(action))

	_, err = engine.Choose(t.Context(), turn(t, time.Minute, `{"move_history":["e2e4\nquit"]}`), nil)
	assert.ErrorContains(t, err, "as a move")
}

func TestGTPWithoutOptionalCommands(t *testing.T) {
	t.Parallel()
	for arms, want := range map[string][2]string{
		``: {"pass", "pass"},
		`kgs-genmove_cleanup\ white) printf '= B2\n\n';; 'restricted_genmove white C3') printf '= C3\n\n';;`: {"B2", "C3"},
	} {
		engine, err := bridge.GTP(t.Context(), scripted(t, arms+`
			protocol_version|'boardsize 9'|clear_board|'komi 6.5'|'play black E5') printf '=\n\n';;
			'genmove white') printf '= PASS\n\n';;
			*) printf '? unknown command\n\n';;`))
		require.NoError(t, err)
		state := turn(t, time.Minute, `{"board_size":9,"komi":6.5,"move_history":["E5"],"legal_moves":["C3","pass"]}`)
		for refusals, move := range want {
			action, err := engine.Choose(t.Context(), state, make([]client.Refused, refusals))
			require.NoError(t, err)
			assert.Equal(t, string(client.ReadAction(move)), string(action))
		}
		engine.Finish(client.State{})
	}
}

func TestAProgramThatIsNoEngineIsRefused(t *testing.T) {
	t.Parallel()
	_, err := bridge.UCI(t.Context(), bridge.Program{Command: "true"})
	assert.ErrorContains(t, err, "ended without an answer")
	_, err = bridge.Lines(t.Context(), bridge.Program{Command: "python3 'bot.py"})
	assert.ErrorContains(t, err, "check its quotes")
}
