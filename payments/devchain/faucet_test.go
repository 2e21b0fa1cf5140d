package devchain_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/testchain"
)

func numbered(i int) common.Address { return common.BigToAddress(big.NewInt(int64(1<<32 + i))) }

func ether(t *testing.T, c *testchain.Chain, address common.Address) int64 {
	wei, err := c.Client.BalanceAt(t.Context(), address, nil)
	require.NoError(t, err)
	return wei.Div(wei, big.NewInt(params.Ether)).Int64()
}

func TestFaucetSharesBlocksAmongCallers(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	const callers = 300
	var group errgroup.Group
	for i := range callers {
		group.Go(func() error {
			if i%10 == 0 {
				return c.Dev.Faucet().FundGas(t.Context(), numbered(i))
			}
			return c.Dev.Faucet().Fund(t.Context(), numbered(i))
		})
	}
	require.NoError(t, group.Wait())

	for i := 0; i < callers; i += 7 {
		want := funded
		if i%10 == 0 {
			want = 0
		}
		require.EqualValues(t, want, c.Balance(numbered(i)))
		require.EqualValues(t, 10, ether(t, c, numbered(i)))
	}
	blocks, err := c.Client.BlockNumber(t.Context())
	require.NoError(t, err)
	require.Less(t, blocks, uint64(callers/4))
}

func TestNoRecipientSpoilsTheFaucet(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	c.Blacklist(numbered(1), true)
	c.Pause(true)
	c.Fund(numbered(1), contracts.BatcherAddress, payee, payee)
	require.EqualValues(t, 2*funded, c.Balance(payee))
	require.Zero(t, ether(t, c, contracts.BatcherAddress))
	require.ErrorContains(t, c.Dev.Faucet().Fund(t.Context(), common.Address{}), "zero address")
}

func BenchmarkFund1024(b *testing.B) {
	c := testchain.New(b)
	addresses := make([]common.Address, 1024)
	for round := 0; b.Loop(); round++ {
		for i := range addresses {
			addresses[i] = numbered(round*len(addresses) + i)
		}
		c.Fund(addresses...)
	}
}
