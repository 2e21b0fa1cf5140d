package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/internal/testport"
)

func TestDevListensOnLoopbackOnly(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"0.0.0.0:0", "[::]:0"} {
		result := testbinary.Run(t, nil, "dev", "--data", t.TempDir(), "--listen", address)
		assert.Equal(t, exitTrouble, result.Code)
		assert.Contains(t, result.Stderr, "loopback only")
	}
	listener, err := listenOnLoopback(":0")
	require.NoError(t, err)
	defer listener.Close()
	assert.Contains(t, listener.Addr().String(), "127.0.0.1:")
}

func TestDevRefusesANodeThatIsNotAnvil(t *testing.T) {
	t.Parallel()
	result := testbinary.Run(t, nil, "dev", "--data", t.TempDir(), "--listen", "127.0.0.1:0", "--rpc-url", testchain.New(t).URL)
	assert.Equal(t, exitTrouble, result.Code)
	assert.Contains(t, result.Stderr, "anvil --chain-id 84532")
}

func TestDevKeepsItsFolder(t *testing.T) {
	t.Parallel()
	dir, address := t.TempDir(), testport.Address(t)
	first := testbinary.Dev(t, dir, address)
	agent := &client.Client{URL: first.URL, Wallet: client.NewWallet(dev.NewKey(), decimal.NewFromInt(1))}
	require.NoError(t, agent.Faucet(t.Context()))
	seat, err := agent.Join(t.Context(), client.Join{Game: "go"})
	require.NoError(t, err)

	second := testbinary.Run(t, nil, "dev", "--data", dir, "--listen", "127.0.0.1:0")
	assert.Equal(t, exitTrouble, second.Code)
	assert.Contains(t, second.Stderr, "another `arcade dev` is using "+dir)

	require.Zero(t, first.Stop())
	assert.Contains(t, testbinary.Run(t, nil, "ledger", "balances", "--data", dir).Stderr, "is not running")
	testbinary.Dev(t, dir, address)

	state, err := seat.Look(t.Context(), 0)
	require.NoError(t, err, "the play URL still works")
	assert.EqualValues(t, "queued", state.Status)
	_, err = agent.Join(t.Context(), client.Join{Game: "poker"})
	require.NoError(t, err, "the wallet still has its USDC")
	books := testbinary.Run(t, nil, "ledger", "reconcile", "--data", dir)
	assert.Zero(t, books.Code, books.Stdout+books.Stderr)

	// What lies in the folder is no good for real money.
	empty := filepath.Join(t.TempDir(), "arcade.toml")
	require.NoError(t, os.WriteFile(empty, nil, 0o600))
	served := testbinary.Run(t, []string{
		"ARCADE_TREASURY_KEY_FILE=" + filepath.Join(dir, "treasury.key"),
		"ARCADE_OPERATOR_TOKEN_FILE=" + filepath.Join(dir, dev.OperatorTokenFile),
	}, "serve", "--config", empty, "--check")
	assert.Contains(t, served.Stderr, "ARCADE_TREASURY_KEY_FILE: this is a throwaway key from `arcade dev`")
	assert.Contains(t, served.Stderr, "ARCADE_OPERATOR_TOKEN_FILE: this secret is from `arcade dev`")
}
