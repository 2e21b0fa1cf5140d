package main

import (
	"crypto/ecdsa"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/internal/testchain"
)

const (
	blockTime = 200 * time.Millisecond
	blockGas  = 40_000_000
	// entryPrice is that of a seat at Go, and funds what a new wallet holds, in millionths of a USDC.
	entryPrice = 20_000
	funds      = 100_000_000
)

// An anvil is a chain with the token and the Batcher. It slows down as its history grows, so each side of a
// comparison gets a new one.
type anvil struct {
	*testchain.Chain
	t *trial
}

func (t *trial) newAnvil() anvil {
	// With epochs of two blocks, the default finality of `safe` holds payouts back for two.
	chain := testchain.Anvil(t, "--block-time", fmt.Sprint(blockTime.Seconds()), "--gas-limit", fmt.Sprint(blockGas), "--slots-in-an-epoch", "2")
	// Its log of every call would burden whoever makes the most.
	t.check(chain.Client.Client().CallContext(t.ctx, nil, "anvil_setLoggingEnabled", false))
	return anvil{chain, t}
}

func (t *trial) newKey() *ecdsa.PrivateKey {
	key, err := crypto.GenerateKey()
	t.check(err)
	return key
}

func addressOf(key *ecdsa.PrivateKey) common.Address { return crypto.PubkeyToAddress(key.PublicKey) }

// wallets returns n new wallets with funds.
func (a anvil) wallets(n int) []*client.Wallet {
	wallets := make([]*client.Wallet, n)
	for i := range wallets {
		wallets[i] = client.NewWallet(a.t.newKey(), decimal.New(funds, -6))
	}
	a.Fund(slice.Map(wallets, (*client.Wallet).Address)...)
	return wallets
}

// sentBy counts all the transactions that an address has ever sent, and their gas.
func (a anvil) sentBy(sender common.Address) (transactions int, gas float64) {
	head, err := a.Client.BlockNumber(a.t.ctx)
	a.t.check(err)
	for block := range rpc.BlockNumber(head + 1) {
		var receipts []struct {
			From    common.Address
			GasUsed hexutil.Uint64
		}
		a.t.check(a.Client.Client().CallContext(a.t.ctx, &receipts, "eth_getBlockReceipts", block))
		for _, receipt := range receipts {
			if receipt.From == sender {
				transactions++
				gas += float64(receipt.GasUsed)
			}
		}
	}
	return transactions, gas
}
