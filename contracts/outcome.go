package contracts

import (
	"fmt"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// NoReason is the reason given for an item that failed without revert data.
const NoReason = "out of gas, or reverted without a reason"

// Verdict is what the token said to one simulated authorization.
type Verdict struct {
	OK bool
	// Reason is the token's revert string, NoReason, or other revert data in hex. Empty if OK.
	Reason string
	// ContractPayer reports that the payer has code, and so needs the larger gas cap.
	ContractPayer bool
}

// UnpackSimulate reads the answer to a PackSimulate call. The verdicts are in the batch's order
// but may stop early: after 512, or when the call's gas ran low.
func UnpackSimulate(ret []byte) ([]Verdict, error) {
	if len(ret) == 0 {
		return nil, fmt.Errorf("empty answer from the Batcher: it is not deployed at %s on this chain", BatcherAddress)
	}
	results, err := batcherABI.UnpackSimulate(ret)
	if err != nil {
		return nil, fmt.Errorf("unreadable answer from the Batcher: %w", err)
	}
	verdicts := make([]Verdict, len(results))
	for i, r := range results {
		verdicts[i] = Verdict{OK: r.Ok, ContractPayer: r.PayerHasCode}
		if !r.Ok {
			verdicts[i].Reason = reason(r.Reason)
		}
	}
	return verdicts, nil
}

// Failures returns the reason for each item that failed, by its index in the batch, from the logs
// of a settle transaction. An item's absence is no proof of payment: only the token's logs are.
func Failures(batcher common.Address, logs []*types.Log) map[int]string {
	failures := map[int]string{}
	for _, log := range logs {
		if log.Address != batcher {
			continue
		}
		if failed, err := batcherABI.UnpackFailedEvent(log); err == nil {
			failures[int(failed.Index.Int64())] = reason(failed.Reason)
		}
	}
	return failures
}

func reason(revertData []byte) string {
	if len(revertData) == 0 {
		return NoReason
	}
	text, err := abi.UnpackRevert(revertData)
	if err != nil || text == "" {
		return fmt.Sprintf("reverted with %#x", revertData)
	}
	return text
}
