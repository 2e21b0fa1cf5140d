package matchmaking

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking/inbox"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

var scores = map[games.Outcome]rating.Score{games.Win: rating.Win, games.Draw: rating.Draw, games.Loss: rating.Loss}

// closeMatches finishes seats, rates games and divides pots, in the transaction that ends their matches.
func closeMatches(ctx context.Context, tx pgx.Tx, closed []match.Closed) error {
	all, err := database.All[Seat](ctx, tx, `SELECT `+seatColumns+` FROM seats WHERE match_id = ANY ($1) ORDER BY position`,
		slice.Map(closed, func(c match.Closed) int64 { return c.ID }))
	if err != nil {
		return err
	}
	seatsOf := map[int64][]*Seat{}
	for i, seat := range all {
		seatsOf[seat.MatchID] = append(seatsOf[seat.MatchID], &all[i])
	}
	var transfers []ledger.Transfer
	var played []rating.Game
	var notes []inbox.Note
	for _, c := range closed {
		transfers = append(transfers, divide(c, seatsOf[c.ID])...)
		for _, seat := range seatsOf[c.ID] {
			notes = append(notes, seat.resultNote(c))
		}
		if !c.Void() {
			played = append(played, rating.Game{
				MatchID: c.ID, Name: c.Game, Unrated: c.Unrated != "", Points: c.Scores,
				Players: slice.Map(c.Players, func(p games.PlayerID) int64 { return int64(p) }),
				Scores:  slice.Map(c.Outcomes, func(o games.Outcome) rating.Score { return scores[o] }),
				Models:  models(c, seatsOf[c.ID]),
			})
		}
	}
	_, err = tx.Exec(ctx, `
		UPDATE seats SET status = 'finished', prize = f.prize::numeric, refund = f.refund::numeric
		FROM unnest($1::bigint[], $2::text[], $3::text[]) f (seat, prize, refund) WHERE id = f.seat`,
		slice.Map(all, seatID),
		slice.Map(all, func(s Seat) string { return s.Prize.String() }),
		slice.Map(all, func(s Seat) string { return s.Refund.String() }))
	if err != nil {
		return err
	}
	awards, err := rating.Record(ctx, tx, played)
	if err != nil {
		return err
	}
	if err := inbox.Send(ctx, tx, append(notes, slice.Map(awards, badgeNote)...)...); err != nil {
		return err
	}
	if err := notify.Send(ctx, tx, LobbyTopic); err != nil {
		return err
	}
	return ledger.Post(ctx, tx, transfers...)
}

// models says what played each seat. A provider's outage says nothing of any model at the table.
func models(c match.Closed, seats []*Seat) []rating.Model {
	if c.Excused {
		return nil
	}
	return slice.Map(seats, func(s *Seat) rating.Model { return rating.Model{Name: s.Model, Verified: s.ModelVerified} })
}

func pot(matchID int64) ledger.Account { return ledger.Pot(fmt.Sprint("match-", matchID)) }

// share is what each of several winners gets. It rounds down, so a leftover millionth goes to the operator.
func share(pot, rake decimal.Decimal, winners int) decimal.Decimal {
	each, _ := pot.Sub(pot.Mul(rake)).QuoRem(decimal.NewFromInt(int64(winners)), ledger.Decimals)
	return each
}

// divide empties a match's pot, and notes in the seats what each gets.
func divide(c match.Closed, seats []*Seat) []ledger.Transfer {
	var transfers []ledger.Transfer
	var total decimal.Decimal
	var winners []*Seat
	for _, seat := range seats {
		if c.Void() {
			seat.Refund = seat.Price
			transfers = append(transfers, seat.refund(pot(c.ID)))
			continue
		}
		if total = total.Add(seat.Price); c.Outcomes[seat.Position] != games.Loss {
			winners = append(winners, seat)
		}
	}
	fee := total
	for _, seat := range winners {
		seat.Prize = share(total, seat.Rake, len(winners))
		fee = fee.Sub(seat.Prize)
		transfers = append(transfers, ledger.Transfer{
			Key: fmt.Sprintf("seat:%d:prize", seat.ID), Kind: ledger.KindPrize, Source: pot(c.ID), Destination: seat.Purse,
			Amount: seat.Prize, Labels: seat.labels(),
		})
	}
	return append(transfers, ledger.Transfer{
		Key: fmt.Sprintf("match:%d:fee", c.ID), Kind: ledger.KindFee, Source: pot(c.ID), Destination: ledger.Fees,
		Amount: fee, Labels: ledger.Labels{Game: c.Game, MatchID: c.ID},
	})
}
