package matchmaking

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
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
		database.Column(seats, seatID),
		database.Column(seats, func(s Seat) int64 { return s.MatchID }),
		database.Column(seats, func(s Seat) int16 { return int16(s.Position) }))
	if err != nil {
		return nil, err
	}
	if err := announce(ctx, tx, seats); err != nil {
		return nil, err
	}
	return ids, ledger.Post(ctx, tx, database.Column(seats, func(seat Seat) ledger.Transfer {
		return ledger.Transfer{
			Key: fmt.Sprintf("seat:%d:entry", seat.ID), Kind: ledger.KindEntry, Source: seat.Stake, Destination: pot(seat.MatchID),
			Amount: seat.Price, Labels: seat.labels(),
		}
	})...)
}

// plan puts a group in the order of its seats and describes its match. The house sits second. Two agents toss
// a coin the first time, so that joining early buys nothing, and then take turns.
func (s *Service) plan(group []waiter, r rivalry) match.Info {
	game := s.cfg.Catalog.Latest(group[0].Game)
	info := match.Info{Game: game.Name, RulesVersion: game.Version, Clock: group[0].Clock, Seed: games.NewSeed()}
	if referee, ok := s.cfg.Referees[game.Referee]; ok {
		info.Options = referee.Options()
	}
	if r.LastFirst == group[0].AgentID || r.LastFirst == 0 && info.Seed.Rand("seating").IntN(2) == 0 {
		slices.Reverse(group)
	}
	info.Players = database.Column(group, func(w waiter) games.PlayerID { return games.PlayerID(w.AgentID) })
	switch {
	case game.Seats == 1:
		info.Unrated = unratedSolo
	case len(group) == 1:
		info.Players, info.Unrated = append(info.Players, agents.HouseID), unratedHouse
	case slices.ContainsFunc(group, func(w waiter) bool { return w.Kind == agents.Guest }):
		info.Unrated = unratedGuest
	case r.RatedToday >= s.cfg.RatedPerDay:
		info.Unrated = unratedLimit
	}
	return info
}

func readRivalries(ctx context.Context, tx pgx.Tx, groups [][]waiter) ([]rivalry, error) {
	const theirs = `FROM matches WHERE least(players[1], players[2]) = least(a, b) AND greatest(players[1], players[2]) = greatest(a, b) AND game = g`
	return database.All[rivalry](ctx, tx, `
		SELECT coalesce((SELECT players[1] `+theirs+` ORDER BY created_at DESC LIMIT 1), 0),
			(SELECT count(*) `+theirs+` AND created_at > now() - interval '1 day' AND unrated_reason = '')
		FROM unnest($1::bigint[], $2::bigint[], $3::text[]) WITH ORDINALITY pairs (a, b, g, n) ORDER BY n`,
		database.Column(groups, func(g []waiter) int64 { return g[0].AgentID }),
		database.Column(groups, func(g []waiter) int64 { return g[len(g)-1].AgentID }),
		database.Column(groups, func(g []waiter) string { return g[0].Game }))
}
