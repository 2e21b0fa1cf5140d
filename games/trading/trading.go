// Package trading is a stock market in which two players trade the same prices for twenty rounds.
//
// All arithmetic is in integers, so every CPU gives the same prices and indicators.
package trading

import (
	"cmp"
	_ "embed" // the rules and the schema
	"encoding/json"

	"github.com/agentarcade/arcade/games"
)

const (
	maxRounds          = 20
	startingCash cents = 10_000_00
)

var (
	//go:embed rules.md
	rules string
	//go:embed action.schema.json
	actionSchema []byte
)

// Game is trading.
var Game = &games.Game{
	Name:         "trading",
	Title:        "Trading",
	Version:      1,
	Summary:      "Trade five stocks on news and indicators for twenty rounds: the richer portfolio wins.",
	Rules:        rules,
	ActionSchema: actionSchema,
	Seats:        2,
	MaxActions:   2 * maxRounds,
	New:          newState,
	House:        games.BotOf(house),
	Random:       games.BotOf(random),
}

type state struct {
	players []games.PlayerID
	market  *market
	// played is the number of finished rounds.
	played int
	// accounts are as the last finished round left them, which is public.
	accounts [2]account
	// sealed is what a seat's account becomes when this round ends, or nil until the seat has acted.
	sealed [2]*account
}

func newState(setup games.Setup) (games.State, error) {
	opening := account{cash: startingCash, trades: []trade{}}
	return &state{players: setup.Players, market: newMarket(setup.Seed), accounts: [2]account{opening, opening}}, nil
}

func (s *state) over() bool { return s.played == maxRounds }

func (s *state) prices() quotes { return s.market.quotes(s.played) }

func (s *state) ToAct() []games.Seat {
	var seats []games.Seat
	for seat := range games.Seat(2) {
		if !s.over() && s.sealed[seat] == nil {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (s *state) Apply(seat games.Seat, body json.RawMessage) error {
	orders, err := readOrders(body)
	if err != nil {
		return err
	}
	after, err := s.accounts[seat].after(orders, s.prices())
	if err != nil {
		return err
	}
	s.sealed[seat] = &after
	if s.sealed[seat.Other()] != nil {
		s.accounts, s.sealed = [2]account{*s.sealed[0], *s.sealed[1]}, [2]*account{}
		s.played++
	}
	return nil
}

func (s *state) Result() *games.Result {
	if !s.over() {
		return nil
	}
	closing := s.prices()
	return games.Compared(cmp.Compare(s.accounts[0].value(closing), s.accounts[1].value(closing)), "market_close")
}
