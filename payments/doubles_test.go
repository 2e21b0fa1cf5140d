package payments_test

import (
	"context"
	"crypto/ecdsa"
	"encoding/json"
	"math/big"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/internal/testport"
	"github.com/agentarcade/arcade/payments/devchain"
	"github.com/agentarcade/arcade/payments/x402"
)

type object = map[string]any

type rpcCall struct {
	ID     json.RawMessage
	Method string
	Params []json.RawMessage
}

// An rpcHook answers a call in the node's place. forward gives the node's own answer.
type rpcHook func(call rpcCall, forward func() (any, error)) (any, error)

// An rpcProxy is a node that can be made to misbehave.
type rpcProxy struct {
	*httptest.Server
	hook atomic.Pointer[rpcHook]
}

func newRPCProxy(t *testing.T, url string) *rpcProxy {
	node, err := rpc.Dial(url)
	require.NoError(t, err)
	p := &rpcProxy{}
	p.Server = testport.Server(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var call rpcCall
		if json.NewDecoder(r.Body).Decode(&call) != nil {
			return
		}
		forward := func() (any, error) {
			var result json.RawMessage
			err := node.CallContext(r.Context(), &result, call.Method, slice.Map(call.Params, func(p json.RawMessage) any { return p })...)
			return result, err
		}
		var result any
		var err error
		if hook := p.hook.Load(); hook != nil && *hook != nil {
			result, err = (*hook)(call, forward)
		} else {
			result, err = forward()
		}
		answer := object{"jsonrpc": "2.0", "id": call.ID, "result": result}
		if err != nil {
			answer = object{"jsonrpc": "2.0", "id": call.ID, "error": object{"code": -32000, "message": err.Error()}}
		}
		_ = json.NewEncoder(w).Encode(answer)
	}))
	t.Cleanup(p.Close)
	return p
}

// intercept hooks one method at every node, in place of any earlier hook.
func (w *world) intercept(method string, hook rpcHook) (undo func()) {
	only := rpcHook(func(call rpcCall, forward func() (any, error)) (any, error) {
		if call.Method == method {
			return hook(call, forward)
		}
		return forward()
	})
	set := func(hook *rpcHook) {
		for _, p := range w.rpcs {
			p.hook.Store(hook)
		}
	}
	set(&only)
	return func() { set(nil) }
}

// A lie answers in a facilitator's place; nil hangs up. honest does the work and gives the true answer.
type lie func(honest func() object) object

// A testFacilitator settles on the dev chain, one transaction a payment.
type testFacilitator struct {
	*httptest.Server
	node *testchain.Chain
	key  *ecdsa.PrivateKey
	// lies holds a lie by path.
	lies     sync.Map
	requests atomic.Int64
	sending  sync.Mutex
}

func newTestFacilitator(t *testing.T, node *testchain.Chain, key *ecdsa.PrivateKey) *testFacilitator {
	f := &testFacilitator{node: node, key: key}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /supported", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(object{"kinds": []object{{"x402Version": 2, "scheme": "exact", "network": "eip155:84532"}}})
	})
	for path, work := range map[string]func(context.Context, x402.Signed) object{"/verify": f.verify, "/settle": f.settle} {
		mux.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
			f.requests.Add(1)
			var body struct {
				PaymentPayload      x402.Payment
				PaymentRequirements x402.Offer
			}
			err := json.NewDecoder(r.Body).Decode(&body)
			signed, terms := body.PaymentPayload.Payload, body.PaymentRequirements
			if err != nil || signed.Authorization.Value != terms.Amount || signed.Authorization.To.Hex() != terms.PayTo {
				http.Error(w, "the payment does not meet the requirements", http.StatusBadRequest)
				return
			}
			tell := lie(func(honest func() object) object { return honest() })
			if told, ok := f.lies.Load(path); ok {
				tell = told.(lie)
			}
			answer := tell(func() object { return work(r.Context(), signed) })
			if answer == nil {
				panic(http.ErrAbortHandler)
			}
			_ = json.NewEncoder(w).Encode(answer)
		})
	}
	f.Server = httptest.NewServer(mux)
	t.Cleanup(f.Close)
	return f
}

func (f *testFacilitator) lie(path string, tell lie) (undo func()) {
	f.lies.Store(path, tell)
	return func() { f.lies.Delete(path) }
}

func (f *testFacilitator) verify(ctx context.Context, signed x402.Signed) object {
	if _, err := f.node.Client.CallContract(ctx, ethereum.CallMsg{To: &network.Token, Data: transferData(signed)}, nil); err != nil {
		return object{"isValid": false, "invalidReason": "invalid_exact_evm_transaction_simulation_failed"}
	}
	return object{"isValid": true}
}

func (f *testFacilitator) settle(ctx context.Context, signed x402.Signed) object {
	receipt, err := f.send(ctx, transferData(signed))
	if err != nil || receipt.Status != types.ReceiptStatusSuccessful {
		return object{"success": false, "errorReason": "invalid_exact_evm_transaction_failed"}
	}
	return object{"success": true, "transaction": receipt.TxHash}
}

func (f *testFacilitator) send(ctx context.Context, data []byte) (*types.Receipt, error) {
	f.sending.Lock()
	defer f.sending.Unlock()
	nonce, err := f.node.Client.NonceAt(ctx, address(f.key), nil)
	if err != nil {
		return nil, err
	}
	tx := types.MustSignNewTx(f.key, types.LatestSignerForChainID(big.NewInt(devchain.ChainID)), &types.DynamicFeeTx{
		Nonce: nonce, To: &network.Token, Data: data, Gas: 600_000, GasTipCap: big.NewInt(params.GWei / 1000), GasFeeCap: big.NewInt(params.GWei),
	})
	if err := f.node.Client.SendTransaction(ctx, tx); err != nil {
		return nil, err
	}
	return devchain.WaitMined(ctx, f.node.Client, tx.Hash())
}
