package matchmaking

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

// bandGrowth is the rating points by which a band widens each second.
const bandGrowth = 10

// A waiter is a queued seat.
type waiter struct {
	Seat
	Kind   agents.Kind
	Elo    int
	Waited time.Duration
}

// readWaiters returns those queued in the rooms, first come first.
func readWaiters(ctx context.Context, tx pgx.Tx, rooms []string) ([]waiter, error) {
	return database.All[waiter](ctx, tx, `
		SELECT `+seatColumns+`, (SELECT kind FROM agents WHERE agents.id = agent_id),
			coalesce((SELECT elo FROM ratings r WHERE r.agent_id = seats.agent_id AND r.game = seats.game), $2), now() - since
		FROM seats WHERE status = 'queued' AND room = ANY ($1) ORDER BY since, id FOR UPDATE`, rooms, rating.Start)
}

// A queue is all that waiters must have in common. Their terms differ only across a change of prices.
type queue struct {
	game, room, options, price, rake string
	clock                            match.Clock
	tableSize                        int
}

func (w waiter) queue() queue {
	q := queue{game: w.Game, room: w.Room, options: w.Options, clock: w.Clock, tableSize: w.TableSize}
	if !w.Price.IsZero() {
		q.price, q.rake = w.Price.String(), w.Rake.String()
	}
	return q
}

// pair groups waiters, given first come first, into matches. The house fills a group that is short.
func (s *Service) pair(queued []waiter) (groups [][]waiter) {
	forming := map[queue][][]waiter{}
	for _, w := range queued {
		if s.cfg.Catalog.Latest(w.Game) == nil { // left to a gateway that has the game
			continue
		}
		if w.TableSize == 1 || w.Opponent == HouseOpponent {
			groups = append(groups, []waiter{w})
			continue
		}
		tables := forming[w.queue()]
		i := slices.IndexFunc(tables, func(table []waiter) bool { return !slices.ContainsFunc(table, w.shuns) })
		if i < 0 {
			i, tables = len(tables), append(tables, nil)
		}
		if tables[i] = append(tables[i], w); len(tables[i]) == w.TableSize {
			groups = append(groups, tables[i])
			tables = slices.Delete(tables, i, i+1)
		}
		forming[w.queue()] = tables
	}
	for _, tables := range forming {
		for _, table := range tables {
			table = slices.DeleteFunc(table, func(w waiter) bool { return w.Opponent != AnyOpponent || !w.Price.IsZero() })
			if len(table) > 0 && table[0].Waited >= s.cfg.HouseAfter {
				groups = append(groups, table)
			}
		}
	}
	return groups
}

// shuns reports whether two waiters of one queue may not meet.
func (w waiter) shuns(other waiter) bool {
	return w.AgentID == other.AgentID || w.Wallet != "" && w.Wallet == other.Wallet ||
		w.Place != 0 && w.Place == other.Place || !w.reaches(other) || !other.reaches(w)
}

func (w waiter) reaches(other waiter) bool {
	return w.Band == 0 || max(w.Elo-other.Elo, other.Elo-w.Elo) <= w.Band+int(w.Waited.Seconds()*bandGrowth)
}
