package trading

import "github.com/agentarcade/arcade/games"

type account struct {
	cash   cents
	shares [stockCount]int64
	// trades are those of the round that led here.
	trades []trade
}

type trade struct {
	Action   string `json:"action"`
	Stock    string `json:"stock"`
	Quantity int64  `json:"quantity"`
	Price    cents  `json:"price"`
}

func (a account) value(prices quotes) cents {
	total := a.cash
	for stock, shares := range a.shares {
		total += cents(shares) * prices[stock]
	}
	return total
}

// after returns the account with all orders filled. It works on a copy, so a refusal fills none.
func (a account) after(orders []order, prices quotes) (account, error) {
	a.trades = []trade{}
	for i, o := range orders {
		if o.side == hold {
			continue
		}
		name, price := stocks[o.stock].name, prices[o.stock]
		most, sign := a.shares[o.stock], int64(-1)
		if o.side == buy {
			most, sign = int64(a.cash/price), 1
		}
		if o.all {
			o.quantity = most
		}
		switch {
		case o.quantity < 0:
			return a, games.Illegal("order %d has a negative quantity; buy or sell 0 or more shares", i+1)
		case o.quantity > most && o.side == buy:
			return a, games.Illegal("order %d buys %d %s at %s, but the %s in cash at that point buys at most %d; "+
				"buy fewer or list your sales first. Nothing was traded", i+1, o.quantity, name, price, a.cash, most)
		case o.quantity > most:
			return a, games.Illegal("order %d sells %d %s, but you can sell at most the %d that you hold at that point. "+
				"Nothing was traded", i+1, o.quantity, name, most)
		case o.quantity > 0:
			a.shares[o.stock] += sign * o.quantity
			a.cash -= cents(sign*o.quantity) * price
			a.trades = append(a.trades, trade{o.side, name, o.quantity, price})
		}
	}
	return a, nil
}
