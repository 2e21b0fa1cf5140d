package trading

import (
	"github.com/agentarcade/arcade/games"
)

type fields struct {
	Round        int                          `json:"round"`
	MaxRounds    int                          `json:"max_rounds"`
	Prices       map[string]cents             `json:"prices"`
	PriceHistory map[string]series            `json:"price_history"`
	Indicators   map[string]indicators        `json:"indicators"`
	Event        *string                      `json:"event"`
	EventEffects map[string]percent           `json:"event_effects,omitempty"`
	EventHistory []string                     `json:"event_history"`
	Portfolios   map[games.PlayerID]portfolio `json:"portfolios"`
	// Portfolio is the viewer's own, with this round's sealed trades.
	Portfolio *portfolio `json:"portfolio,omitempty"`
	// Patterns and SealedPortfolios are for the Revealed view.
	Patterns         map[string]string            `json:"patterns,omitempty"`
	SealedPortfolios map[games.PlayerID]portfolio `json:"sealed_portfolios,omitempty"`
}

// A percent is held in basis points, so it is written with two decimals like money.
type percent = cents

type portfolio struct {
	Cash       cents            `json:"cash"`
	Holdings   map[string]int64 `json:"holdings"`
	TotalValue cents            `json:"total_value"`
	Trades     []trade          `json:"trades"`
}

func (s *state) View(viewer games.Seat) games.View {
	f := s.fields(viewer)
	view := games.View{Fields: f, Text: s.text(f, viewer)}
	if viewer >= 0 && !s.over() && s.sealed[viewer] == nil {
		view.Example = action{[]orderBody{{Action: hold}}}
	}
	return view
}

func (s *state) fields(viewer games.Seat) *fields {
	prices, moves := s.prices(), pastPrices-1+s.played
	f := &fields{
		Round:        min(s.played+1, maxRounds),
		MaxRounds:    maxRounds,
		Prices:       byStock(func(i int) cents { return prices[i] }),
		PriceHistory: byStock(func(i int) series { return s.market.history(i, s.played) }),
		Indicators:   byStock(func(i int) indicators { return analyse(s.market.history(i, s.played)) }),
		EventHistory: make([]string, moves),
		Portfolios:   games.ByPlayer(s.players, [2]portfolio{s.accounts[0].view(prices), s.accounts[1].view(prices)}),
	}
	for i, news := range s.market.news[:moves] {
		f.EventHistory[i] = events[news].name
	}
	if !s.over() {
		next := events[s.market.news[moves]]
		f.Event, f.EventEffects = &next.name, byStock(func(i int) percent { return percent(next.effects[i]) })
	}
	if viewer >= 0 {
		own := f.Portfolios[s.players[viewer]]
		if sealed := s.sealed[viewer]; sealed != nil {
			own = sealed.view(prices)
		}
		f.Portfolio = &own
	}
	if viewer == games.Revealed {
		f.Patterns = byStock(s.market.pattern)
		for seat, sealed := range s.sealed {
			if sealed != nil {
				f.SealedPortfolios = map[games.PlayerID]portfolio{s.players[seat]: sealed.view(prices)}
			}
		}
	}
	return f
}

func (m *market) pattern(stock int) string {
	if m.trending[stock] {
		return "trending"
	}
	return "ranging"
}

func (a account) view(prices quotes) portfolio {
	return portfolio{a.cash, byStock(func(i int) int64 { return a.shares[i] }), a.value(prices), a.trades}
}

func byStock[T any](of func(stock int) T) map[string]T {
	m := make(map[string]T, stockCount)
	for i, stock := range stocks {
		m[stock.name] = of(i)
	}
	return m
}
