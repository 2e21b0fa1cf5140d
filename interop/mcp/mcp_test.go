//go:build interop

// Package mcp_test has the official Python MCP client pay for and finish games.
package mcp_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/internal/testport"
	"github.com/agentarcade/arcade/interop/tools"
	"github.com/agentarcade/arcade/payments/x402"
)

func TestOfficialClient(t *testing.T) {
	gateway := testbinary.Dev(t, t.TempDir(), testport.Address(t), "--database-url", testdb.URL(t))
	for transport, c := range map[string]struct {
		keyName string
		args    []string
	}{
		"http":  {"WALLET_KEY", []string{gateway.URL + "/mcp"}},
		"stdio": {"ARCADE_PRIVATE_KEY", []string{testbinary.Path(t), "mcp", "--url", gateway.URL, "--max-spend", "0.02"}},
	} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			key, err := crypto.GenerateKey()
			require.NoError(t, err)
			wallet := client.NewWallet(key, decimal.Zero)
			require.NoError(t, (&client.Client{URL: gateway.URL, Wallet: wallet}).Faucet(t.Context()))

			host := tools.Python(t, "host.py", append([]string{transport}, c.args...)...)
			host.Env, host.Stderr = append(os.Environ(), "ARCADE_TOKEN=", fmt.Sprintf("%s=%x", c.keyName, crypto.FromECDSA(key))), t.Output()
			out, err := host.Output()
			require.NoError(t, err)
			var played struct {
				Tools      []string
				Challenged bool
				Receipt    x402.Receipt
				End        client.State
			}
			require.NoError(t, json.Unmarshal(out, &played))
			assert.Subset(t, played.Tools, []string{
				"arcade_register", "arcade_join_match", "arcade_create_game", "arcade_get_state", "arcade_make_move",
				"arcade_leaderboard", "arcade_profile", "arcade_replay",
			})
			assert.Equal(t, transport == "http", played.Challenged)
			assert.Equal(t, wallet.Address().Hex(), played.Receipt.Payer)
			assert.Equal(t, "finished", played.End.Status)
			assert.NotEqual(t, "timeout", played.End.Reason)

			verified := testbinary.Run(t, []string{"ARCADE_RPC_URL="}, "verify", fmt.Sprint(played.End.GameID), "--url", gateway.URL)
			assert.Zero(t, verified.Code, verified)
			assert.Contains(t, verified.Stdout, played.Receipt.Transaction, "the entry is on chain")
		})
	}
}
