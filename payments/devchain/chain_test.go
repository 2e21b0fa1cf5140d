package devchain_test

import (
	"crypto/ecdsa"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/payments/devchain"
)

func header(t *testing.T, client *ethclient.Client, tag rpc.BlockNumber) *types.Header {
	h, err := client.HeaderByNumber(t.Context(), big.NewInt(tag.Int64()))
	require.NoError(t, err)
	return h
}

// broadcast sends a cent to payee without waiting.
func broadcast(t *testing.T, c *testchain.Chain, key *ecdsa.PrivateKey, nonce uint64, feeCap int64) *types.Transaction {
	tx := types.MustSignNewTx(key, types.LatestSignerForChainID(big.NewInt(devchain.ChainID)), &types.DynamicFeeTx{
		Nonce: nonce, To: &devchain.Token, Data: token.PackTransfer(payee, big.NewInt(cent)),
		Gas: 100_000, GasTipCap: common.Big1, GasFeeCap: big.NewInt(feeCap),
	})
	require.NoError(t, c.Client.SendTransaction(t.Context(), tx))
	return tx
}

func requireForgotten(t *testing.T, c *testchain.Chain, tx *types.Transaction) {
	_, _, err := c.Client.TransactionByHash(t.Context(), tx.Hash())
	require.ErrorIs(t, err, ethereum.NotFound)
	_, err = c.Client.TransactionReceipt(t.Context(), tx.Hash())
	require.ErrorIs(t, err, ethereum.NotFound)
}

func transfersToPayee(t *testing.T, c *testchain.Chain) []types.Log {
	logs, err := c.Client.FilterLogs(t.Context(), ethereum.FilterQuery{
		Addresses: []common.Address{devchain.Token},
		Topics:    [][]common.Hash{nil, nil, {common.BytesToHash(payee[:])}},
	})
	require.NoError(t, err)
	return logs
}

func TestLooksLikeBaseSepolia(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	id, err := c.Client.ChainID(t.Context())
	require.NoError(t, err)
	require.EqualValues(t, 84532, id.Int64())

	separator, err := c.Client.CallContract(t.Context(), ethereum.CallMsg{To: &devchain.Token, Data: token.PackDOMAINSEPARATOR()}, nil)
	require.NoError(t, err)
	require.Equal(t, domain, separator)

	head := header(t, c.Client, rpc.LatestBlockNumber)
	require.EqualValues(t, 40_000_000, head.GasLimit)
	require.LessOrEqual(t, head.BaseFee.Int64(), int64(5_000_000))
	require.InDelta(t, time.Now().Unix(), head.Time, 60)
}

func TestServesOnlyThePublicNamespaces(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	modules, err := c.Client.Client().SupportedModules()
	require.NoError(t, err)
	require.Equal(t, map[string]string{"eth": "1.0", "net": "1.0", "web3": "1.0", "rpc": "1.0"}, modules)

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, c.URL, nil)
	require.NoError(t, err)
	request.Host = "rebound.invalid"
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusForbidden, response.StatusCode)
}

func TestStartRefuses(t *testing.T) {
	t.Parallel()
	for _, listen := range []string{":0", "0.0.0.0:0", "8545"} {
		_, err := devchain.Start(t.Context(), devchain.Options{Listen: listen, Admin: newKey(t)})
		require.ErrorContains(t, err, "give a loopback address")
	}
	_, err := devchain.Start(t.Context(), devchain.Options{})
	require.ErrorContains(t, err, "admin key")
}

func TestUseAnvilRefuses(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()

	for url, want := range map[string]string{
		strings.Replace(server.URL, "127.0.0.1", "0.0.0.0", 1) + "/secret": "is not loopback",
		strings.TrimPrefix(server.URL, "http://"):                          "write it as http://",
		testchain.New(t).URL: "start one with `anvil --chain-id 84532`",
	} {
		_, err := devchain.UseAnvil(t.Context(), url, newKey(t))
		require.ErrorContains(t, err, want)
		require.NotContains(t, err.Error(), "secret")
	}
	require.Zero(t, requests.Load())
}

func TestHistory(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	key := c.NewWallet()
	c.Transfer(key, payee, cent)
	for range 140 { // more states than go-ethereum keeps by default
		require.NoError(t, c.Dev.Mine())
	}
	c.Transfer(key, payee, cent)

	logs := transfersToPayee(t, c)
	require.Len(t, logs, 2)
	ret, err := c.Client.CallContract(t.Context(), ethereum.CallMsg{To: &devchain.Token, Data: token.PackBalanceOf(payee)},
		new(big.Int).SetUint64(logs[0].BlockNumber))
	require.NoError(t, err)
	require.EqualValues(t, cent, new(big.Int).SetBytes(ret).Int64())
	require.Equal(t, logs[1].BlockNumber-128, header(t, c.Client, rpc.FinalizedBlockNumber).Number.Uint64())
	require.ErrorContains(t, c.Dev.Reorg(129), "from 1 to 128")
}

func TestHoldDropAndRelease(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	key := c.NewWallet()
	c.Dev.Hold()

	dropped := broadcast(t, c, key, 0, params.GWei)
	c.Dev.DropPending()
	require.NoError(t, c.Dev.Mine())
	requireForgotten(t, c, dropped)

	broadcast(t, c, key, 0, params.GWei)
	require.Zero(t, c.Balance(payee))
	require.NoError(t, c.Dev.Mine())
	require.EqualValues(t, cent, c.Balance(payee))

	released := broadcast(t, c, key, 1, params.GWei)
	c.Dev.Release()
	_, err := devchain.WaitMined(t.Context(), c.Client, released.Hash())
	require.NoError(t, err)
	require.EqualValues(t, 2*cent, c.Balance(payee))
}

// Also shows that a transaction under the base fee does not set off a run of empty blocks.
func TestIdleChainKeepsTime(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	broadcast(t, c, c.NewWallet(), 0, 1)
	before := header(t, c.Client, rpc.LatestBlockNumber)
	number := new(big.Int).Add(before.Number, common.Big1)
	var next *types.Header
	require.Eventually(t, func() bool {
		next, _ = c.Client.HeaderByNumber(t.Context(), number)
		return next != nil
	}, time.Minute, 100*time.Millisecond)
	require.GreaterOrEqual(t, next.Time, before.Time+5)
	require.Zero(t, next.GasUsed)
}

func TestAdvance(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	before := c.Now()
	require.NoError(t, c.Dev.Advance(time.Hour))
	require.GreaterOrEqual(t, c.Now(), before+3600)
	require.NoError(t, c.Dev.Advance(time.Hour))
	require.NoError(t, c.Dev.Mine())
	require.InDelta(t, before+7260, c.Now(), 60)
	require.Error(t, c.Dev.Advance(-time.Second))
}

func TestReorgAndSafe(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	key := c.NewWallet()
	c.Dev.Hold()
	c.Dev.PinSafe()
	fork := header(t, c.Client, rpc.LatestBlockNumber)

	tx := broadcast(t, c, key, 0, params.GWei)
	require.NoError(t, c.Dev.Mine())
	require.NoError(t, c.Dev.Mine())
	require.Len(t, transfersToPayee(t, c), 1)
	before := c.Now()

	require.NoError(t, c.Dev.Reorg(2))
	require.Equal(t, fork.Number.Uint64()+3, header(t, c.Client, rpc.LatestBlockNumber).Number.Uint64())
	require.Greater(t, c.Now(), before)
	require.NoError(t, c.Dev.Mine())
	requireForgotten(t, c, tx)
	require.Empty(t, transfersToPayee(t, c))
	require.Zero(t, c.Balance(payee))
	require.Equal(t, fork.Hash(), header(t, c.Client, rpc.SafeBlockNumber).Hash())

	require.NoError(t, c.Client.SendTransaction(t.Context(), tx))
	require.NoError(t, c.Dev.Mine())
	require.EqualValues(t, cent, c.Balance(payee))

	c.Dev.PinSafe()
	parent := header(t, c.Client, rpc.LatestBlockNumber).ParentHash
	require.NoError(t, c.Dev.Reorg(1))
	require.Equal(t, parent, header(t, c.Client, rpc.SafeBlockNumber).Hash())

	c.Dev.UnpinSafe()
	require.Equal(t, header(t, c.Client, rpc.LatestBlockNumber), header(t, c.Client, rpc.SafeBlockNumber))
	require.Error(t, c.Dev.Reorg(0))
}

func TestClosed(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	require.NoError(t, c.Dev.Close())
	require.ErrorContains(t, c.Dev.Mine(), "closed")
	require.ErrorContains(t, c.Dev.Reorg(1), "closed")
	require.ErrorContains(t, c.Dev.Faucet().Fund(t.Context(), payee), "closed")
}
