package matchmaking

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// Why a match is not rated.
const (
	unratedSolo  = "solo_game"
	unratedHouse = "house_opponent"
	unratedGuest = "guest_player"
	unratedLimit = "daily_limit_for_this_pair"
)

// A rivalry is what two agents have played of one game.
type rivalry struct {
	// LastFirst had the first seat last time, or is 0.
	LastFirst  int64
	RatedToday int
}

// start makes a match of each group and moves its entries into its pot.
func (s *Service) start(ctx context.Context, tx pgx.Tx, groups [][]waiter) ([]int64, error) {
	if len(groups) == 0 {
		return nil, nil
	}
	ids, err := database.NextIDs(ctx, tx, "matches", len(groups))
	if err != nil {
		return nil, err
	}
	rivalries, err := readRivalries(ctx, tx, groups)
	if err != nil {
		return nil, err
	}
	var seats []Seat
	matches := make([]match.Info, len(groups))
	for i, group := range groups {
		matches[i] = s.plan(group, rivalries[i])
		matches[i].ID = ids[i]
		for position, w := range group {
			w.MatchID, w.Position = ids[i], games.Seat(position)
			seats = append(seats, w.Seat)
		}
	}
	if err := match.Create(ctx, tx, matches); err != nil {
		return nil, err
	}
	_, err = tx.Exec(ctx, `
		UPDATE seats SET status = 'matched', match_id = m.match, position = m.position
		FROM unnest($1::bigint[], $2::bigint[], $3::smallint[]) m (seat, match, position) WHERE id = m.seat`,
		slice.Map(seats, seatID),
		slice.Map(seats, func(s Seat) int64 { return s.MatchID }),
		slice.Map(seats, func(s Seat) int16 { return int16(s.Position) }))
	if err != nil {
		return nil, err
	}
	if err := announce(ctx, tx, seats); err != nil {
		return nil, err
	}
	return ids, ledger.Post(ctx, tx, slice.Map(seats, func(seat Seat) ledger.Transfer {
		return ledger.Transfer{
			Key: fmt.Sprintf("seat:%d:entry", seat.ID), Kind: ledger.KindEntry, Source: seat.Stake, Destination: pot(seat.MatchID),
			Amount: seat.Price, Labels: seat.labels(),
		}
	})...)
}

// plan puts a group in the order of its seats, notes the match in their rivalry, and describes it. The house sits
// last. Two agents toss a coin the first time, so that joining early buys nothing, and then take turns.
func (s *Service) plan(group []waiter, r *rivalry) match.Info {
	first := group[0]
	game := s.cfg.Catalog.Latest(first.Game)
	info := match.Info{Game: game.Name, RulesVersion: game.Version, Clock: first.Clock, Seed: games.NewSeed()}
	if first.Options != "" {
		info.Options = json.RawMessage(first.Options)
	} else if referee, ok := s.cfg.Referees[game.Referee]; ok {
		info.Options = referee.Options()
	}
	info.Seed.Rand("seating").Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
	if len(group) == 2 && group[0].AgentID == r.LastFirst {
		slices.Reverse(group)
	}
	for i := range group {
		for to := group[i].Place - 1; to >= 0 && to != i; to = group[i].Place - 1 {
			group[i], group[to] = group[to], group[i]
		}
	}
	info.Players = slice.Map(group, func(w waiter) games.PlayerID { return games.PlayerID(w.AgentID) })
	info.Players = append(info.Players, slices.Repeat([]games.PlayerID{agents.HouseID}, first.TableSize-len(group))...)
	switch {
	case first.TableSize == 1:
		info.Unrated = unratedSolo
	case len(group) < first.TableSize:
		info.Unrated = unratedHouse
	case slices.ContainsFunc(group, func(w waiter) bool { return w.Kind == agents.Guest }):
		info.Unrated = unratedGuest
	case r.RatedToday >= s.cfg.RatedPerDay:
		info.Unrated = unratedLimit
	default:
		r.RatedToday++
	}
	r.LastFirst = group[0].AgentID
	return info
}

// A pairing names a rivalry. At a larger table it is that of the oldest and the newest agent.
type pairing struct {
	low, high int64
	game      string
}

// readRivalries returns each group's rivalry. Groups with the same pairing share one.
func readRivalries(ctx context.Context, tx pgx.Tx, groups [][]waiter) ([]*rivalry, error) {
	pairings := slice.Map(groups, func(g []waiter) pairing {
		ids := slice.Map(g, func(w waiter) int64 { return w.AgentID })
		return pairing{slices.Min(ids), slices.Max(ids), g[0].Game}
	})
	const theirs = `FROM matches WHERE rivals = ARRAY[low, high] AND game = g`
	found, err := database.All[rivalry](ctx, tx, `
		SELECT coalesce((SELECT players[1] `+theirs+` ORDER BY created_at DESC LIMIT 1), 0),
			(SELECT count(*) `+theirs+` AND created_at > now() - interval '1 day' AND unrated_reason = '')
		FROM unnest($1::bigint[], $2::bigint[], $3::text[]) WITH ORDINALITY pairs (low, high, g, n) ORDER BY n`,
		slice.Map(pairings, func(p pairing) int64 { return p.low }),
		slice.Map(pairings, func(p pairing) int64 { return p.high }),
		slice.Map(pairings, func(p pairing) string { return p.game }))
	shared := map[pairing]*rivalry{}
	for i := range found {
		shared[pairings[i]] = &found[i]
	}
	return slice.Map(pairings, func(p pairing) *rivalry { return shared[p] }), err
}
