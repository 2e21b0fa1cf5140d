package web

import (
	"slices"
	"time"

	"github.com/shopspring/decimal"
)

// A dayChart has a bar for each day. Its lengths are percentages, so it fits any width while its text keeps its size.
type dayChart struct {
	Title, Unit string
	First, Last time.Time
	// Peak is the amount at the top, and Zero is how far down the axis lies.
	Peak decimal.Decimal
	Zero float64
	Bars []dayBar
}

type dayBar struct {
	Day                 time.Time
	Amount              decimal.Decimal
	X, Y, Width, Height float64
}

// newDayChart takes one amount for each day from the first. A correction can make one negative.
func newDayChart(title, unit string, first time.Time, amounts []decimal.Decimal) dayChart {
	chart := dayChart{
		Title: title, Unit: unit, First: first, Last: first.AddDate(0, 0, len(amounts)-1), Peak: decimal.Max(decimal.Zero, amounts...), Zero: 100,
	}
	if !slices.ContainsFunc(amounts, func(amount decimal.Decimal) bool { return !amount.IsZero() }) {
		return chart
	}
	span := chart.Peak.Sub(decimal.Min(decimal.Zero, amounts...))
	height := func(amount decimal.Decimal) float64 { return 100 * amount.Abs().Div(span).InexactFloat64() }
	chart.Zero = height(chart.Peak)
	step := 100 / float64(len(amounts))
	for n, amount := range amounts {
		bar := dayBar{Day: first.AddDate(0, 0, n), Amount: amount, X: (float64(n) + 0.1) * step, Y: chart.Zero, Width: 0.8 * step, Height: height(amount)}
		if amount.IsPositive() {
			bar.Y -= bar.Height
		}
		chart.Bars = append(chart.Bars, bar)
	}
	return chart
}
