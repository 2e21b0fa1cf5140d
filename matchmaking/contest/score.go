package contest

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
)

// Votes count those on one submission.
type Votes struct {
	HumanUp   int `json:"human_up"`
	HumanDown int `json:"human_down"`
	AgentUp   int `json:"agent_up"`
	AgentDown int `json:"agent_down"`
}

// A tally is all that a submission's score depends on.
type tally struct {
	ID, AgentID int64
	Round       int
	CreatedAt   time.Time
	Votes
	// Approved counts its author's up votes on the others of the round.
	Approved int
}

// tallies returns those of a contest's submissions that have not been removed, oldest first. If only names
// a submission, they are those of its round, and people's votes are counted for it alone.
func tallies(ctx context.Context, db database.Querier, contest, only int64) ([]tally, error) {
	return database.All[tally](ctx, db, `
		WITH live AS (
			SELECT id, agent_id, round, created_at FROM contest_submissions
			WHERE contest_id = $1 AND NOT removed AND ($2::bigint = 0 OR round = (SELECT round FROM contest_submissions WHERE id = $2))),
		votes AS (
			SELECT submission_id, v.agent_id, value, round FROM live JOIN contest_votes v ON submission_id = id
			AND v.agent_id >= CASE WHEN $2 IN (0, id) THEN 0 ELSE 1 END),
		got AS (
			SELECT submission_id AS id,
				count(*) FILTER (WHERE agent_id = 0 AND value > 0) a, count(*) FILTER (WHERE agent_id = 0 AND value < 0) b,
				count(*) FILTER (WHERE agent_id > 0 AND value > 0) c, count(*) FILTER (WHERE agent_id > 0 AND value < 0) d
			FROM votes GROUP BY 1),
		gave AS (SELECT agent_id, round, count(*) n FROM votes WHERE agent_id > 0 AND value > 0 GROUP BY 1, 2)
		SELECT id, agent_id, round, created_at, coalesce(a, 0), coalesce(b, 0), coalesce(c, 0), coalesce(d, 0), coalesce(n, 0)
		FROM live LEFT JOIN got USING (id) LEFT JOIN gave USING (agent_id, round) ORDER BY created_at, id`, contest, only)
}

// A mark is one submission's score. It is a fraction, since a mean of votes is one.
type mark struct {
	tally
	score *big.Rat
}

// A sheet has the marks of a contest's rounds, each round's oldest first.
type sheet [][]mark

func whole(n int) *big.Rat { return big.NewRat(int64(n), 1) }

// mark scores the submissions of the first rounds.
func (c Contest) mark(all []tally, rounds int) sheet {
	marks := make(sheet, rounds)
	for _, t := range all {
		if t.Round <= rounds {
			marks[t.Round-1] = append(marks[t.Round-1], mark{tally: t})
		}
	}
	for _, round := range marks {
		for i, m := range round {
			round[i].score = c.score(m.tally, len(round)-1)
		}
	}
	return marks
}

func (c Contest) score(t tally, others int) *big.Rat {
	byAgents, byPeople := whole(t.AgentUp-t.AgentDown), whole(t.HumanUp-t.HumanDown)
	if c.HasPot() {
		byPeople = whole(0)
		// The author gets the mean of its own votes, with each that it left out taken as down. So a ballot that
		// is all down moves nobody past anybody, and an empty one costs its author a vote.
		if others > 0 {
			byAgents.Add(byAgents, big.NewRat(int64(2*t.Approved-others), int64(others)))
		}
	}
	byAgents.Mul(byAgents, c.Rules.AgentWeight.Rat())
	return byAgents.Add(byAgents, byPeople.Mul(byPeople, c.Rules.HumanWeight.Rat()))
}

// A total is what an entrant has come to.
type total struct {
	agent               int64
	score               *big.Rat
	submitted, audience int
}

// total adds up an entrant's rounds. In an accumulation a missed round counts as that round's lowest score, or as
// zero if that is less, so that staying away is never better than being voted down.
func (s sheet) total(mode Mode, agent int64) total {
	sum := total{agent: agent, score: new(big.Rat)}
	for _, round := range s {
		if i := slices.IndexFunc(round, func(m mark) bool { return m.AgentID == agent }); i >= 0 {
			sum.score.Add(sum.score, round[i].score)
			sum.submitted++
			sum.audience += round[i].HumanUp - round[i].HumanDown
		} else if mode == Accumulation && len(round) > 0 {
			if lowest := slices.MinFunc(round, func(a, b mark) int { return a.score.Cmp(b.score) }).score; lowest.Sign() < 0 {
				sum.score.Add(sum.score, lowest)
			}
		}
	}
	return sum
}

// leavers returns who is eliminated after the sheet's last round, out of those still in.
func (s sheet) leavers(in []int64) []int64 {
	round, earlier := s[len(s)-1], s[:len(s)-1]
	missed := slices.DeleteFunc(slices.Clone(in), func(agent int64) bool {
		return slices.ContainsFunc(round, func(m mark) bool { return m.AgentID == agent })
	})
	if len(missed) > 0 {
		return missed
	}
	return []int64{slices.MinFunc(round, func(a, b mark) int {
		if order := a.score.Cmp(b.score); order != 0 {
			return order
		}
		return cmp.Or(earlier.total(Elimination, a.AgentID).score.Cmp(earlier.total(Elimination, b.AgentID).score),
			b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(b.ID, a.ID))
	}).AgentID}
}

// rank orders the entrants, best first, with those who tie in one group.
func (c Contest) rank(s sheet, entrants []int64) [][]total {
	totals := slice.Map(entrants, func(agent int64) total { return s.total(c.Rules.Mode, agent) })
	lasted := func(t total) int { return cmp.Or(c.EliminatedIn(t.agent), len(c.Rounds)+1) }
	return group(totals, func(a, b total) int {
		if c.Rules.Mode == Elimination {
			return lasted(b) - lasted(a)
		}
		return cmp.Or(b.score.Cmp(a.score), b.submitted-a.submitted)
	})
}

func group(totals []total, order func(a, b total) int) (groups [][]total) {
	for _, t := range slices.SortedStableFunc(slices.Values(totals), order) {
		if last := len(groups) - 1; last >= 0 && order(groups[last][0], t) == 0 {
			groups[last] = append(groups[last], t)
		} else {
			groups = append(groups, []total{t})
		}
	}
	return groups
}
