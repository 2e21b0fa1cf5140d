package versus

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWilson(t *testing.T) {
	t.Parallel()
	assert.Nil(t, wilson(0, 0))
	assert.Equal(t, &Rate{0, 0, 0.2775}, wilson(0, 10))
	assert.Equal(t, &Rate{0.5, 0.2366, 0.7634}, wilson(5, 10))
	assert.Equal(t, &Rate{1, 0.2065, 1}, wilson(1, 1))
}

func TestLatency(t *testing.T) {
	t.Parallel()
	assert.Equal(t, &Latency{2000, 9000}, latencyOf([]time.Duration{9 * time.Second, time.Second, 2 * time.Second}))
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	t.Parallel()
	reason := "=1+1,\"x\"\nmore"
	report := Report{Games: []Game{{Reason: reason, Sides: [2]Side{{Name: " @a", Score: new(int64(-5))}, {Name: "b"}}}}}
	var out strings.Builder
	require.NoError(t, report.WriteCSV(&out))
	records, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	require.NoError(t, err)
	require.Len(t, records, 5)
	for column, want := range map[string]string{"reason": "'" + reason, "player": "' @a", "score": "-5"} {
		assert.Equal(t, want, records[3][slices.Index(records[0], column)])
	}
}
