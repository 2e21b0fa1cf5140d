// Package contracts holds the Solidity contracts, their generated bindings, and the Go side of
// the Batcher's packed format. It talks to no chain: it only makes and reads bytes.
package contracts

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
)

//go:generate ./build.sh generate

// BatcherAddress is where BatcherDeployment puts the Batcher, on every chain. It is derived from
// the code, so whatever lives there is this Batcher, whoever deployed it.
var BatcherAddress = crypto.CreateAddress2(
	params.DeterministicFactoryAddress, common.Hash{}, crypto.Keccak256(common.FromHex(BatcherMetaData.Bin)))

// BatcherCode returns the Batcher's runtime code.
func BatcherCode() []byte { return common.FromHex(batcherRuntime) }

// BatcherDeployment returns the call to the standard CREATE2 deployer that creates the Batcher.
// Anyone may send it. It fails once the Batcher exists.
func BatcherDeployment() (to common.Address, data []byte) {
	salt := make([]byte, common.HashLength)
	return params.DeterministicFactoryAddress, append(salt, common.FromHex(BatcherMetaData.Bin)...)
}

// DevUSDCCode returns the dev token's runtime code, which needs no constructor.
func DevUSDCCode() []byte { return common.FromHex(devUSDCRuntime) }

// AdminSlot returns the dev token's storage slot that, set to 1, lets account mint, pause and
// blacklist.
func AdminSlot(account common.Address) common.Hash {
	return crypto.Keccak256Hash(common.LeftPadBytes(account[:], common.HashLength), make([]byte, common.HashLength))
}
