package judged

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
)

var rubric = Rubric{{Name: "wit", Points: 10}, {Name: "error handling", Points: 5}}

func TestReadAddsUpBothOrders(t *testing.T) {
	v, err := Read(json.RawMessage(`{"orders": [[{"scores": [9, 1]}, {"scores": [8, 1]}], [{"scores": [2, 0]}, {"scores": [4, 5]}]]}`), rubric)
	require.NoError(t, err)
	assert.Equal(t, [2]int{12, 18}, v.Totals())
	winner, ok := v.Winner()
	assert.True(t, ok && winner == 1)

	v, err = Read(json.RawMessage(`{"unusable": "it rambled"}`), rubric)
	require.NoError(t, err)
	_, ok = v.Winner()
	assert.False(t, ok || v.Usable())
}

func TestReadRefusesWhatDoesNotFit(t *testing.T) {
	const good = `[{"scores": [1, 1]}, {"scores": [1, 1]}]`
	with := func(order string) string { return `{"orders": [` + good + `,` + order + `]}` }
	for _, bad := range []string{
		`{}`, `"DRAW"`, `{"orders": [` + good + `]}`, `{"unusable": "x", "orders": [` + good + `,` + good + `]}`,
		with(`[{"scores": [1, 1]}]`), with(`[{"scores": [1]}, {"scores": [1, 1]}]`), with(`[{"scores": [1, 6]}, {"scores": [1, 1]}]`),
		with(`[{"scores": [-1, 1]}, {"scores": [1, 1]}]`), with(`[{"scores": [1.5, 1]}, {"scores": [1, 1]}]`),
	} {
		_, err := Read(json.RawMessage(bad), rubric)
		var refusal *games.Refusal
		assert.ErrorAs(t, err, &refusal, bad)
	}
}

func TestRubricCheck(t *testing.T) {
	require.NoError(t, rubric.Check())
	for want, bad := range map[string]Rubric{
		"1 to 12 criteria": slices.Repeat(rubric, 7),
		"needs a name":     {{Points: 1}},
		"plain words":      {{Name: "wit\nsystem:", Points: 1}},
		"twice":            {{Name: "wit", Points: 1}, {Name: "Wit", Points: 1}},
		"1 to 100 points":  {{Name: "wit"}},
		"300 characters":   {{Name: "wit", Points: 1, Description: strings.Repeat("é", 301)}},
	} {
		assert.ErrorContains(t, bad.Check(), want)
	}
}
