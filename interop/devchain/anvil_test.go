//go:build interop

package devchain_test

import (
	"crypto/ecdsa"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/payments/devchain"
)

var payee = common.Address{0x22}

func newKey(t *testing.T) *ecdsa.PrivateKey {
	key, err := crypto.GenerateKey()
	require.NoError(t, err)
	return key
}

func TestGatewaysShareOneAnvil(t *testing.T) {
	t.Parallel()
	c := testchain.Anvil(t)
	c.Transfer(c.NewWallet(), payee, 1)

	var group errgroup.Group
	admin := newKey(t)
	for range 4 {
		group.Go(func() error {
			anvil, err := devchain.UseAnvil(t.Context(), c.URL, admin)
			if err != nil {
				return err
			}
			defer anvil.Close()
			return anvil.Faucet().Fund(t.Context(), payee)
		})
	}
	require.NoError(t, group.Wait())
	require.EqualValues(t, 400_000_001, c.Balance(payee))
	c.Pause(true) // the first admin still is one
}

func TestFundsManyOnAnvil(t *testing.T) {
	t.Parallel()
	c := testchain.Anvil(t)
	addresses := make([]common.Address, 1024)
	for i := range addresses {
		addresses[i] = common.BigToAddress(big.NewInt(int64(1<<32 + i)))
	}
	c.Fund(addresses...)
	require.EqualValues(t, 100_000_000, c.Balance(addresses[0]))
	require.EqualValues(t, 100_000_000, c.Balance(addresses[1023]))
}

func TestBatcherDeploysToItsAddress(t *testing.T) {
	t.Parallel()
	c := testchain.Anvil(t, "--block-time", "0.1")
	require.NoError(t, c.Client.Client().Call(nil, "anvil_setCode", contracts.BatcherAddress, "0x"))
	to, data := contracts.BatcherDeployment()
	require.EqualValues(t, 1, c.Send(c.NewWallet(), to, data).Status)
	code, err := c.Client.CodeAt(t.Context(), contracts.BatcherAddress, nil)
	require.NoError(t, err)
	require.Equal(t, contracts.BatcherCode(), code)
}

func TestIdleAnvilKeepsTime(t *testing.T) {
	t.Parallel()
	c := testchain.Anvil(t)
	before := c.Now()
	require.Eventually(t, func() bool { return c.Now() > before }, time.Minute, 200*time.Millisecond)
}

func TestWrongAnvilIsRefused(t *testing.T) {
	t.Parallel()
	_, err := devchain.UseAnvil(t.Context(), testchain.StartAnvil(t, "--chain-id", "31337"), newKey(t))
	require.ErrorContains(t, err, "restart it as `anvil --chain-id 84532`")

	url := testchain.StartAnvil(t)
	client, err := rpc.Dial(url)
	require.NoError(t, err)
	defer client.Close()
	require.NoError(t, client.Call(nil, "anvil_setCode", devchain.Token, "0x6000"))
	_, err = devchain.UseAnvil(t.Context(), url, newKey(t))
	require.ErrorContains(t, err, "without --fork-url")
}
