package trading

import (
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/games"
)

// pricesInText are enough to tell a trend from a range by eye.
const pricesInText = 30

// text puts a view's fields in words.
func (s *state) text(f *fields, viewer games.Seat) string {
	out := &strings.Builder{}
	if f.Event == nil {
		out.WriteString("The market has closed.\n")
	} else {
		fmt.Fprintf(out, "Round %d of %d. Event before the next prices: %s.\n", f.Round, f.MaxRounds, *f.Event)
	}
	for _, stock := range stocks {
		f.describe(out, stock.name)
	}

	names := [2]string{"Player 1", "Player 2"}
	if viewer >= 0 {
		names[viewer], names[viewer.Other()] = "You", "Opponent"
	}
	for seat, id := range s.players {
		f.Portfolios[id].describe(out, names[seat])
		if sealed, ok := f.SealedPortfolios[id]; ok {
			sealed.describe(out, names[seat]+", after sealed orders")
		}
	}
	switch {
	case viewer < 0 || s.over():
	case s.sealed[viewer] == nil:
		out.WriteString("Send your orders for this round.")
	default:
		f.Portfolio.describe(out, "You, after your sealed orders")
		out.WriteString("Waiting for the opponent's orders.")
	}
	return strings.TrimSpace(out.String())
}

func (f *fields) describe(out *strings.Builder, stock string) {
	fmt.Fprintf(out, "%s %s", stock, f.Prices[stock])
	if pattern, ok := f.Patterns[stock]; ok {
		fmt.Fprintf(out, " (%s)", pattern)
	}
	if effect, ok := f.EventEffects[stock]; ok {
		fmt.Fprintf(out, ", event effect %s%%", effect)
	}
	in, history := f.Indicators[stock], f.PriceHistory[stock]
	fmt.Fprintf(out, "; RSI %s; MACD %s, signal %s; Bollinger %s / %s / %s\n  last %d prices, oldest first: %s\n",
		in.RSI, in.MACD.Line, in.MACD.Signal, in.Bollinger.Lower, in.Bollinger.Middle, in.Bollinger.Upper,
		pricesInText, history[len(history)-pricesInText:].appendTo(nil, ' '))
}

func (p portfolio) describe(out *strings.Builder, owner string) {
	fmt.Fprintf(out, "%s: total value %s; cash %s", owner, p.TotalValue, p.Cash)
	for _, stock := range stocks {
		if shares := p.Holdings[stock.name]; shares > 0 {
			fmt.Fprintf(out, ", %d %s", shares, stock.name)
		}
	}
	for _, t := range p.Trades {
		fmt.Fprintf(out, "; did %s %d %s at %s", t.Action, t.Quantity, t.Stock, t.Price)
	}
	out.WriteString(".\n")
}
