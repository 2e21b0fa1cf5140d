package trading

import "math/big"

const (
	rsiPeriod                        = 14
	macdFast, macdSlow, macdSmoothed = 12, 26, 9
	bandPeriod, bandDeviations       = 20, 2

	// Indicators are worked out in millionths of a cent, far below the four decimals that are shown.
	finePerCent    = 1_000_000
	finePerReading = finePerCent / 100
)

type indicators struct {
	RSI       reading `json:"rsi"`
	MACD      macd    `json:"macd"`
	Bollinger bands   `json:"bollinger"`
}

type macd struct {
	Line      reading `json:"line"`
	Signal    reading `json:"signal"`
	Histogram reading `json:"histogram"`
}

type bands struct {
	Lower  reading `json:"lower"`
	Middle reading `json:"middle"`
	Upper  reading `json:"upper"`
}

func analyse(prices series) indicators {
	return indicators{rsi(prices), macdOf(prices), bollinger(prices)}
}

func shown(fine int64) reading { return reading(divide(fine, finePerReading)) }

// An average is exponential, and starts as the plain mean of its first period of values.
type average struct {
	period int64
	// weight is that of a new value, against period-1 for the average so far: 2 for an EMA, 1 for Wilder's.
	weight       int64
	count, value int64
}

func (a *average) add(x int64) {
	a.count++
	switch {
	case a.count < a.period:
		a.value += x
	case a.count == a.period:
		a.value = divide(a.value+x, a.period)
	default:
		a.value += divide(a.weight*(x-a.value), a.period-1+a.weight)
	}
}

func rsi(prices series) reading {
	gain, loss := average{period: rsiPeriod, weight: 1}, average{period: rsiPeriod, weight: 1}
	for i, price := range prices[1:] {
		change := int64(price-prices[i]) * finePerCent
		gain.add(max(change, 0))
		loss.add(max(-change, 0))
	}
	const full = 100_0000
	if loss.value == 0 {
		return full
	}
	return reading(divide(full*gain.value, gain.value+loss.value))
}

func macdOf(prices series) macd {
	fast, slow := average{period: macdFast, weight: 2}, average{period: macdSlow, weight: 2}
	signal := average{period: macdSmoothed, weight: 2}
	for _, price := range prices {
		fast.add(int64(price) * finePerCent)
		slow.add(int64(price) * finePerCent)
		if slow.count >= slow.period {
			signal.add(fast.value - slow.value)
		}
	}
	line := fast.value - slow.value
	return macd{shown(line), shown(signal.value), shown(line - signal.value)}
}

func bollinger(prices series) bands {
	var sum, squares int64
	for _, price := range prices[len(prices)-bandPeriod:] {
		sum, squares = sum+int64(price), squares+int64(price*price)
	}
	// The population's standard deviation is sqrt(n*squares - sum*sum) / n.
	root := big.NewInt(bandPeriod*squares - sum*sum)
	root.Sqrt(root.Mul(root, big.NewInt(finePerCent*finePerCent)))
	middle, width := sum*finePerCent/bandPeriod, bandDeviations*root.Int64()/bandPeriod
	return bands{shown(middle - width), shown(middle), shown(middle + width)}
}
