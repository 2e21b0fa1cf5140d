package trading

import (
	"math/rand/v2"

	"github.com/agentarcade/arcade/games"
)

const (
	stockCount = 5
	// pastPrices are known in round 1. MACD's signal line needs 34.
	pastPrices = 50
	allPrices  = pastPrices + maxRounds

	minPrice cents = 1_00
	maxPrice cents = 100_000_00

	// Moves are in basis points, of which whole is 100%.
	whole = 10_000
	// A trending stock drifts by trendPercent of its volatility, and turns once in trendLength moves.
	trendPercent = 60
	trendLength  = 15
	// A ranging stock closes pullPercent of the gap to its anchor in each move.
	pullPercent = 35
)

var stocks = [stockCount]struct {
	name    string
	opening cents
	// volatility is the standard deviation of a move's noise.
	volatility int64
}{
	{"ALPHA", 100_00, 400}, {"BETA", 50_00, 600}, {"GAMMA", 200_00, 250}, {"DELTA", 25_00, 750}, {"OMEGA", 75_00, 500},
}

// An event adds its effects to the next move. Each stock's effects sum to zero over all events, and are
// smaller than its own pattern, so that neither a favourite stock nor the news alone is enough.
type event struct {
	name    string
	effects [stockCount]int64
}

var events = []event{
	{"bull_market", [...]int64{100, 150, 50, 150, 100}},
	{"bear_market", [...]int64{-100, -150, -50, -150, -100}},
	{"tech_boom", [...]int64{200, 100, 0, -100, 0}},
	{"tech_bust", [...]int64{-200, -100, 50, 0, 100}},
	{"rate_cut", [...]int64{0, 200, -100, 100, -100}},
	{"rate_hike", [...]int64{0, -200, 100, -200, 0}},
	{"supply_shock", [...]int64{-100, 0, 0, 300, -200}},
	{"trade_deal", [...]int64{100, 0, -50, -100, 200}},
}

// quotes has one price for each stock.
type quotes [stockCount]cents

// A market is a match's whole course. Trades do not move it.
type market struct {
	prices [stockCount][allPrices]cents
	// news[i] is the index of the event that acts between prices i and i+1.
	news     [allPrices - 1]int
	trending [stockCount]bool
}

func newMarket(seed games.Seed) *market {
	m := &market{}
	rng := seed.Rand("market")
	for i := range m.news {
		m.news[i] = rng.IntN(len(events))
	}
	// Two or three stocks trend, so every match has both patterns.
	order := rng.Perm(stockCount)
	for _, stock := range order[:2+rng.IntN(2)] {
		m.trending[stock] = true
	}
	for stock := range stocks {
		m.walk(stock, rng)
	}
	return m
}

// walk draws a stock's prices, scaled so that round 1 has its opening price.
func (m *market) walk(stock int, rng *rand.Rand) {
	const anchor = 10_000_000
	volatility := stocks[stock].volatility
	drift := volatility * trendPercent / 100 * (2*rng.Int64N(2) - 1)
	levels := [allPrices]int64{anchor}
	for i, news := range m.news {
		move := events[news].effects[stock] + noise(volatility, rng)
		if m.trending[stock] {
			move += drift
		} else {
			move += pull(levels[i], anchor)
		}
		// The bounds only keep the arithmetic in range.
		levels[i+1] = min(max(levels[i]+levels[i]*move/whole, anchor/10_000), anchor*10_000)
		if rng.IntN(trendLength) == 0 {
			drift = -drift
		}
	}
	for i, level := range levels {
		price := cents(divide(level*int64(stocks[stock].opening), levels[pastPrices-1]))
		m.prices[stock][i] = min(max(price, minPrice), maxPrice)
	}
}

// pull is the move with which a ranging stock heads for its anchor.
func pull(price, anchor int64) int64 { return (anchor - price) * whole / price * pullPercent / 100 }

// noise is close to normal: twelve uniform draws have the variance of their common width.
func noise(deviation int64, rng *rand.Rand) int64 {
	sum := -6 * deviation
	for range 12 {
		sum += rng.Int64N(deviation + 1)
	}
	return sum
}

// history returns the prices that are known after so many rounds.
func (m *market) history(stock, played int) series { return m.prices[stock][:pastPrices+played] }

func (m *market) quotes(played int) quotes {
	var q quotes
	for stock := range q {
		q[stock] = m.prices[stock][pastPrices-1+played]
	}
	return q
}
