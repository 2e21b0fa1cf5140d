package contracts

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
)

const (
	// MaxSignatureBytes is the longest signature that packs. A passkey wallet's is under 1,000.
	MaxSignatureBytes = 2048
	// MaxValidity is the largest ValidAfter or ValidBefore that packs, some 34,000 years away.
	MaxValidity = 1<<40 - 1

	// BatchGas is the part of a settle transaction's gas limit that does not depend on its items:
	// the transaction, the call's header, and the 1/64 that the EVM keeps back from a call.
	BatchGas uint64 = 40_000
)

// These mirror Batcher.sol.
const (
	keyGas      = 100_000
	contractGas = 500_000
	headBytes   = 72
	contractBit = 0x8000
)

// itemGas covers the Batcher's own work on one item, reporting its failure included.
const itemGas = 6_000

var batcherABI = NewBatcher()

// Authorization is a signed EIP-3009 transfer. Value is in millionths of a USDC.
type Authorization struct {
	From, To                       common.Address
	Value, ValidAfter, ValidBefore uint64
	Nonce                          common.Hash
	Signature                      []byte
	// ContractPayer raises the gas cap from 100,000 to 500,000, for a payer that has code.
	ContractPayer bool
}

// Gas returns what a adds to a settle transaction's gas limit. BatchGas plus the Gas of each item
// always suffices; the caller keeps that sum within the chain's limit (params.MaxTxGas).
func (a Authorization) Gas() uint64 {
	limit := uint64(keyGas)
	if a.ContractPayer {
		limit = contractGas
	}
	// The calldata floor (EIP-7623, 40 gas a byte) is an alternative to this sum, not a part of
	// it, and even for the longest signature it is below keyGas.
	return limit + itemGas + params.TxDataNonZeroGasEIP2028*uint64(headBytes+len(a.Signature))
}

// PackSettle returns the calldata that makes the Batcher submit batch to token. All its
// authorizations must have the same payee, or all the same payer.
func PackSettle(token common.Address, batch []Authorization) ([]byte, error) {
	shared, sharedPays, items, err := pack(batch)
	if err != nil {
		return nil, err
	}
	return batcherABI.TryPackSettle(token, shared, sharedPays, items)
}

// PackSimulate is PackSettle for eth_call. It ignores ContractPayer and gives every item the
// larger cap. UnpackSimulate reads the answer.
func PackSimulate(token common.Address, batch []Authorization) ([]byte, error) {
	shared, sharedPays, items, err := pack(batch)
	if err != nil {
		return nil, err
	}
	return batcherABI.TryPackSimulate(token, shared, sharedPays, items)
}

func pack(batch []Authorization) (shared common.Address, sharedPays bool, items []byte, err error) {
	shared, sharedPays, err = sharedSide(batch)
	if err != nil {
		return shared, false, nil, err
	}
	for i, a := range batch {
		if len(a.Signature) > MaxSignatureBytes {
			return shared, false, nil, fmt.Errorf("authorization %d: signature of %d bytes is over the limit of %d",
				i, len(a.Signature), MaxSignatureBytes)
		}
		if latest := max(a.ValidAfter, a.ValidBefore); latest > MaxValidity {
			return shared, false, nil, fmt.Errorf("authorization %d: timestamp %d is over the limit of %d",
				i, latest, uint64(MaxValidity))
		}
		other, tag := a.From, uint16(len(a.Signature))
		if sharedPays {
			other = a.To
		}
		if a.ContractPayer {
			tag |= contractBit
		}
		items = append(items, other[:]...)
		items = binary.BigEndian.AppendUint64(items, a.Value)
		items = appendUint40(items, a.ValidAfter)
		items = appendUint40(items, a.ValidBefore)
		items = append(items, a.Nonce[:]...)
		items = binary.BigEndian.AppendUint16(items, tag)
		items = append(items, a.Signature...)
	}
	return shared, sharedPays, items, nil
}

func sharedSide(batch []Authorization) (shared common.Address, pays bool, err error) {
	if len(batch) == 0 {
		return shared, false, errors.New("empty batch")
	}
	samePayee, samePayer := true, true
	for _, a := range batch {
		samePayee = samePayee && a.To == batch[0].To
		samePayer = samePayer && a.From == batch[0].From
	}
	switch {
	case samePayee:
		return batch[0].To, false, nil
	case samePayer:
		return batch[0].From, true, nil
	default:
		return shared, false, errors.New("the batch shares neither its payer nor its payee")
	}
}

func appendUint40(b []byte, v uint64) []byte {
	return binary.BigEndian.AppendUint32(append(b, byte(v>>32)), uint32(v))
}
