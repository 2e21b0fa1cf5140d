package trading

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/agentarcade/arcade/games"
)

const (
	buy  = "buy"
	sell = "sell"
	hold = "hold"

	maxOrders = 20
	example   = `{"actions": [{"action": "buy", "stock": "ALPHA", "quantity": 10}]}`
)

type action struct {
	Actions []orderBody `json:"actions"`
}

type orderBody struct {
	Action   games.Word `json:"action"`
	Stock    games.Word `json:"stock,omitempty"`
	Ticker   games.Word `json:"ticker,omitempty"`
	Quantity games.Word `json:"quantity,omitempty"`
}

type order struct {
	side     string
	stock    int
	quantity int64
	// all asks for as many shares as the account allows.
	all bool
}

func readOrders(body json.RawMessage) ([]order, error) {
	a, err := games.Decode[struct {
		action
		orderBody // a single order may stand without its list
		games.Move
	}](body, example)
	if err != nil {
		return nil, err
	}
	single := a.orderBody
	single.Action = cmp.Or(single.Action, a.Move.Move)
	switch {
	case a.Actions != nil && single.Action != "":
		return nil, games.Unreadable(`there is an order outside "actions"; put them all in it, as in %s`, example)
	case single.Action != "":
		a.Actions = []orderBody{single}
	case a.Actions == nil:
		return nil, games.Unreadable(`"actions" is missing; send %s, or an empty list to hold`, example)
	case len(a.Actions) > maxOrders:
		return nil, games.Illegal("a round takes at most %d orders, and this has %d", maxOrders, len(a.Actions))
	}
	orders := make([]order, len(a.Actions))
	for i, o := range a.Actions {
		if orders[i], err = o.read(); err != nil {
			return nil, games.Unreadable("order %d: %v, as in %s", i+1, err, example)
		}
	}
	return orders, nil
}

func (b orderBody) read() (order, error) {
	o := order{side: strings.ToLower(string(b.Action)), stock: -1}
	if o.side == hold {
		return o, nil
	}
	if o.side != buy && o.side != sell {
		return o, errors.New(`"action" must be buy, sell or hold`)
	}

	name := string(cmp.Or(b.Stock, b.Ticker))
	if b.Ticker != "" && !strings.EqualFold(name, string(b.Ticker)) {
		return o, errors.New(`"stock" and "ticker" differ; name one stock`)
	}
	for i, stock := range stocks {
		if strings.EqualFold(name, stock.name) {
			o.stock = i
		}
	}
	if o.stock < 0 {
		return o, errors.New(`"stock" must be ALPHA, BETA, GAMMA, DELTA or OMEGA`)
	}

	quantity := strings.ToLower(string(b.Quantity))
	if o.all = quantity == "all" || quantity == "max"; o.all {
		return o, nil
	}
	shares, whole := b.Quantity.Int()
	if !whole {
		return o, errors.New(`"quantity" must be a whole number of shares or "all"`)
	}
	o.quantity = int64(shares)
	return o, nil
}
