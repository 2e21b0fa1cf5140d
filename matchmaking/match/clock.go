package match

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/games"
)

// A Clock names the time allowed for each action.
type Clock string

// The clocks.
const (
	Standard       Clock = "standard"
	Blitz          Clock = "blitz"
	Realtime       Clock = "realtime"
	Correspondence Clock = "correspondence"
)

// Timing gives the clocks their lengths.
type Timing struct {
	Clocks map[Clock]time.Duration
	// Grace is the least time allowed for a seat's first action, and for its first after an outage.
	Grace time.Duration
}

// DefaultTiming returns the clocks as they are documented.
func DefaultTiming() Timing {
	return Timing{Grace: 10 * time.Second, Clocks: map[Clock]time.Duration{
		Standard: time.Minute, Blitz: 2 * time.Second, Realtime: 150 * time.Millisecond, Correspondence: 15 * time.Minute,
	}}
}

// ClocksFor lists the clocks that a game can be played on.
func ClocksFor(game *games.Game) []Clock {
	if game.Realtime {
		return []Clock{Standard, Blitz, Realtime, Correspondence}
	}
	return []Clock{Standard, Blitz, Correspondence}
}

// Allowance returns the time for one action.
func (t Timing) Allowance(game *games.Game, clock Clock) time.Duration {
	if clock == Standard {
		return max(t.Clocks[clock], game.ThinkTime)
	}
	return t.Clocks[clock]
}

const (
	beatEvery = 500 * time.Millisecond
	// outageAfter is the silence of all gateways that counts as an outage.
	outageAfter = 3 * beatEvery
)

// uptime keeps players from being charged for our outages. Every clock starts afresh when play resumes: after
// a silence of all gateways, after trouble with the database, and whenever a gateway starts.
type uptime struct {
	db *pgxpool.Pool
	// resumed is in Unix nanoseconds.
	resumed atomic.Int64
	// steady is false from a gateway's start or a failure until that has been recorded.
	steady atomic.Bool

	mu     sync.Mutex
	beaten time.Time
}

func (u *uptime) resumedAt() time.Time { return time.Unix(0, u.resumed.Load()) }

// beat tells the other gateways that this one is up and learns of outages, unless it did so within maxAge.
func (u *uptime) beat(ctx context.Context, maxAge time.Duration) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.steady.Load() && time.Since(u.beaten) < maxAge {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	now, troubled := time.Now(), !u.steady.Swap(true)
	var resumed time.Time
	err := u.db.QueryRow(ctx, `
		UPDATE uptime SET seen_at = $1, resumed_at = CASE WHEN $2 OR seen_at < $3 THEN $1 ELSE resumed_at END RETURNING resumed_at`,
		now, troubled, now.Add(-outageAfter)).Scan(&resumed)
	if err != nil {
		u.steady.Store(false)
		return err
	}
	u.beaten = now
	u.resumed.Store(resumed.UnixNano())
	return nil
}
