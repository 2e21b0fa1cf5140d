package payments_test

import (
	"encoding/json"
	"errors"
	"math/big"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
)

func (w *world) unavailable(err error, code string) {
	w.t.Helper()
	f, ok := errors.AsType[*fault.Error](err)
	require.True(w.t, ok, "wanted %s, got %v", code, err)
	assert.Equal(w.t, code, f.Code)
	assert.Equal(w.t, fault.Unavailable, f.Kind)
	assert.Positive(w.t, f.RetryAfter)
}

func TestRPCFailover(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		w.lead()
		key := w.node.NewWallet()
		w.rpcs[0].Close()
		w.pay(w.sign(key))
		w.reconciles()

		w.rpcs[1].Close()
		_, err := w.charge(w.sign(key))
		w.unavailable(err, "payments_unavailable")
		assert.Len(t, w.list(payments.Filter{}), 1)
	})
}

func TestLogsArePagedWithinTheNodesLimit(t *testing.T) {
	w := withRelay(t)
	key := w.node.NewWallet()
	for range 4 {
		w.node.Transfer(key, w.PayTo(), 1)
		for range 18 {
			require.NoError(t, w.node.Dev.Mine())
		}
	}
	stats, err := w.Stats(t.Context())
	require.NoError(t, err)
	assert.Greater(t, stats.BlocksBehind, int64(72))
	var refused atomic.Int64
	w.intercept("eth_getLogs", func(call rpcCall, forward func() (any, error)) (any, error) {
		var filter struct{ FromBlock, ToBlock hexutil.Uint64 }
		if json.Unmarshal(call.Params[0], &filter) != nil || filter.ToBlock-filter.FromBlock >= 7 {
			refused.Add(1)
			return nil, errors.New("the block range is too wide")
		}
		return forward()
	})
	w.lead()
	w.reconciles()
	assert.Equal(t, 4, w.booked(ledger.Unattributed))
	assert.Positive(t, refused.Load())
}

func TestMissingLogsAreNotBelieved(t *testing.T) {
	w := withRelay(t)
	key := w.node.NewWallet()
	w.node.Transfer(key, w.PayTo(), 1) // too far back to be in the newest page
	for range 70 {
		require.NoError(t, w.node.Dev.Mine())
	}
	var asked atomic.Int64
	none := func(rpcCall, func() (any, error)) (any, error) {
		asked.Add(1)
		return []any{}, nil
	}
	undo := w.intercept("eth_getLogs", none)
	w.lead()
	w.until("some tries", func() bool { return asked.Load() > 6 })
	undo()
	w.reconciles()
	assert.Equal(t, 1, w.booked(ledger.Unattributed))

	undo = w.intercept("eth_getLogs", none)
	p := w.sign(key)
	claimed := w.claim(p)
	w.awaitHolding(key, funded-price-1)
	then := asked.Load()
	w.until("more tries", func() bool { return asked.Load() > then+10 })
	assert.Equal(t, payments.Pending, w.status(claimed))
	undo()
	w.pay(p)
	w.reconciles()
}

func TestANodeThatLagsDoesNotFailAPaidPayment(t *testing.T) {
	withBoth(t, func(t *testing.T, w *world) {
		key := w.node.NewWallet()
		p := w.sign(key)
		claimed := w.claim(p)
		var old json.RawMessage
		require.NoError(t, w.node.Client.Client().Call(&old, "eth_getBlockByNumber", "latest", false))
		undo := w.intercept("eth_getBlockByNumber", func(call rpcCall, forward func() (any, error)) (any, error) {
			if string(call.Params[0]) == `"latest"` {
				return old, nil
			}
			return forward()
		})
		w.submit(key, p)
		w.exec(`UPDATE payments SET created_at = now() - interval '1 minute'`)
		w.lead()
		w.until("an attempt", func() bool {
			return w.status(claimed) != payments.Pending || w.number(`SELECT attempts FROM payments`) > 0
		})
		undo()
		w.pay(p)
	})
}

func TestStuckTransactionIsReplaced(t *testing.T) {
	w := withRelay(t)
	key := w.node.NewWallet()
	var first atomic.Pointer[types.Transaction]
	w.intercept("eth_sendRawTransaction", func(call rpcCall, forward func() (any, error)) (any, error) {
		var raw hexutil.Bytes
		tx := new(types.Transaction)
		assert.NoError(t, errors.Join(json.Unmarshal(call.Params[0], &raw), tx.UnmarshalBinary(raw)))
		var stored bool
		assert.NoError(t, w.db.QueryRow(t.Context(), `SELECT EXISTS (SELECT FROM relay_transactions WHERE hash = $1)`, tx.Hash().Hex()).Scan(&stored))
		if first.CompareAndSwap(nil, tx) {
			assert.True(t, stored, "a transaction is stored before it is sent")
			return tx.Hash(), nil // taken, and never mined
		}
		return forward()
	})
	w.lead()
	paid := w.pay(w.sign(key))
	mined, _, err := w.node.Client.TransactionByHash(t.Context(), common.HexToHash(paid.TxHash))
	require.NoError(t, err)
	assert.Equal(t, first.Load().Nonce(), mined.Nonce())
	assert.Greater(t, mined.GasTipCap().Int64(), first.Load().GasTipCap().Int64()*110/100)
	assert.Greater(t, mined.GasFeeCap().Int64(), first.Load().GasFeeCap().Int64()*110/100)
	assert.Equal(t, 1, w.sent())
}

func TestAGapInTheRelayersNoncesIsFilled(t *testing.T) {
	w := withRelay(t)
	key := w.node.NewWallet()
	// The nonce that the relayer reads is one too high, as it is when a reorganisation follows the read.
	var once atomic.Bool
	w.intercept("eth_getTransactionCount", func(_ rpcCall, forward func() (any, error)) (any, error) {
		if once.CompareAndSwap(false, true) {
			return hexutil.Uint64(1), nil
		}
		return forward()
	})
	w.lead()
	w.pay(w.sign(key))
	assert.Equal(t, 2, w.sent())
}

func TestNothingIsSoldOrPaidOutWithoutAffordableGas(t *testing.T) {
	w := withRelay(t)
	w.lead()
	key := w.node.NewWallet()
	w.owe(key)
	closed := func(method string, wei int64, code string) (undo func()) {
		undo = w.intercept(method, func(rpcCall, func() (any, error)) (any, error) { return (*hexutil.Big)(big.NewInt(wei)), nil })
		w.until(code, func() bool { return fault.Code(w.Ready(t.Context())) == code })
		_, err := w.charge(w.sign(key))
		w.unavailable(err, code)
		return undo
	}
	closed("eth_getBalance", 1, "payments_unavailable")
	undo := closed("eth_maxPriorityFeePerGas", params.GWei, "gas_too_expensive")
	w.payOutNow(key)
	w.until("the payout to be planned", func() bool { return w.payouts() == 1 })
	w.rounds()
	assert.Equal(t, funded-price, w.holds(key))
	assert.Equal(t, 1, w.sent())

	undo()
	w.awaitHolding(key, funded)
}

func TestGasIsBookedWithTheL1FeeOnceFinal(t *testing.T) {
	const l1Fee = 1_000_001
	w := withRelay(t)
	w.intercept("eth_getTransactionReceipt", func(_ rpcCall, forward func() (any, error)) (any, error) {
		raw, err := forward()
		var receipt object
		if err == nil && json.Unmarshal(raw.(json.RawMessage), &receipt) == nil && receipt != nil {
			receipt["l1Fee"] = hexutil.Uint64(l1Fee)
		}
		return receipt, err
	})
	key := w.node.NewWallet()
	ether := func() int64 {
		wei, err := w.node.Client.BalanceAt(t.Context(), address(w.sender), nil)
		require.NoError(t, err)
		return wei.Int64() // it may wrap, but differences hold
	}
	before := ether()
	w.node.Dev.PinSafe()
	w.lead()
	w.pay(w.sign(key))
	w.rounds()
	gas := func() int {
		return w.number(`SELECT (coalesce(sum(amount), 0) * 1e18)::bigint FROM ledger_transfers WHERE kind = 'gas' AND asset = 'ETH' AND game = 'go'`)
	}
	require.Zero(t, gas())
	w.node.Dev.UnpinSafe()
	w.until("the gas", func() bool { return gas() > 0 })
	assert.EqualValues(t, before-ether()+l1Fee, gas())
}
