//go:build interop

package devchain_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/dev/throwaway"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testchain"
)

func TestDeployInstallsTheBatcherOnce(t *testing.T) {
	t.Parallel()
	url, relayer := testchain.StartAnvil(t), newKey(t)
	node, err := ethclient.Dial(url)
	require.NoError(t, err)
	defer node.Close()
	address := crypto.PubkeyToAddress(relayer.PublicKey)
	require.NoError(t, node.Client().Call(nil, "anvil_setBalance", address, "0xde0b6b3a7640000"))
	env := []string{
		"ARCADE_NETWORK=base-sepolia", "ARCADE_RPC_URLS=" + url, "ARCADE_RELAYER_MAX_GAS_PRICE=10 gwei",
		"ARCADE_RELAYER_KEY=" + hex.EncodeToString(crypto.FromECDSA(relayer)),
	}
	for _, want := range []string{"is now at", "is already at"} {
		result := testbinary.Run(t, env, "deploy")
		require.Zero(t, result.Code, result.Stderr)
		require.Contains(t, result.Stdout, want)
	}
	code, err := node.CodeAt(t.Context(), contracts.BatcherAddress, nil)
	require.NoError(t, err)
	require.Equal(t, contracts.BatcherCode(), code)
	sent, err := node.NonceAt(t.Context(), address, nil)
	require.NoError(t, err)
	require.EqualValues(t, 1, sent)
}

func TestEveryKeyThatAnvilPrintsIsKnown(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "anvil.json")
	testchain.StartAnvil(t, "--config-out", path)
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	var printed struct {
		Keys []string `json:"private_keys"`
	}
	require.NoError(t, json.Unmarshal(data, &printed))
	require.NotEmpty(t, printed.Keys)
	for _, text := range printed.Keys {
		key, err := crypto.HexToECDSA(text[2:])
		require.NoError(t, err)
		require.True(t, throwaway.IsAnvilKey(key), crypto.PubkeyToAddress(key.PublicKey))
	}
}
