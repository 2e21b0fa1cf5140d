package chain

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/contracts"
)

const (
	// maxSpan is the number of blocks that Base's public nodes allow in a log query.
	maxSpan = 2000
	// maxTopics is half of what nodes allow at one position of a filter.
	maxTopics = 500
)

var (
	transferTopic = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))
	usedTopic     = crypto.Keccak256Hash([]byte("AuthorizationUsed(address,bytes32)"))
	usdc          = contracts.NewDevUSDC()
)

// A Wallet is one address's holding of one token.
type Wallet struct {
	Client  *Client
	Token   common.Address
	Address common.Address
}

// A Movement is a transfer that changed a wallet's balance.
type Movement struct {
	Block     int64
	BlockHash string
	TxHash    string
	LogIndex  int32
	Payer     string
	Payee     string
	// Value is in millionths.
	Value int64
	// Nonce is that of the authorization behind the transfer, or empty for a plain transfer.
	Nonce string
}

// Change is what a movement did to the wallet's balance.
func (w Wallet) Change(m Movement) int64 {
	if m.Payee == w.Address.Hex() {
		return m.Value
	}
	return -m.Value
}

// Balance returns the wallet's millionths at a block.
func (w Wallet) Balance(ctx context.Context, block int64) (int64, error) {
	out, err := w.Client.Call(ctx, w.Token, usdc.PackBalanceOf(w.Address), block)
	if err != nil {
		return 0, err
	}
	balance, err := usdc.UnpackBalanceOf(out)
	if err != nil {
		return 0, fmt.Errorf("no token answers at %s: %w", w.Token, err)
	}
	return balance.Int64(), nil
}

// DomainSeparator asks the token for its signing domain.
func (w Wallet) DomainSeparator(ctx context.Context) (common.Hash, error) {
	out, err := w.Client.Call(ctx, w.Token, usdc.PackDOMAINSEPARATOR(), Latest)
	return common.BytesToHash(out), err
}

// Movements returns, in order, the movements in as many blocks from first to last as the node will give at
// once, and the last block that it covered. Transfers of nothing, which anyone can make from any wallet, and
// transfers to itself are not movements.
func (w Wallet) Movements(ctx context.Context, first, last int64) (moves []Movement, covered int64, err error) {
	for {
		span := w.Client.span.Load()
		covered = min(last, first+span-1)
		moves, err = w.movements(ctx, first, covered)
		if err == nil {
			w.Client.span.CompareAndSwap(span, min(maxSpan, span+span/16+1))
			return moves, covered, nil
		}
		// Nodes do not agree on how to say that a query is too large.
		if covered == first || ctx.Err() != nil {
			return nil, 0, err
		}
		w.Client.span.Store((covered - first + 1) / 2)
	}
}

func (w Wallet) movements(ctx context.Context, first, last int64) ([]Movement, error) {
	self := common.BytesToHash(w.Address[:])
	var in, out []*types.Log
	var both errgroup.Group
	both.Go(func() (err error) { out, err = w.logs(ctx, first, last, transferTopic, self); return err })
	both.Go(func() (err error) { in, err = w.logs(ctx, first, last, transferTopic, nil, self); return err })
	if err := both.Wait(); err != nil {
		return nil, err
	}
	transfers := slices.DeleteFunc(append(out, in...), func(l *types.Log) bool {
		return l.Removed || l.Topics[1] == l.Topics[2] || new(big.Int).SetBytes(l.Data).Sign() == 0
	})
	slices.SortFunc(transfers, func(a, b *types.Log) int {
		return cmp.Or(cmp.Compare(a.BlockNumber, b.BlockNumber), cmp.Compare(a.Index, b.Index))
	})
	nonces, err := w.nonces(ctx, transfers)
	if err != nil {
		return nil, err
	}
	moves := make([]Movement, len(transfers))
	for i, l := range transfers {
		moves[i] = Movement{
			Block: int64(l.BlockNumber), BlockHash: l.BlockHash.Hex(), TxHash: l.TxHash.Hex(), LogIndex: int32(l.Index),
			Payer: common.BytesToAddress(l.Topics[1][:]).Hex(), Payee: common.BytesToAddress(l.Topics[2][:]).Hex(),
			Value: new(big.Int).SetBytes(l.Data).Int64(), Nonce: nonces[place{l.TxHash, l.Index, l.Topics[1]}],
		}
	}
	return moves, nil
}

type place struct {
	tx    common.Hash
	index uint
	payer common.Hash
}

// nonces finds the authorizations behind transfers: AuthorizationUsed is the log directly before its Transfer.
func (w Wallet) nonces(ctx context.Context, transfers []*types.Log) (map[place]string, error) {
	payers := map[common.Hash]bool{}
	for _, l := range transfers {
		payers[l.Topics[1]] = true
	}
	nonces := map[place]string{}
	for some := range slices.Chunk(slices.Collect(maps.Keys(payers)), maxTopics) {
		used, err := w.logs(ctx, int64(transfers[0].BlockNumber), int64(transfers[len(transfers)-1].BlockNumber), usedTopic, some)
		if err != nil {
			return nil, err
		}
		for _, l := range used {
			nonces[place{l.TxHash, l.Index + 1, l.Topics[1]}] = l.Topics[2].Hex()
		}
	}
	return nonces, nil
}

func (w Wallet) logs(ctx context.Context, first, last int64, topics ...any) ([]*types.Log, error) {
	var wire []wireLog
	err := w.Client.call(ctx, &wire, "eth_getLogs", map[string]any{
		"address": w.Token, "fromBlock": hexutil.Uint64(first), "toBlock": hexutil.Uint64(last), "topics": topics,
	})
	logs := fromWire(wire)
	if err == nil && slices.ContainsFunc(logs, func(l *types.Log) bool { return len(l.Topics) != 3 }) {
		err = fmt.Errorf("the node returned a log that is not USDC's in blocks %d to %d", first, last)
	}
	return logs, err
}
