package gametest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
)

// checkGolden pins a version of the rules: the actions stored in testdata must give the stored positions and
// result. The file's own actions are replayed, so bots may change freely. UPDATE_GOLDEN=1 rewrites the
// positions, and plays a new match if there is no file.
func checkGolden(t *testing.T, game *games.Game, judge Judge) {
	path := filepath.Join("testdata", fmt.Sprintf("playthrough-v%d.txt", game.Version))
	update := os.Getenv("UPDATE_GOLDEN") != ""
	want, err := os.ReadFile(path)
	var log []Step
	if update && os.IsNotExist(err) {
		table := NewTable(game, 0)
		_, err = table.Finish([]games.Bot{game.House, game.Random}, judge)
		require.NoError(t, err)
		log = table.Log
	} else {
		require.NoError(t, err, "write the playthrough with UPDATE_GOLDEN=1")
		log = readSteps(t, want)
	}

	got := transcript(t, game, log)
	if update {
		require.NoError(t, os.MkdirAll("testdata", 0o750))
		require.NoError(t, os.WriteFile(path, []byte(got), 0o600))
		return
	}
	require.Equal(t, string(want), got, "if stored logs now play out differently, the rules need a new Version")
}

const (
	stepPrefix = "> "
	// positionsShown keeps the playthrough of a long game readable.
	positionsShown = 6
)

func readSteps(t *testing.T, file []byte) []Step {
	var log []Step
	lines := bufio.NewScanner(bytes.NewReader(file))
	lines.Buffer(nil, len(file)+1)
	for lines.Scan() {
		if line, ok := strings.CutPrefix(lines.Text(), stepPrefix); ok {
			number, action, _ := strings.Cut(line, " ")
			seat, err := strconv.Atoi(number)
			require.NoError(t, err)
			log = append(log, Step{games.Seat(seat), json.RawMessage(action)})
		}
	}
	return log
}

func transcript(t *testing.T, game *games.Game, log []Step) string {
	var out strings.Builder
	table := NewTable(game, 0)
	show := func(seat games.Seat) {
		for line := range strings.Lines(table.State.View(seat).Text) {
			fmt.Fprintln(&out, strings.TrimRight("    "+line, " \n"))
		}
	}
	for i, step := range log {
		if step.Seat != games.Referee && i%(len(log)/positionsShown+1) == 0 {
			show(step.Seat)
		}
		fmt.Fprintf(&out, "%s%d %s\n", stepPrefix, step.Seat, step.Action)
		require.Contains(t, table.State.ToAct(), step.Seat, "action %d", i)
		require.NoError(t, table.Apply(step.Seat, step.Action), "action %d", i)
	}
	show(games.Revealed)
	result := table.State.Result()
	require.NotNil(t, result, "the playthrough does not end")
	fmt.Fprintf(&out, "%v by %s\n", result.Outcomes, result.Reason)
	return out.String()
}
