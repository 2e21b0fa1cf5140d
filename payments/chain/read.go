package chain

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
)

// ErrNoBlock means that the node does not have a block, or not yet.
var ErrNoBlock = errors.New("the node does not have the block")

// Tags that stand in for a block's number.
const (
	Latest = int64(rpc.LatestBlockNumber)
	Safe   = int64(rpc.SafeBlockNumber)
)

// staleAfter is the age of a head at which a node counts as stuck.
const staleAfter = 30 * time.Second

// A Block is a block's header.
type Block struct {
	Number  int64
	Hash    string
	Parent  string
	Time    int64
	BaseFee *big.Int
}

// Block returns a block by number or tag.
func (c *Client) Block(ctx context.Context, number int64) (Block, error) {
	var h *struct {
		Number, Timestamp hexutil.Uint64
		Hash, ParentHash  common.Hash
		BaseFeePerGas     hexutil.Big
	}
	if err := c.call(ctx, &h, "eth_getBlockByNumber", rpc.BlockNumber(number), false); err != nil {
		return Block{}, err
	}
	if h == nil {
		return Block{}, fmt.Errorf("%w: %s", ErrNoBlock, rpc.BlockNumber(number))
	}
	block := Block{int64(h.Number), h.Hash.Hex(), h.ParentHash.Hex(), int64(h.Timestamp), h.BaseFeePerGas.ToInt()}
	if number == Latest && time.Since(time.Unix(block.Time, 0)) > staleAfter {
		c.moveOn()
	}
	return block, nil
}

// Has reports whether the chain still has this block at this height.
func (c *Client) Has(ctx context.Context, number int64, hash string) (bool, error) {
	block, err := c.Block(ctx, number)
	return block.Hash == hash, err
}

// CheckID makes sure that no node is on another chain, and that at least one answers.
func (c *Client) CheckID(ctx context.Context, want uint64) error {
	silent := 0
	for i := range c.nodes {
		var id hexutil.Uint64
		if err := (&Client{nodes: c.nodes[i : i+1]}).call(ctx, &id, "eth_chainId"); err != nil {
			silent++
		} else if uint64(id) != want {
			return fmt.Errorf("RPC URL %d is chain %d, not %d; change the URL or the network", i+1, id, want)
		}
	}
	if silent == len(c.nodes) {
		return errors.New("no RPC URL answers; check the URLs and that the node is running")
	}
	return nil
}

// Call runs a call at a block, and changes nothing.
func (c *Client) Call(ctx context.Context, to common.Address, data []byte, block int64) ([]byte, error) {
	var out hexutil.Bytes
	err := c.call(ctx, &out, "eth_call", map[string]any{"to": to, "data": hexutil.Bytes(data)}, rpc.BlockNumber(block))
	return out, err
}

// Code returns the code at an address.
func (c *Client) Code(ctx context.Context, address common.Address) ([]byte, error) {
	var code hexutil.Bytes
	err := c.call(ctx, &code, "eth_getCode", address, "latest")
	return code, err
}

// Ether returns an address's balance in wei.
func (c *Client) Ether(ctx context.Context, address common.Address) (*big.Int, error) {
	var wei hexutil.Big
	err := c.call(ctx, &wei, "eth_getBalance", address, "latest")
	return wei.ToInt(), err
}

// Tip returns the priority fee that the node suggests.
func (c *Client) Tip(ctx context.Context) (*big.Int, error) {
	var wei hexutil.Big
	err := c.call(ctx, &wei, "eth_maxPriorityFeePerGas")
	return wei.ToInt(), err
}

// Nonce returns the number of an address's mined transactions.
func (c *Client) Nonce(ctx context.Context, address common.Address) (uint64, error) {
	var n hexutil.Uint64
	err := c.call(ctx, &n, "eth_getTransactionCount", address, "latest")
	return uint64(n), err
}

// Send broadcasts a signed transaction. After an error it may have been broadcast all the same.
func (c *Client) Send(ctx context.Context, raw []byte) error {
	return c.call(ctx, nil, "eth_sendRawTransaction", hexutil.Bytes(raw))
}

// A Receipt is the outcome of a mined transaction.
type Receipt struct {
	Block     int64
	Succeeded bool
	GasUsed   uint64
	// Cost is all that the sender paid in wei, Base's L1 data fee included.
	Cost *big.Int
	Logs []*types.Log
}

// Receipt returns nil for a transaction that is not mined.
func (c *Client) Receipt(ctx context.Context, tx common.Hash) (*Receipt, error) {
	var r *struct {
		BlockNumber, Status, GasUsed hexutil.Uint64
		EffectiveGasPrice            hexutil.Big
		L1Fee                        *hexutil.Big
		Logs                         []wireLog
	}
	if err := c.call(ctx, &r, "eth_getTransactionReceipt", tx); err != nil || r == nil {
		return nil, err
	}
	cost := new(big.Int).Mul(r.EffectiveGasPrice.ToInt(), new(big.Int).SetUint64(uint64(r.GasUsed)))
	if r.L1Fee != nil {
		cost.Add(cost, r.L1Fee.ToInt())
	}
	return &Receipt{Block: int64(r.BlockNumber), Succeeded: r.Status == 1, GasUsed: uint64(r.GasUsed), Cost: cost, Logs: fromWire(r.Logs)}, nil
}

// A wireLog is decoded in the same pass as what holds it. A types.Log parses its own text twice more.
type wireLog struct {
	Address                    common.Address
	Topics                     []common.Hash
	Data                       hexutil.Bytes
	BlockNumber                hexutil.Uint64
	BlockHash, TransactionHash common.Hash
	LogIndex                   hexutil.Uint
	Removed                    bool
}

func fromWire(wire []wireLog) []*types.Log {
	logs := make([]*types.Log, len(wire))
	for i, l := range wire {
		logs[i] = &types.Log{
			Address: l.Address, Topics: l.Topics, Data: l.Data, BlockNumber: uint64(l.BlockNumber), BlockHash: l.BlockHash,
			TxHash: l.TransactionHash, Index: uint(l.LogIndex), Removed: l.Removed,
		}
	}
	return logs
}
