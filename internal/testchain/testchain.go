// Package testchain gives a test a real EVM chain of its own, with the dev USDC and the Batcher.
// Its helpers fail the test instead of returning errors, and those that send a transaction wait
// until it is mined, so they must not be called while mining is held.
package testchain

import (
	"context"
	"crypto/ecdsa"
	"math/big"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/payments/devchain"
)

// timeout turns a helper that would wait forever into a failure.
const timeout = time.Minute

var (
	token  = contracts.NewDevUSDC()
	wallet = contracts.NewTestWallet()
)

// Chain is a chain that lasts until its test ends.
type Chain struct {
	URL    string
	Client *ethclient.Client
	// Dev controls mining. It is nil on Anvil.
	Dev *devchain.Chain

	tb      testing.TB
	faucet  *devchain.Faucet
	admin   *ecdsa.PrivateKey
	sending sync.Mutex // one transaction at a time, so that no two take the same nonce
}

// New starts an in-memory chain, which mines as soon as a transaction arrives. Each block adds at
// least a second to its time, so take deadlines from Now, not from the wall clock.
func New(tb testing.TB) *Chain {
	tb.Helper()
	admin := newKey(tb)
	dev, err := devchain.Start(tb.Context(), devchain.Options{Admin: admin})
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, dev.Close()) })
	c := connect(tb, dev.URL(), dev.Faucet(), admin)
	c.Dev = dev
	return c
}

func connect(tb testing.TB, url string, faucet *devchain.Faucet, admin *ecdsa.PrivateKey) *Chain {
	tb.Helper()
	client, err := ethclient.Dial(url)
	require.NoError(tb, err)
	tb.Cleanup(client.Close)
	return &Chain{URL: url, Client: client, tb: tb, faucet: faucet, admin: admin}
}

func newKey(tb testing.TB) *ecdsa.PrivateKey {
	tb.Helper()
	key, err := crypto.GenerateKey()
	require.NoError(tb, err)
	return key
}

// Now returns the head's timestamp.
func (c *Chain) Now() uint64 {
	c.tb.Helper()
	ctx, cancel := deadline()
	defer cancel()
	head, err := c.Client.HeaderByNumber(ctx, nil)
	require.NoError(c.tb, err)
	return head.Time
}

// NewWallet returns a new key that holds 100 USDC and some ETH.
func (c *Chain) NewWallet() *ecdsa.PrivateKey {
	c.tb.Helper()
	key := newKey(c.tb)
	c.Fund(crypto.PubkeyToAddress(key.PublicKey))
	return key
}

// Fund gives each address 100 USDC and some ETH.
func (c *Chain) Fund(addresses ...common.Address) {
	c.tb.Helper()
	ctx, cancel := deadline()
	defer cancel()
	require.NoError(c.tb, c.faucet.Fund(ctx, addresses...))
}

// FundGas gives address ETH alone.
func (c *Chain) FundGas(address common.Address) {
	c.tb.Helper()
	ctx, cancel := deadline()
	defer cancel()
	require.NoError(c.tb, c.faucet.FundGas(ctx, address))
}

// Balance returns the USDC that address holds at the head, in millionths.
func (c *Chain) Balance(address common.Address) uint64 {
	c.tb.Helper()
	ctx, cancel := deadline()
	defer cancel()
	ret, err := c.Client.CallContract(ctx, ethereum.CallMsg{To: &devchain.Token, Data: token.PackBalanceOf(address)}, nil)
	require.NoError(c.tb, err)
	balance, err := token.UnpackBalanceOf(ret)
	require.NoError(c.tb, err)
	return balance.Uint64()
}

// Send calls a contract from key, with the most gas a transaction may have, and returns the
// receipt, whether the call succeeded or reverted.
func (c *Chain) Send(key *ecdsa.PrivateKey, to common.Address, calldata []byte) *types.Receipt {
	c.tb.Helper()
	return c.send(key, &to, calldata, params.MaxTxGas)
}

// SendWithGas is Send with a gas limit.
func (c *Chain) SendWithGas(key *ecdsa.PrivateKey, to common.Address, calldata []byte, gas uint64) *types.Receipt {
	c.tb.Helper()
	return c.send(key, &to, calldata, gas)
}

// Transfer sends USDC from key.
func (c *Chain) Transfer(key *ecdsa.PrivateKey, to common.Address, millionths uint64) {
	c.tb.Helper()
	c.succeed(key, &devchain.Token, token.PackTransfer(to, new(big.Int).SetUint64(millionths)))
}

// Blacklist puts address on the token's blacklist, or takes it off.
func (c *Chain) Blacklist(address common.Address, listed bool) {
	c.tb.Helper()
	calldata := token.PackUnBlacklist(address)
	if listed {
		calldata = token.PackBlacklist(address)
	}
	c.succeed(c.admin, &devchain.Token, calldata)
}

// Pause pauses or resumes the token.
func (c *Chain) Pause(paused bool) {
	c.tb.Helper()
	calldata := token.PackUnpause()
	if paused {
		calldata = token.PackPause()
	}
	c.succeed(c.admin, &devchain.Token, calldata)
}

// DeployWallet returns a new ERC-1271 wallet that holds 100 USDC. It accepts owner's 65-byte
// signature, with or without bytes after it.
func (c *Chain) DeployWallet(owner common.Address) common.Address {
	c.tb.Helper()
	code := append(common.FromHex(contracts.TestWalletMetaData.Bin), wallet.PackConstructor(owner)...)
	address := c.succeed(c.admin, nil, code).ContractAddress
	c.Fund(address)
	return address
}

// BurnGas makes a wallet from DeployWallet use up all the gas of each signature check, or stop.
func (c *Chain) BurnGas(address common.Address, burning bool) {
	c.tb.Helper()
	c.succeed(c.admin, &address, wallet.PackSetBurning(burning))
}

func (c *Chain) succeed(key *ecdsa.PrivateKey, to *common.Address, data []byte) *types.Receipt {
	c.tb.Helper()
	receipt := c.send(key, to, data, 1_000_000)
	require.Equal(c.tb, types.ReceiptStatusSuccessful, receipt.Status, "the transaction reverted")
	return receipt
}

func (c *Chain) send(key *ecdsa.PrivateKey, to *common.Address, data []byte, gas uint64) *types.Receipt {
	c.tb.Helper()
	c.sending.Lock()
	defer c.sending.Unlock()
	ctx, cancel := deadline()
	defer cancel()

	nonce, err := c.Client.PendingNonceAt(ctx, crypto.PubkeyToAddress(key.PublicKey))
	require.NoError(c.tb, err)
	tx, err := types.SignNewTx(key, types.LatestSignerForChainID(big.NewInt(devchain.ChainID)), &types.DynamicFeeTx{
		Nonce: nonce, To: to, Data: data, Gas: gas,
		GasTipCap: big.NewInt(params.GWei / 1000), GasFeeCap: big.NewInt(10 * params.GWei),
	})
	require.NoError(c.tb, err)
	require.NoError(c.tb, c.Client.SendTransaction(ctx, tx))
	receipt, err := devchain.WaitMined(ctx, c.Client, tx.Hash())
	require.NoError(c.tb, err)
	return receipt
}

// deadline does not derive from the test's context, so that the helpers work in a cleanup too.
func deadline() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), timeout)
}
