//go:build interop

package facilitator_test

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/rand"
	"fmt"
	"log/slog"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/interop/tools"
	"github.com/agentarcade/arcade/payments/facilitator"
	"github.com/agentarcade/arcade/payments/x402"
)

func TestPaidGameAndPayoutThroughTheOfficialFacilitator(t *testing.T) {
	for _, version := range []string{"1", "2"} {
		t.Run("v"+version, func(t *testing.T) {
			t.Parallel()
			node := testchain.Anvil(t)
			gasKey := node.NewWallet()
			settler := startOfficial(t, node, gasKey, version)
			a := testarcade.On(t, node, func(c *server.Config) { c.Settler = settler })

			loser, winner := a.Match(a.Payer(), a.Payer(), client.Join{Game: "go"})
			_, err := loser.Resign(t.Context())
			require.NoError(t, err)
			a.AwaitUSDC(winner.Client.Wallet.Address(), "100.016")
			a.AwaitUSDC(loser.Client.Wallet.Address(), "99.98")

			books := a.Reconcile().Books
			assert.Equal(t, "0.004", books.Treasury.String())
			assert.Equal(t, "0.004", books.Fees.String())
			assert.Equal(t, "0", books.GasETH.String())
			sent, err := node.Client.NonceAt(t.Context(), testarcade.Address(gasKey), nil)
			require.NoError(t, err)
			assert.EqualValues(t, 3, sent, "the facilitator sent two entries and one payout")
		})
	}
}

func startOfficial(t *testing.T, node *testchain.Chain, key *ecdsa.PrivateKey, version string) *facilitator.Facilitator {
	token := rand.Text()
	cmd := tools.Node(t, "server.mjs", node.URL, hexutil.Encode(crypto.FromECDSA(key)), token, version)
	cmd.Stderr = t.Output()
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	var url string
	_, err = fmt.Fscanln(bufio.NewReader(stdout), &url)
	require.NoError(t, err)
	settler, err := facilitator.New(t.Context(), facilitator.Config{
		URL: url, Network: x402.BaseSepolia, BearerToken: token, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
	})
	require.NoError(t, err)
	return settler
}
