//go:build interop

package chaos

import (
	"context"
	"crypto/ecdsa"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/payments/x402"
)

const (
	blockEvery = 200 * time.Millisecond
	// The safe block trails the head by safeDepth, and no reorganisation reaches it.
	safeDepth = 16
	maxReorg  = 12
)

var (
	usdc  = contracts.NewDevUSDC()
	token = x402.BaseSepolia.Token
	// stranger sends other people's authorizations, and keeps what wallets are emptied of.
	stranger = common.HexToAddress("0x5757575757575757575757575757575757575757")
)

// A network is an Anvil that mines only when this test says so, and all that others do on it.
type network struct {
	*testchain.Chain
	faults *tally
	// traps holds a *trap by its authorization's nonce.
	traps sync.Map
	// matched holds the nonces that have bought a game, and deposits those that were signed for credit.
	matched, deposits sync.Map
	// keys are the players', by address.
	keys map[common.Address]*ecdsa.PrivateKey
	// calm ends the faults of the RPC proxies.
	calm atomic.Bool

	// mining is held to make or replace blocks.
	mining  sync.Mutex
	removed map[common.Hash]bool
	// steady is held for reading by the gateways' calls. Anvil replaces blocks one by one, and a real node at once.
	steady sync.RWMutex
}

func newNetwork(t *testing.T, faults *tally) *network {
	n := &network{faults: faults, removed: map[common.Hash]bool{}, keys: map[common.Address]*ecdsa.PrivateKey{}}
	n.Chain = testchain.Anvil(t, "--slots-in-an-epoch", fmt.Sprint(safeDepth), "--auto-impersonate", "--prune-history", "256")
	n.Fund(stranger)
	return n
}

func (n *network) call(result any, method string, args ...any) error {
	ctx, cancel := context.WithTimeout(context.Background(), stallLimit)
	defer cancel()
	if err := n.Client.Client().CallContext(ctx, result, method, args...); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}

func (n *network) mineOnTimer(t *testing.T) {
	require.NoError(t, n.call(nil, "evm_setAutomine", false))
	// The set-up must lie beyond the reach of any reorganisation.
	require.NoError(t, n.mine(safeDepth))
	var miner sync.WaitGroup
	t.Cleanup(miner.Wait)
	miner.Go(func() {
		for loop.Sleep(t.Context(), blockEvery) == nil {
			n.mining.Lock()
			assert.NoError(t, n.mine(1))
			n.mining.Unlock()
		}
	})
}

// transact calls the token, mines the call and reports whether it succeeded. The caller holds n.mining.
func (n *network) transact(from common.Address, data []byte) (bool, error) {
	var hash common.Hash
	tx := map[string]any{"from": from, "to": token, "data": hexutil.Bytes(data), "gas": hexutil.Uint64(200_000)}
	if err := n.call(&hash, "eth_sendTransaction", tx); err != nil {
		return false, err
	}
	// The gateways' transactions can fill a few blocks.
	for range 10 {
		var receipt *struct{ Status hexutil.Uint64 }
		if err := n.mine(1); err != nil {
			return false, err
		}
		if err := n.call(&receipt, "eth_getTransactionReceipt", hash); err != nil || receipt != nil {
			return err == nil && receipt.Status == 1, err
		}
	}
	return false, fmt.Errorf("transaction %s of %s is not mined", hash, from)
}

func (n *network) balance(wallet common.Address) (*big.Int, error) {
	var word hexutil.Bytes
	err := n.call(&word, "eth_call", map[string]any{"to": token, "data": hexutil.Bytes(usdc.PackBalanceOf(wallet))}, "latest")
	return new(big.Int).SetBytes(word), err
}

// refill gives a wallet that has run dry a part of what the stranger holds.
func (n *network) refill(wallet common.Address) error {
	n.mining.Lock()
	defer n.mining.Unlock()
	has, err := n.balance(wallet)
	if err == nil && has.Int64() < deposit {
		_, err = n.transact(stranger, usdc.PackTransfer(wallet, big.NewInt(250*price)))
	}
	return err
}

// A trap is a fault that waits until a gateway broadcasts an authorization, and gets into a block before it.
type trap struct {
	kind   string
	signed x402.Signed
	sprung atomic.Bool
}

func (n *network) spring(trap *trap) error {
	n.mining.Lock()
	defer n.mining.Unlock()
	trap.sprung.Store(true)
	auth := trap.signed.Authorization
	switch trap.kind {
	case frontRun:
		return n.cause(frontRun, stranger, packAuthorization(trap.signed))
	case cancelled:
		return n.cancel(cancelled, auth.From, auth.Nonce)
	}
	all, err := n.balance(auth.From)
	if err != nil {
		return err
	}
	return n.cause(emptied, auth.From, usdc.PackTransfer(stranger, all))
}

func (n *network) cancel(kind string, payer common.Address, nonce common.Hash) error {
	message := crypto.Keccak256(crypto.Keccak256([]byte("CancelAuthorization(address authorizer,bytes32 nonce)")),
		common.LeftPadBytes(payer[:], 32), nonce[:])
	signature, err := crypto.Sign(crypto.Keccak256([]byte{0x19, 0x01}, x402.BaseSepolia.DomainSeparator().Bytes(), message), n.keys[payer])
	if err != nil {
		return err
	}
	signature[crypto.RecoveryIDOffset] += 27
	return n.cause(kind, payer, usdc.PackCancelAuthorization0(payer, nonce, signature))
}

// sendLate carries out an authorization that the gateway has given up.
func (n *network) sendLate(signed x402.Signed) error {
	n.mining.Lock()
	defer n.mining.Unlock()
	return n.cause(sentLate, stranger, packAuthorization(signed))
}

func (n *network) cause(kind string, from common.Address, data []byte) error {
	ok, err := n.transact(from, data)
	if ok {
		n.faults.add(kind)
	}
	return err
}

func packAuthorization(s x402.Signed) []byte {
	a := s.Authorization
	return usdc.PackTransferWithAuthorization(a.From, a.To,
		big.NewInt(int64(a.Value)), big.NewInt(int64(a.ValidAfter)), big.NewInt(int64(a.ValidBefore)), a.Nonce, s.Signature)
}

// reorganise replaces the newest blocks by empty ones, and forgets their transactions. With a kind of
// reneging, one payer in them, who already has a game or has made a deposit, cancels the authorization before any
// gateway can send it again.
func (n *network) reorganise(depth int, renege string) error {
	n.mining.Lock()
	defer n.mining.Unlock()
	head, err := n.Client.BlockNumber(context.Background())
	if err != nil {
		return err
	}
	used, err := n.logs(head-uint64(depth)+1, head, usedTopic)
	if err != nil {
		return err
	}
	cheat, tempted := -1, map[string]*sync.Map{reneged: &n.matched, depositReneged: &n.deposits}[renege]
	// The chain stands still meanwhile, so that a slow gateway can catch up.
	for end := time.Now().Add(3 * time.Second); tempted != nil && len(used) > 0 && cheat < 0 && time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		cheat = slices.IndexFunc(used, func(log types.Log) bool {
			_, is := tempted.Load(log.Topics[2])
			return is
		})
	}

	n.steady.Lock()
	defer n.steady.Unlock()
	if err := n.call(nil, "anvil_reorg", depth, []any{}); err != nil {
		return err
	}
	for _, log := range used {
		n.removed[log.Topics[2]] = true
	}
	if len(used) > 0 {
		n.faults.add(reorganised)
	}
	if cheat < 0 {
		return n.mine(1)
	}
	if err := n.cancel(renege, common.BytesToAddress(used[cheat].Topics[1][:]), used[cheat].Topics[2]); err != nil {
		return err
	}
	return n.mine(maxReorg) // so that the next reorganisation does not undo it
}

func (n *network) mine(blocks int) (err error) {
	for i := 0; i < blocks && err == nil; i++ {
		err = n.call(nil, "evm_mine")
	}
	return err
}

func (n *network) logs(from, to uint64, topics ...common.Hash) ([]types.Log, error) {
	return n.Client.FilterLogs(context.Background(), ethereum.FilterQuery{
		FromBlock: new(big.Int).SetUint64(from), ToBlock: new(big.Int).SetUint64(to), Addresses: []common.Address{token}, Topics: [][]common.Hash{topics},
	})
}

// read returns what the auditor needs from the chain.
func (n *network) read(t *testing.T, wallets []common.Address, treasury common.Address) chainRecord {
	n.mining.Lock()
	defer n.mining.Unlock()
	head, err := n.Client.BlockNumber(t.Context())
	require.NoError(t, err)
	logs, err := n.logs(0, head, usedTopic, transferTopic)
	require.NoError(t, err)
	balances := map[common.Address]int64{treasury: int64(n.Balance(treasury))}
	for _, wallet := range wallets {
		balances[wallet] = int64(n.Balance(wallet))
	}
	return chainRecord{treasury, logs, balances, n.removed}
}
