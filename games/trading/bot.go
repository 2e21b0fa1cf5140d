package trading

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/agentarcade/arcade/games"
)

// ownView is the little that random needs of a view.
type ownView struct {
	Prices    map[string]cents `json:"prices"`
	Portfolio *portfolio       `json:"portfolio"`
}

// random sells some of what it holds, and spends some of its cash on any stock.
func random(v ownView, rng *rand.Rand) any {
	var orders []orderBody
	add := func(side games.Word, stock string, most int64) int64 {
		quantity := rng.Int64N(most + 1)
		orders = append(orders, orderBody{
			Action: side, Stock: games.Word(stock), Quantity: games.Word(strconv.FormatInt(quantity, 10)),
		})
		return quantity
	}
	cash := v.Portfolio.Cash
	for _, stock := range stocks {
		if held := v.Portfolio.Holdings[stock.name]; held > 0 {
			cash += cents(add(sell, stock.name, held)) * v.Prices[stock.name]
		}
	}
	name := stocks[rng.IntN(stockCount)].name
	add(buy, name, int64(cash/v.Prices[name]))
	return action{orders}
}

// house puts everything on the stock with the best forecast, or keeps cash when none is expected to rise.
func house(v fields, rng *rand.Rand) any {
	news := make([]event, 0, allPrices)
	for _, name := range v.EventHistory {
		news = append(news, events[slices.IndexFunc(events, func(e event) bool { return e.name == name })])
	}
	best, bestMove := "", int64(0)
	for i, stock := range stocks {
		// The jitter settles close calls by chance, so an opponent cannot simply mirror the bot.
		move := forecast(i, v.PriceHistory[stock.name], news) + int64(v.EventEffects[stock.name]) + rng.Int64N(101) - 50
		if move > bestMove {
			best, bestMove = stock.name, move
		}
	}
	return switchTo(best, v.Portfolio)
}

// switchTo moves a whole portfolio into one stock, or into cash if there is no name.
func switchTo(name string, p *portfolio) action {
	orders := []orderBody{}
	for _, stock := range stocks {
		if stock.name != name && p.Holdings[stock.name] > 0 {
			orders = append(orders, orderBody{Action: sell, Stock: games.Word(stock.name), Quantity: "all"})
		}
	}
	if name != "" {
		orders = append(orders, orderBody{Action: buy, Stock: games.Word(name), Quantity: "all"})
	}
	return action{orders}
}

// forecast predicts a stock's next move, news apart, by whichever pattern better explains its past.
func forecast(stock int, prices series, news []event) int64 {
	var anchor int64
	for _, price := range prices {
		anchor += int64(price)
	}
	anchor /= int64(len(prices))

	limit := stocks[stock].volatility * trendPercent / 100
	var trend, trendError, rangeError int64
	for i, e := range news {
		move := int64((prices[i+1]-prices[i])*whole/prices[i]) - e.effects[stock]
		trendMiss, rangeMiss := move-trend, move-pull(int64(prices[i]), anchor)
		trendError, rangeError = trendError+trendMiss*trendMiss, rangeError+rangeMiss*rangeMiss
		trend = min(max(trend+(move-trend)/4, -limit), limit)
	}
	if trendError < rangeError {
		return trend
	}
	return pull(int64(prices[len(prices)-1]), anchor)
}
