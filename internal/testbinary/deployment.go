package testbinary

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/ledger"
)

// settings keep the default finality and prices, pay out at once, and lift the limits on one address.
const settings = `
network = "base-sepolia"
public_url = %q
database_url = %q
rpc_urls = [%q]
token_secret = %q
operator_token = %q
log_level = "warn"

[relayer]
max_gas_price = "100 gwei"

[rates]
requests = 0
play = 0
joins = 0
registrations = 0

[payments]
payout_interval = "500ms"
follow_every = "200ms"

[matchmaking]
waste_per_hour = 1000000
`

// A Deployment is the settings and keys that one or more `arcade serve` share.
type Deployment struct {
	// Relayer needs ETH before the first start.
	Treasury, Relayer common.Address

	file string
	keys []string
}

// NewDeployment writes a configuration file and makes new keys.
func NewDeployment(tb testing.TB, publicURL, databaseURL, rpcURL string) *Deployment {
	tb.Helper()
	d := &Deployment{file: filepath.Join(tb.TempDir(), "arcade.toml")}
	text := fmt.Appendf(nil, settings, publicURL, databaseURL, rpcURL, rand.Text()+rand.Text(), rand.Text()+rand.Text())
	require.NoError(tb, os.WriteFile(d.file, text, 0o600))
	for name, address := range map[string]*common.Address{"ARCADE_TREASURY_KEY": &d.Treasury, "ARCADE_RELAYER_KEY": &d.Relayer} {
		key, err := crypto.GenerateKey()
		require.NoError(tb, err)
		*address = crypto.PubkeyToAddress(key.PublicKey)
		d.keys = append(d.keys, name+"="+hex.EncodeToString(crypto.FromECDSA(key)))
	}
	return d
}

// Flags point an operator's command at the deployment.
func (d *Deployment) Flags() []string { return []string{"--config", d.file} }

// Serve starts a gateway that reaches the chain by an RPC URL of its own.
func (d *Deployment) Serve(tb testing.TB, address, rpcURL string) *Process {
	tb.Helper()
	env := slices.Concat(d.keys, []string{"ARCADE_LISTEN=" + address, "ARCADE_RPC_URLS=" + rpcURL})
	return Start(tb, address, env, "serve", "--config", d.file)
}

// AwaitPaidUp waits until the books hold no player's money and await no payment, and then requires that
// `arcade ledger reconcile --full` exits 0. target is --data or --config with its value.
func AwaitPaidUp(tb testing.TB, limit time.Duration, target ...string) ledger.Summary {
	tb.Helper()
	var books ledger.Summary
	for end := time.Now().Add(limit); ; time.Sleep(300 * time.Millisecond) {
		shown := Run(tb, nil, append([]string{"ledger", "balances", "--json"}, target...)...)
		require.Zero(tb, shown.Code, shown.Stderr)
		require.NoError(tb, json.Unmarshal([]byte(shown.Stdout), &books))
		if books.Liabilities.IsZero() && books.Displaced.IsZero() {
			break
		}
		require.True(tb, time.Now().Before(end), "the books never came to rest: %s", shown.Stdout)
	}
	checked := Run(tb, nil, append([]string{"ledger", "reconcile", "--full"}, target...)...)
	require.Zero(tb, checked.Code, checked.Stdout+checked.Stderr)
	return books
}
