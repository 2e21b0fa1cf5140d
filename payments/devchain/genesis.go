package devchain

import (
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/agentarcade/arcade/contracts"
)

// ChainID is Base Sepolia's. Stock x402 clients pay only on chains and tokens that they know.
const ChainID = 84532

// Token is the address of USDC on Base Sepolia, where the dev token is placed.
var Token = common.HexToAddress("0x036CbD53842c5426634e7929541eC2318f3dCF7e")

// Base's block size and lowest base fee.
const (
	blockGas   = 40_000_000
	baseFeeWei = 5_000_000
)

var (
	// adminWei is an admin's starting balance: more than any run can give away.
	adminWei = new(big.Int).Lsh(common.Big1, 128)
	// isAdmin is the value of an admin's contracts.AdminSlot.
	isAdmin = common.Hash{31: 1}
)

func genesis(admins ...common.Address) *core.Genesis {
	config := *params.AllDevChainProtocolChanges
	config.ChainID = big.NewInt(ChainID)
	config.BogotaTime = nil // its gas prices are not Base's

	alloc := core.SystemContractAllocs() // includes the CREATE2 deployer
	storage := map[common.Hash]common.Hash{}
	for _, admin := range admins {
		alloc[admin] = types.Account{Balance: adminWei}
		storage[contracts.AdminSlot(admin)] = isAdmin
	}
	alloc[Token] = types.Account{Nonce: 1, Balance: common.Big0, Code: contracts.DevUSDCCode(), Storage: storage}
	alloc[contracts.BatcherAddress] = types.Account{Nonce: 1, Balance: common.Big0, Code: contracts.BatcherCode()}

	return &core.Genesis{
		Config:     &config,
		GasLimit:   blockGas,
		BaseFee:    big.NewInt(baseFeeWei),
		Difficulty: common.Big0,
		Alloc:      alloc,
	}
}
