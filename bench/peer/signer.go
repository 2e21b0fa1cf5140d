package main

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"errors"
	"log"
	"math/big"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/x402-foundation/x402/go/v2/mechanisms/evm"
)

// gasLimit covers one authorization to a payee that has held nothing before.
const gasLimit = 120_000

// A signer is the facilitator's access to the chain, which the SDK leaves to its user. This one spares it all
// that it can: nonces come from a counter, gas and fees are fixed, each ABI is parsed once, and one poller reads
// whole blocks of receipts for every waiting payment.
type signer struct {
	node    *ethclient.Client
	key     *ecdsa.PrivateKey
	chainID *big.Int
	// sent is the next nonce, since the key is new.
	sent atomic.Uint64
	abis sync.Map
	// receipts has a channel for each transaction that somebody will wait for.
	receipts sync.Map
}

func newSigner(rpcURL, key string, poll time.Duration) (*signer, error) {
	ctx := context.Background()
	conn, err := rpc.DialOptions(ctx, rpcURL, rpc.WithHTTPClient(pooled))
	if err != nil {
		return nil, err
	}
	s := &signer{node: ethclient.NewClient(conn)}
	var head uint64
	var errs [3]error
	s.key, errs[0] = crypto.HexToECDSA(key)
	s.chainID, errs[1] = s.node.ChainID(ctx)
	head, errs[2] = s.node.BlockNumber(ctx)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	go func() { log.Fatal(s.follow(ctx, head, poll)) }()
	return s, nil
}

func (s *signer) follow(ctx context.Context, seen uint64, poll time.Duration) error {
	for ; ; time.Sleep(poll) {
		head, err := s.node.BlockNumber(ctx)
		if err != nil {
			return err
		}
		for ; seen < head; seen++ {
			receipts, err := s.node.BlockReceipts(ctx, rpc.BlockNumberOrHashWithNumber(rpc.BlockNumber(seen+1)))
			if errors.Is(err, ethereum.NotFound) { // the node counts a block just before it can serve it
				break
			} else if err != nil {
				return err
			}
			for _, receipt := range receipts {
				if waiter, ok := s.receipts.Load(receipt.TxHash); ok {
					waiter.(chan *types.Receipt) <- receipt
				}
			}
		}
	}
}

func (s *signer) parse(text []byte) (abi.ABI, error) {
	if known, ok := s.abis.Load(string(text)); ok {
		return known.(abi.ABI), nil
	}
	parsed, err := abi.JSON(bytes.NewReader(text))
	if err == nil {
		s.abis.Store(string(text), parsed)
	}
	return parsed, err
}

func (s *signer) pack(text []byte, function string, args []any) (abi.ABI, []byte, error) {
	contract, err := s.parse(text)
	if err != nil {
		return contract, nil, err
	}
	data, err := contract.Pack(function, args...)
	return contract, data, err
}

func (s *signer) ReadContract(ctx context.Context, address string, text []byte, function string, args ...any) (any, error) {
	contract, data, err := s.pack(text, function, args)
	if err != nil {
		return nil, err
	}
	out, err := s.node.CallContract(ctx, ethereum.CallMsg{To: new(common.HexToAddress(address)), Data: data}, nil)
	if err != nil {
		return nil, err
	}
	values, err := contract.Unpack(function, out)
	if len(values) == 1 {
		return values[0], err
	}
	return values, err
}

func (s *signer) WriteContract(ctx context.Context, address string, text []byte, function string, suffix []byte, args ...any) (string, error) {
	_, data, err := s.pack(text, function, args)
	if err != nil {
		return "", err
	}
	return s.SendTransaction(ctx, address, append(data, suffix...))
}

func (s *signer) SendTransaction(ctx context.Context, to string, data []byte) (string, error) {
	tx, err := types.SignNewTx(s.key, types.LatestSignerForChainID(s.chainID), &types.DynamicFeeTx{
		Nonce: s.sent.Add(1) - 1, To: new(common.HexToAddress(to)), Data: data,
		Gas: gasLimit, GasTipCap: big.NewInt(params.GWei / 1000), GasFeeCap: big.NewInt(100 * params.GWei),
	})
	if err != nil {
		return "", err
	}
	s.receipts.Store(tx.Hash(), make(chan *types.Receipt, 1))
	return tx.Hash().Hex(), s.node.SendTransaction(ctx, tx)
}

func (s *signer) WaitForTransactionReceipt(ctx context.Context, hash string) (*evm.TransactionReceipt, error) {
	waiter, ok := s.receipts.Load(common.HexToHash(hash))
	if !ok {
		return nil, ethereum.NotFound
	}
	select {
	case receipt := <-waiter.(chan *types.Receipt):
		s.receipts.Delete(receipt.TxHash)
		return &evm.TransactionReceipt{Status: receipt.Status, BlockNumber: receipt.BlockNumber.Uint64(), TxHash: hash, Logs: receipt.Logs}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *signer) GetAddresses() []string {
	return []string{crypto.PubkeyToAddress(s.key.PublicKey).Hex()}
}

func (s *signer) GetChainID(context.Context) (*big.Int, error) { return s.chainID, nil }

func (s *signer) GetCode(ctx context.Context, address string) ([]byte, error) {
	return s.node.CodeAt(ctx, common.HexToAddress(address), nil)
}

// The SDK's EIP-3009 path calls neither of the last two.

func (s *signer) GetBalance(context.Context, string, string) (*big.Int, error) {
	return nil, errors.ErrUnsupported
}

func (s *signer) VerifyTypedData(context.Context, string, evm.TypedDataDomain, map[string][]evm.TypedDataField, string, map[string]any, []byte) (bool, error) {
	return false, errors.ErrUnsupported
}
