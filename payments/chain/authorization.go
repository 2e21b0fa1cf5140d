package chain

import (
	"context"
	"errors"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/agentarcade/arcade/contracts"
)

// A RevertError means that the node ran a call and the contract refused it.
type RevertError struct{ Reason string }

func (e *RevertError) Error() string { return "the call reverted: " + e.Reason }

// asRevert returns nil for an error that says nothing of the call. Nodes agree on no code for these.
func asRevert(err error) *RevertError {
	if _, answered := errors.AsType[rpc.Error](err); !answered {
		return nil
	}
	var withData rpc.DataError
	if errors.As(err, &withData) {
		data, _ := withData.ErrorData().(string)
		if reason, err := abi.UnpackRevert(common.FromHex(data)); err == nil {
			return &RevertError{reason}
		}
	}
	if text := strings.ToLower(err.Error()); strings.Contains(text, "revert") || strings.Contains(strings.ReplaceAll(text, " ", ""), "outofgas") {
		return &RevertError{err.Error()}
	}
	return nil
}

// Simulate runs an authorization against the token at the head, with the gas that a contract wallet gets. A
// refusal is a [RevertError].
func (w Wallet) Simulate(ctx context.Context, a contracts.Authorization) error {
	number := func(n uint64) *big.Int { return new(big.Int).SetUint64(n) }
	data := usdc.PackTransferWithAuthorization(a.From, a.To, number(a.Value), number(a.ValidAfter), number(a.ValidBefore), a.Nonce, a.Signature)
	a.ContractPayer = true
	call := map[string]any{"to": w.Token, "data": hexutil.Bytes(data), "gas": hexutil.Uint64(contracts.BatchGas + a.Gas())}
	return w.Client.call(ctx, new(hexutil.Bytes), "eth_call", call, "latest")
}

// Spent reports whether a payer's nonce had been used or cancelled by the end of a block.
func (w Wallet) Spent(ctx context.Context, payer common.Address, nonce common.Hash, block int64) (bool, error) {
	out, err := w.Client.Call(ctx, w.Token, usdc.PackAuthorizationState(payer, nonce), block)
	if err != nil {
		return false, err
	}
	return usdc.UnpackAuthorizationState(out)
}
