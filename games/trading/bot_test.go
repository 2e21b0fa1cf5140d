package trading

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

type strategy func(fields, *rand.Rand) any

// closingValues plays each strategy on the same seeded markets. Trades do not move prices, so any two of
// the results make a match. Views skip JSON, which is most of the cost.
func closingValues(t *testing.T, markets int, strategies ...strategy) [][]cents {
	values := make([][]cents, len(strategies))
	for n := range markets {
		s, rng := open(n), gametest.Seed(n).Rand("bots")
		accounts := make([]account, len(strategies))
		for i := range accounts {
			accounts[i].cash = startingCash
		}
		for ; !s.over(); s.played++ {
			view := *s.fields(0)
			for i, choose := range strategies {
				own := accounts[i].view(s.prices())
				view.Portfolio = &own
				var orders []order
				for _, body := range choose(view, rng).(action).Actions {
					o, err := body.read()
					require.NoError(t, err)
					orders = append(orders, o)
				}
				var err error
				accounts[i], err = accounts[i].after(orders, s.prices())
				require.NoError(t, err)
			}
		}
		for i, a := range accounts {
			values[i] = append(values[i], a.value(s.prices()))
		}
	}
	return values
}

// pickBy holds the stock with the highest positive score.
func pickBy(score func(v fields, stock string) int64) strategy {
	return func(v fields, _ *rand.Rand) any {
		best, top := "", int64(0)
		for _, stock := range stocks {
			if points := score(v, stock.name); points > top {
				best, top = stock.name, points
			}
		}
		return switchTo(best, v.Portfolio)
	}
}

// byIndicators reads nothing but the price and the indicators. Wide bands mark a trend, to follow when MACD
// and RSI agree; narrow ones a range, in which to buy below the middle.
func byIndicators(v fields, name string) int64 {
	in, price := v.Indicators[name], reading(v.Prices[name]*100)
	var volatility int64
	for _, stock := range stocks {
		if stock.name == name {
			volatility = stock.volatility
		}
	}
	if int64((in.Bollinger.Upper-in.Bollinger.Lower)*whole/in.Bollinger.Middle) < 7*volatility {
		return int64((in.Bollinger.Middle-price)*whole/price) / 4
	}
	if in.MACD.Histogram > 0 && in.RSI > 50_0000 {
		return volatility / 2
	}
	return 0
}

func buyAndHold(v fields, _ *rand.Rand) any {
	var a action
	for _, stock := range stocks {
		if v.Round == 1 {
			fifth := startingCash / stockCount / stock.opening * 100
			a.Actions = append(a.Actions,
				orderBody{Action: buy, Stock: games.Word(stock.name), Quantity: games.Word(fifth.String())})
		}
	}
	return a
}

func TestAnalysisPays(t *testing.T) {
	const markets = 150
	values := closingValues(t, markets, house, pickBy(byIndicators), buyAndHold,
		func(v fields, rng *rand.Rand) any { return random(ownView{v.Prices, v.Portfolio}, rng) },
		pickBy(func(v fields, stock string) int64 { return int64(v.EventEffects[stock]) }),
	)
	names := []string{"house", "indicators", "buy and hold", "random", "news alone"}
	for _, c := range []struct{ winner, loser, percent int }{
		{0, 3, 80}, {0, 2, 80}, {0, 4, 65}, {0, 1, 55}, {1, 2, 65}, {1, 3, 65},
	} {
		wins := 0
		for n := range markets {
			if values[c.winner][n] > values[c.loser][n] {
				wins++
			}
		}
		t.Logf("%s beats %s in %d%%", names[c.winner], names[c.loser], 100*wins/markets)
		require.Greater(t, 100*wins/markets, c.percent)
	}
}

func TestSwappingSeatsSwapsTheResult(t *testing.T) {
	table, swapped := gametest.NewTable(Game, 1), open(1)
	result, err := table.Finish([]games.Bot{Game.House, Game.Random}, nil)
	require.NoError(t, err)
	for _, step := range table.Log {
		require.NoError(t, swapped.Apply(step.Seat.Other(), step.Action))
	}
	require.Equal(t, table.State.(*state).accounts, [2]account{swapped.accounts[1], swapped.accounts[0]})
	require.Equal(t, result.Outcomes[0], swapped.Result().Outcomes[1])
}

func BenchmarkTrading(b *testing.B) { boardtest.Benchmark(b, Game) }
