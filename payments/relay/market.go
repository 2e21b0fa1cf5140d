package relay

import (
	"context"
	"math/big"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/params"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/payments/chain"
)

var (
	errGasTooDear = fault.Unavailable.New("gas_too_expensive",
		"paid entry is closed while gas is this expensive; nobody was charged").After(time.Minute)
	errOutOfGas = fault.Unavailable.New("payments_unavailable",
		"paid entry is closed until the operator tops up its gas; nobody was charged").After(5 * time.Minute)
)

// A quote is the price of gas and what the relayer has to pay it with, in wei.
type quote struct {
	baseFee, tip, ether *big.Int
}

// A market remembers the last quote for a while: the base fee needs half a minute to double.
type market struct {
	mu    sync.Mutex
	asked time.Time
	quote quote
	err   error
}

func (r *Relay) quote(ctx context.Context) (quote, error) {
	m := &r.market
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.asked) > time.Second {
		// The answer is shared, so one caller's leaving must not spoil it.
		m.quote, m.err = r.askMarket(context.WithoutCancel(ctx))
		m.asked = time.Now()
	}
	return m.quote, m.err
}

func (r *Relay) askMarket(ctx context.Context) (q quote, err error) {
	head, err := r.cfg.Chain.Block(ctx, chain.Latest)
	if err != nil {
		return q, err
	}
	q.baseFee = head.BaseFee
	if q.tip, err = r.cfg.Chain.Tip(ctx); err != nil {
		return q, err
	}
	q.ether, err = r.cfg.Chain.Ether(ctx, r.address)
	return q, err
}

// Ready implements [payments.Settler].
func (r *Relay) Ready(ctx context.Context) error {
	q, err := r.quote(ctx)
	switch {
	case err != nil:
		return err
	case q.price().Cmp(r.cfg.MaxGasPrice) > 0:
		return errGasTooDear
	case q.ether.Cmp(r.reserve(q)) < 0:
		return errOutOfGas
	}
	return nil
}

// Ether returns what the relayer has left for gas.
func (r *Relay) Ether(ctx context.Context) (decimal.Decimal, error) {
	q, err := r.quote(ctx)
	if err != nil {
		return decimal.Zero, err
	}
	return ether(q.ether), nil
}

func (q quote) price() *big.Int { return new(big.Int).Add(q.baseFee, q.tip) }

// feeCap leaves room for the base fee to double.
func (r *Relay) feeCap(q quote) *big.Int {
	return lesser(new(big.Int).Add(q.price(), q.baseFee), r.cfg.MaxGasPrice)
}

// reserve is what a node wants to see before it accepts a full batch.
func (r *Relay) reserve(q quote) *big.Int {
	return new(big.Int).Mul(r.feeCap(q), new(big.Int).SetUint64(params.MaxTxGas))
}

func ether(wei *big.Int) decimal.Decimal { return decimal.NewFromBigInt(wei, -18) }

func lesser(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

// outbid returns price, raised if need be to an eighth over an earlier offer. Nodes ask for a tenth.
func outbid(price, earlier *big.Int) *big.Int {
	least := new(big.Int).Rsh(earlier, 3)
	least.Add(least, earlier).Add(least, big.NewInt(1))
	if price.Cmp(least) < 0 {
		return least
	}
	return price
}
