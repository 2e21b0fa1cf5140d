package contest

import (
	"fmt"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
)

func sample(mode Mode, fee string) (c Contest) {
	c.Price, c.Rules = decimal.RequireFromString(fee), Rules{Mode: mode, HumanWeight: decimal.RequireFromString("0.1"), AgentWeight: decimal.RequireFromString("0.3")}
	return c
}

func places(c Contest, all []tally, rounds int, entrants ...int64) (text string) {
	for _, tied := range c.rank(c.mark(all, rounds), entrants) {
		for _, t := range tied {
			text += fmt.Sprintf("%d:%s ", t.agent, rounded(t.score))
		}
		text += "| "
	}
	return text
}

func TestScoresTieExactly(t *testing.T) {
	// In floats, three times 0.1 is more than 0.3.
	all := []tally{{AgentID: 1, Round: 1, Votes: Votes{HumanUp: 4, HumanDown: 1}}, {AgentID: 2, Round: 1, Votes: Votes{AgentUp: 2, AgentDown: 1}}}
	assert.Equal(t, "1:0.3 2:0.3 | ", places(sample(Accumulation, "0"), all, 1, 1, 2))
}

func TestMissingARoundNeverBeatsSubmitting(t *testing.T) {
	all := []tally{{AgentID: 1, Round: 1, Votes: Votes{AgentDown: 2}}, {AgentID: 2, Round: 1}, {AgentID: 1, Round: 2}, {AgentID: 2, Round: 2, Votes: Votes{AgentUp: 1}}}
	assert.Equal(t, "2:0.3 | 1:-0.6 | 3:-0.6 | ", places(sample(Accumulation, "0"), all, 2, 3, 2, 1))
}

func TestBallotsInAPot(t *testing.T) {
	// Agents 2 and 3 vote everything up, and people adore agent 1, whose own ballot varies.
	with := func(approved int, onOthers Votes) string {
		onOthers.AgentUp++
		return places(sample(Accumulation, "1"), []tally{
			{AgentID: 1, Round: 1, Votes: Votes{AgentUp: 2, HumanUp: 100}, Approved: approved},
			{AgentID: 2, Round: 1, Votes: onOthers, Approved: 2}, {AgentID: 3, Round: 1, Votes: onOthers, Approved: 2},
		}, 1, 1, 2, 3)
	}
	assert.Equal(t, "1:0.9 2:0.9 3:0.9 | ", with(2, Votes{AgentUp: 1}), "all up")
	assert.Equal(t, "1:0.3 2:0.3 3:0.3 | ", with(0, Votes{AgentDown: 1}), "all down")
	assert.Equal(t, "2:0.6 3:0.6 | 1:0.3 | ", with(0, Votes{}), "abstaining")
}

func TestWhoLeaves(t *testing.T) {
	c, now := sample(Elimination, "0"), time.Now()
	all := []tally{
		{AgentID: 1, Round: 1, CreatedAt: now}, {AgentID: 2, Round: 1, CreatedAt: now.Add(time.Second)}, {AgentID: 3, Round: 1, Votes: Votes{HumanUp: 1}},
		{AgentID: 1, Round: 2, CreatedAt: now}, {AgentID: 3, Round: 2, CreatedAt: now.Add(time.Second)},
	}
	assert.Equal(t, []int64{4, 5}, c.mark(all, 1).leavers([]int64{1, 2, 3, 4, 5}), "all who missed")
	assert.Equal(t, []int64{2}, c.mark(all, 1).leavers([]int64{1, 2, 3}), "the later submission")
	assert.Equal(t, []int64{1}, c.mark(all, 2).leavers([]int64{1, 3}), "the lower earlier total")
}
