package trading

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

func TestSuite(t *testing.T) {
	gametest.Run(t, Game, gametest.Options{Matches: 2, Conserved: conserved(), Scramble: scramble})
}

// conserved checks that trading neither makes nor loses value: only the move of prices does.
func conserved() func(games.State) error {
	var before [2]account
	return func(g games.State) error {
		s := g.(*state)
		if s.sealed != [2]*account{} {
			before = s.accounts
			return nil
		}
		traded := s.market.quotes(s.played - 1)
		for seat, a := range s.accounts {
			if a.value(traded) != before[seat].value(traded) || a.cash < 0 || slices.Min(a.shares[:]) < 0 {
				return fmt.Errorf("seat %d went from %+v to %+v", seat, before[seat], a)
			}
		}
		return nil
	}
}

func scramble(g games.State, viewer games.Seat, rng *rand.Rand) {
	s, other := g.(*state), newMarket(gametest.Seed(rng.Int()))
	known := pastPrices + s.played
	for stock := range stocks {
		copy(s.market.prices[stock][known:], other.prices[stock][known:])
		s.market.trending[stock] = !s.market.trending[stock]
	}
	copy(s.market.news[known:], other.news[known:])
	for seat, sealed := range s.sealed {
		if sealed != nil && games.Seat(seat) != viewer {
			*sealed = account{cash: cents(rng.IntN(1000))}
		}
	}
}

func FuzzAction(f *testing.F) { gametest.Fuzz(f, Game) }

func open(n int) *state { return gametest.NewTable(Game, n).State.(*state) }

func TestOrdersFillInOrderAtExactPrices(t *testing.T) {
	s := open(0)
	s.market.prices[0][pastPrices-1] = 33_33
	require.NoError(t, s.Apply(0, json.RawMessage(`{"actions":[
		{"action":"buy","stock":"ALPHA","quantity":"all"},
		{"action":"sell","stock":"ALPHA","quantity":7},
		{"action":"buy","stock":"GAMMA","quantity":1}]}`)))
	own := s.fields(0).Portfolio
	require.Equal(t, "34.31", own.Cash.String())
	require.Equal(t, [stockCount]int64{293, 0, 1}, s.sealed[0].shares)
	require.Len(t, own.Trades, 3)
	require.Equal(t, startingCash, s.fields(1).Portfolios[101].Cash, "orders are sealed")
	require.Equal(t, own.Cash, s.fields(games.Revealed).SealedPortfolios[101].Cash)

	require.NoError(t, s.Apply(1, json.RawMessage(`{"actions":[]}`)))
	require.Equal(t, own.Trades, s.fields(1).Portfolios[101].Trades)
	require.Equal(t, 2, s.fields(1).Round)
}

func TestRefusedListsTradeNothing(t *testing.T) {
	const good = `{"action":"buy","stock":"BETA","quantity":100},`
	for _, c := range []struct{ order, code, hint string }{
		{`{"action":"buy","stock":"ALPHA","quantity":51}`, games.CodeIllegal, "at most 50"},
		{`{"action":"buy","stock":"ALPHA","quantity":9223372036854775807}`, games.CodeIllegal, "at most 50"},
		{`{"action":"sell","stock":"BETA","quantity":101}`, games.CodeIllegal, "at most the 100"},
		{`{"action":"sell","stock":"BETA","quantity":-1}`, games.CodeIllegal, "negative"},
		{strings.Repeat(`{"action":"hold"},`, maxOrders-1) + `{"action":"hold"}`, games.CodeIllegal, "at most 20"},
		{`{"action":"buy","stock":"ALPHA","quantity":1.5}`, games.CodeUnreadable, "whole number"},
		{`{"action":"buy","stock":"ALPHA"}`, games.CodeUnreadable, "whole number"},
		{`{"action":"buy","stock":"ALFA","quantity":1}`, games.CodeUnreadable, "ALPHA, BETA"},
		{`{"action":"buy","stock":"ALPHA","ticker":"BETA","quantity":1}`, games.CodeUnreadable, "differ"},
		{`{"action":"short","stock":"ALPHA","quantity":1}`, games.CodeUnreadable, "order 2"},
	} {
		s := open(0)
		boardtest.RequireRefusal(t, s.Apply(0, json.RawMessage(`{"actions":[`+good+c.order+`]}`)), c.code, c.hint)
		require.Equal(t, open(0), s)
	}
}

func TestSpellings(t *testing.T) {
	for body, shares := range map[string]int64{
		`{"actions":[{"action":" BUY ","ticker":"alpha","quantity":" 10 "}]}`: 10,
		`{"action":"buy","stock":"Alpha","quantity":10.0}`:                    10,
		`{"actions":[{"action":"buy","stock":"ALPHA","quantity":"MAX"}]}`:     100,
		`{"actions":[{"action":"buy","stock":"ALPHA","quantity":0}]}`:         0,
		`{"move":"hold"}`: 0,
	} {
		s := open(0)
		require.NoError(t, s.Apply(0, json.RawMessage(body)), body)
		require.Equal(t, shares, s.sealed[0].shares[0], body)
	}
	for _, body := range []string{`{}`, `{"orders":[]}`, `{"actions":[],"action":"hold"}`} {
		require.ErrorContains(t, open(0).Apply(0, json.RawMessage(body)), example)
	}
}

func TestIndicatorsOfAStraightLine(t *testing.T) {
	var prices series
	for i := range cents(pastPrices) {
		prices = append(prices, 100*(i+1))
	}
	// An average lags a line by (period-1)/2 steps, and 20 steps have a variance of (20*20-1)/12.
	got, err := json.Marshal(analyse(prices))
	require.NoError(t, err)
	require.Equal(t, `{"rsi":100.0000,"macd":{"line":7.0000,"signal":7.0000,"histogram":0.0000},`+
		`"bollinger":{"lower":28.9674,"middle":40.5000,"upper":52.0326}}`, string(got))
}

func TestAmountsSurviveJSON(t *testing.T) {
	want := series{0, 5, -5, 29, 1_10, maxPrice}
	raw, err := json.Marshal(want)
	require.NoError(t, err)
	require.Equal(t, `[0.00,0.05,-0.05,0.29,1.10,100000.00]`, string(raw))
	var got series
	require.NoError(t, json.Unmarshal(raw, &got))
	require.Equal(t, want, got)
}

func TestRulesStateTheMarket(t *testing.T) {
	row := func(label string, value func(stock int) int64) {
		line := "| " + label + " |"
		for stock := range stocks {
			line += fmt.Sprintf(" %s |", cents(value(stock)))
		}
		require.Contains(t, rules, line)
	}
	row("Price in round 1", func(i int) int64 { return int64(open(1).prices()[i]) })
	row("Volatility, %", func(i int) int64 { return stocks[i].volatility })
	var totals [stockCount]int64
	for _, e := range events {
		row("`"+e.name+"`", func(i int) int64 { totals[i] += e.effects[i]; return e.effects[i] })
	}
	require.Zero(t, totals, "the news favours a stock")
}
