package contracts_test

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/contracts"
)

// Packing is tested against a real EVM in payments/devchain.

// Any change to the Batcher's code or compiler moves it, and every chain then needs it deployed again.
func TestBatcherAddressIsStable(t *testing.T) {
	require.Equal(t, "0x186Fe29c62Cc7097E03eA84b1A6074309828D9BE", contracts.BatcherAddress.Hex())
}

func TestPackRefuses(t *testing.T) {
	a, b := common.Address{1}, common.Address{2}
	for want, batch := range map[string][]contracts.Authorization{
		"empty batch":                              nil,
		"neither its payer nor its payee":          {{From: a, To: a}, {From: a, To: b}, {From: b, To: b}},
		"authorization 1: signature of 2049 bytes": {{}, {Signature: make([]byte, contracts.MaxSignatureBytes+1)}},
		"timestamp 1099511627776":                  {{ValidAfter: contracts.MaxValidity + 1}},
		"timestamp 1099511627777":                  {{ValidBefore: contracts.MaxValidity + 2}},
	} {
		_, err := contracts.PackSettle(a, batch)
		require.ErrorContains(t, err, want)
		_, err = contracts.PackSimulate(a, batch)
		require.ErrorContains(t, err, want)
	}
}

func TestUnpackSimulateRefuses(t *testing.T) {
	_, err := contracts.UnpackSimulate(nil)
	require.ErrorContains(t, err, "not deployed")
	_, err = contracts.UnpackSimulate([]byte{1, 2, 3})
	require.ErrorContains(t, err, "unreadable")
}
