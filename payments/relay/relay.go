// Package relay settles authorizations in batches, through the Batcher contract, with a key that holds
// nothing but ETH for gas.
package relay

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/x402"
)

// maxBatchBytes keeps a transaction under the 128 KiB that nodes accept.
const maxBatchBytes = 100 << 10

// Config is what a Relay needs. Every field is required.
type Config struct {
	DB      *pgxpool.Pool
	Log     *slog.Logger
	Chain   *chain.Client
	Network x402.Network
	Key     *ecdsa.PrivateKey
	Policy
}

// Policy is the operator's choice of prices and timings.
type Policy struct {
	// MaxGasPrice, in wei, is the most that is ever offered. Above it nothing is sold.
	MaxGasPrice *big.Int
	// PollEvery is the pause between asking for a receipt.
	PollEvery time.Duration
	// ReplaceAfter is how long a transaction may wait before it is offered again at a higher price.
	ReplaceAfter time.Duration
}

// DefaultPolicy suits Base, where gas usually costs 0.005 gwei.
func DefaultPolicy() Policy {
	return Policy{MaxGasPrice: big.NewInt(params.GWei / 10), PollEvery: 50 * time.Millisecond, ReplaceAfter: 4 * time.Second}
}

// A Relay is a [payments.Settler]. Only the leader calls Settle, so nonces are allotted in memory.
type Relay struct {
	cfg     Config
	address common.Address
	signer  types.Signer
	market  market

	mu sync.Mutex
	// flying holds the nonces that a call of Settle is looking after.
	flying map[uint64]bool
}

// New checks that the Batcher is deployed and that the key can pay for gas.
func New(ctx context.Context, cfg Config) (*Relay, error) {
	r := &Relay{
		cfg: cfg, address: crypto.PubkeyToAddress(cfg.Key.PublicKey), flying: map[uint64]bool{},
		signer: types.LatestSignerForChainID(new(big.Int).SetUint64(cfg.Network.ChainID)),
	}
	if err := cfg.Chain.CheckID(ctx, cfg.Network.ChainID); err != nil {
		return nil, err
	}
	code, err := cfg.Chain.Code(ctx, contracts.BatcherAddress)
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(code, contracts.BatcherCode()) {
		return nil, fmt.Errorf("the Batcher contract is not at %s on %s; install it with `arcade deploy`", contracts.BatcherAddress, cfg.Network.Name)
	}
	q, err := r.quote(ctx)
	if err != nil {
		return nil, err
	}
	if need := r.reserve(q); q.ether.Cmp(need) < 0 {
		return nil, fmt.Errorf("the relayer has %s ETH and needs at least %s for gas; send ETH to %s on %s",
			ether(q.ether), ether(need), r.address, cfg.Network.Name)
	}
	return r, nil
}

// Trusted implements [payments.Settler].
func (*Relay) Trusted() bool { return true }

// Parallel implements [payments.Settler]. Four full transactions are more than a block holds.
func (*Relay) Parallel() int { return 4 }

// Fit implements [payments.Settler].
func (*Relay) Fit(items []payments.Item) int {
	gas, size := contracts.BatchGas, 0
	for i, item := range items {
		gas += item.Packed().Gas()
		if size += 100 + len(item.Signature); gas > params.MaxTxGas || size > maxBatchBytes {
			return i
		}
	}
	return len(items)
}

// Check implements [payments.Settler], by running the batch against the token without sending it.
func (r *Relay) Check(ctx context.Context, items []payments.Item) ([]payments.Verdict, error) {
	verdicts := make([]payments.Verdict, 0, len(items))
	for rest := items; len(rest) > 0; rest = items[len(verdicts):] {
		data, err := contracts.PackSimulate(r.cfg.Network.Token, slice.Map(rest, payments.Item.Packed))
		if err != nil {
			return nil, err
		}
		out, err := r.cfg.Chain.Call(ctx, contracts.BatcherAddress, data, chain.Latest)
		if err != nil {
			return nil, err
		}
		results, err := contracts.UnpackSimulate(out)
		if err != nil {
			return nil, err
		}
		if len(results) == 0 || len(results) > len(rest) {
			return nil, errors.New("the node allows a call too little gas to check one payment")
		}
		for _, result := range results {
			verdict := payments.Verdict{ContractPayer: result.ContractPayer}
			if !result.OK {
				verdict.Reason = x402.FromRevert(result.Reason)
			}
			verdicts = append(verdicts, verdict)
		}
	}
	return verdicts, nil
}

// Settle implements [payments.Settler].
func (r *Relay) Settle(ctx context.Context, items []payments.Item) ([]payments.Verdict, int64, error) {
	batch := slice.Map(items, payments.Item.Packed)
	data, err := contracts.PackSettle(r.cfg.Network.Token, batch)
	if err != nil {
		return nil, 0, err
	}
	// The gas is added up and never estimated: a batch that tolerates failures also "succeeds" on too little.
	c := call{to: contracts.BatcherAddress, data: data, gas: contracts.BatchGas, labels: map[string]int{}}
	for i, item := range items {
		c.gas += batch[i].Gas()
		c.labels[item.Label]++
	}
	receipt, err := r.transact(ctx, c)
	if err != nil {
		return nil, 0, err
	}
	if !receipt.Succeeded {
		return nil, 0, fmt.Errorf("a batch reverted in block %d", receipt.Block)
	}
	verdicts := make([]payments.Verdict, len(items))
	for i, revert := range contracts.Failures(contracts.BatcherAddress, receipt.Logs) {
		if i < len(verdicts) {
			verdicts[i].Reason = x402.FromRevert(revert)
		}
	}
	return verdicts, receipt.Block, nil
}
