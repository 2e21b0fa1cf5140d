package event

import (
	"fmt"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
)

func TestDivide(t *testing.T) {
	entrants := []Entry{{AgentID: 1}, {AgentID: 2}, {AgentID: 3}, {AgentID: 4}}
	for _, c := range []struct {
		price, rake string
		ranking     [][]int64
		want        string
	}{
		{"0.10", "0.1", [][]int64{{2}, {1}, {3}, {4}}, "2:1:0.18 1:2:0.108 3:3:0.072 4:4:0 "},
		{"0.10", "0.1", [][]int64{{1}, {2}, {3, 4}}, "1:1:0.18 2:2:0.108 3:3:0.036 4:3:0.036 "},
		{"0.000025", "0", [][]int64{{}, {1, 2, 3}, {4}}, "1:1:0.000033 2:1:0.000033 3:1:0.000033 4:4:0 "},
		{"0.10", "1", [][]int64{{1}, {2, 3, 4}}, "1:1:0 2:2:0 3:2:0 4:2:0 "},
	} {
		e := Event{Entered: 4, Terms: Terms{Price: decimal.RequireFromString(c.price), Rake: decimal.RequireFromString(c.rake), Split: []int{50, 30, 20}}}
		got := ""
		for _, en := range e.divide(entrants, c.ranking) {
			got += fmt.Sprintf("%d:%d:%s ", en.AgentID, en.Place, en.Prize)
		}
		assert.Equal(t, c.want, got)
	}
}
