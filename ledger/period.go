package ledger

import (
	"cmp"
	"strings"
	"time"

	"github.com/agentarcade/arcade/internal/fault"
)

// A Period is the days from From to To, both included, as YYYY-MM-DD in UTC. An empty end is open.
type Period struct{ From, To string }

// bounds returns the first moment of the period and the first after it.
func (p Period) bounds() (start, end time.Time, err error) {
	start, errFrom := time.Parse(time.DateOnly, cmp.Or(strings.TrimSpace(p.From), "0001-01-01"))
	end, errTo := time.Parse(time.DateOnly, cmp.Or(strings.TrimSpace(p.To), "9999-12-31"))
	switch {
	case errFrom != nil || errTo != nil:
		err = fault.Invalid.New("invalid_period", "write from and to as days, such as 2027-01-31")
	case end.Before(start):
		err = fault.Invalid.New("invalid_period", "the period ends on %s, before it starts on %s", p.To, p.From)
	}
	return start, end.AddDate(0, 0, 1), err
}
