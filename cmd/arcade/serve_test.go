package main

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/internal/testport"
)

// A production is what an operator has prepared for `arcade serve`.
type production struct {
	t                       *testing.T
	chain                   *testchain.Chain
	treasury, relayer       *ecdsa.PrivateKey
	address, file, database string
	// keys are the variables that only the gateway has.
	keys []string
}

func newProduction(t *testing.T) *production {
	p := &production{
		t: t, chain: testchain.New(t), address: testport.Address(t), database: testdb.URL(t),
		file: filepath.Join(t.TempDir(), "arcade.toml"),
	}
	p.treasury, p.relayer = p.newKey(), p.newKey()
	p.chain.FundGas(crypto.PubkeyToAddress(p.relayer.PublicKey))
	p.keys = []string{keyVariable("TREASURY", p.treasury), keyVariable("RELAYER", p.relayer), "ARCADE_TOKEN_SECRET=" + rand.Text() + rand.Text()}
	require.NoError(t, os.WriteFile(p.file, fmt.Appendf(nil, `
		network = "base-sepolia"
		listen = %q
		public_url = "http://%[1]s"
		rpc_urls = [%q]
		database_url = %q
		operator_token = %q
		log_level = "debug"
		prices.go = 0.05`, p.address, p.chain.URL, p.database, rand.Text()+rand.Text()), 0o600))
	return p
}

func (p *production) newKey() *ecdsa.PrivateKey {
	key, err := crypto.GenerateKey()
	require.NoError(p.t, err)
	return key
}

func keyVariable(role string, key *ecdsa.PrivateKey) string {
	return "ARCADE_" + role + "_KEY=" + hex.EncodeToString(crypto.FromECDSA(key))
}

// refusal runs a command that must end in trouble, and returns what it said.
func (p *production) refusal(command string, env ...string) string {
	result := testbinary.Run(p.t, slices.Concat(p.keys, env), command, "--config", p.file)
	assert.Equal(p.t, exitTrouble, result.Code)
	return result.Stderr
}

// nodeSaying is the chain, but for one answer: that to requests which hold some text.
func (p *production) nodeSaying(asked, result string) string {
	node := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if strings.Contains(strings.ToLower(string(body)), strings.ToLower(asked)) {
			fmt.Fprintf(w, `{"jsonrpc":"2.0","id":1,"result":%q}`, result)
		} else if resp, err := http.Post(p.chain.URL, "application/json", bytes.NewReader(body)); err == nil {
			defer resp.Body.Close()
			_, _ = io.Copy(w, resp.Body)
		}
	}))
	p.t.Cleanup(node.Close)
	return "ARCADE_RPC_URLS=" + node.URL
}

func TestServeSellsASeatAndKeepsItsSecrets(t *testing.T) {
	t.Parallel()
	p := newProduction(t)
	treasury := crypto.PubkeyToAddress(p.treasury.PublicKey)
	checked := testbinary.Run(t, p.keys, "serve", "--config", p.file, "--check")
	assert.Contains(t, checked.Stdout, "# treasury "+treasury.Hex(), checked.Stderr)
	assert.Contains(t, testbinary.Run(t, nil, "deploy", "--config", p.file).Stdout, "already at "+contracts.BatcherAddress.Hex())

	gateway := testbinary.Start(t, p.address, p.keys, "serve", "--config", p.file)
	agent := &client.Client{URL: gateway.URL, Wallet: client.NewWallet(p.chain.NewWallet(), decimal.NewFromInt(1))}
	_, err := agent.Join(t.Context(), client.Join{Game: "go"})
	require.NoError(t, err)
	assert.EqualValues(t, 50_000, p.chain.Balance(treasury))
	assert.Equal(t, "not_found", client.Code(agent.Post(t.Context(), "/dev/faucet", map[string]any{"address": treasury}, nil)))

	books := testbinary.Run(t, nil, "ledger", "balances", "--config", p.file, "--json")
	assert.Contains(t, books.Stdout, `"0.05`, "the books are read without the keys: %s", books.Stderr)
	assert.Contains(t, testbinary.Run(t, nil, "ledger", "balances", "--config", p.file, "--data", ".").Stderr, "not both")

	require.Zero(t, gateway.Stop())
	assert.Contains(t, gateway.Output(), `"msg":"serving"`)
	for line := range strings.Lines(gateway.Output()) {
		assert.True(t, json.Valid([]byte(line)), line)
	}
	for _, pair := range append(p.keys, "="+p.database) {
		_, secret, _ := strings.Cut(pair, "=")
		assert.NotContains(t, gateway.Output()+checked.Stdout, secret)
	}
	assert.Contains(t, p.refusal("serve", keyVariable("TREASURY", p.newKey())), "this database keeps the books of treasury "+treasury.Hex())
}

func TestServeRefusesWithTheRemedy(t *testing.T) {
	t.Parallel()
	p := newProduction(t)
	noBatcher, penniless := p.nodeSaying(contracts.BatcherAddress.Hex(), "0x"), p.newKey()
	fundIt := "send ETH to " + crypto.PubkeyToAddress(penniless.PublicKey).Hex()

	assert.Contains(t, p.refusal("serve", "ARCADE_NETWORK=base"), "is chain 84532, not 8453; change the URL or the network")
	assert.Contains(t, p.refusal("deploy", "ARCADE_NETWORK=base"), "is chain 84532, not 8453")
	assert.Contains(t, p.refusal("serve", p.nodeSaying("0x3644e515", "0x"+strings.Repeat("ab", 32))), `does not sign as "USDC" version 2`)
	assert.Contains(t, p.refusal("serve", noBatcher), "install it with `arcade deploy`")
	assert.Contains(t, p.refusal("serve", keyVariable("RELAYER", penniless)), fundIt)
	assert.Contains(t, p.refusal("deploy", noBatcher, keyVariable("RELAYER", penniless)), fundIt)
	assert.Contains(t, p.refusal("deploy", noBatcher, "ARCADE_RELAYER_MAX_GAS_PRICE=0.000000001 gwei"), "above relayer.max_gas_price")

	db, err := database.Open(t.Context(), p.database)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)`)
	require.NoError(t, err)
	assert.Regexp(t, "schema version 99999 .*; run the newer release", p.refusal("serve"))
}

func TestServeHidesAnAPIKeyThatTheNodeRepeats(t *testing.T) {
	t.Parallel()
	p, apiKey := newProduction(t), rand.Text()
	node := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); bytes.Contains(body, []byte("eth_chainId")) {
			fmt.Fprint(w, `{"jsonrpc":"2.0","id":1,"result":"0x14a34"}`)
			return
		}
		fmt.Fprintf(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32005,"message":"over the quota of %s"}}`, r.URL.Path)
	}))
	defer node.Close()
	assert.Contains(t, p.refusal("serve", "ARCADE_RPC_URLS="+node.URL+"/v2/"+apiKey), "over the quota of /v2/[hidden]")
}

func TestServeWithAFacilitatorNeedsNoRelayerOrBatcher(t *testing.T) {
	t.Parallel()
	p := newProduction(t)
	facilitator := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer right" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, `{"kinds":[{"x402Version":2,"scheme":"exact","network":"eip155:84532"}]}`)
	}))
	defer facilitator.Close()
	p.keys = append(p.keys, "ARCADE_RELAYER_KEY=", "ARCADE_FACILITATOR_URL="+facilitator.URL, p.nodeSaying(contracts.BatcherAddress.Hex(), "0x"))
	assert.Contains(t, p.refusal("serve", "ARCADE_FACILITATOR_BEARER_TOKEN=wrong"), "credentials")

	gateway := testbinary.Start(t, p.address, append(p.keys, "ARCADE_FACILITATOR_BEARER_TOKEN=right"), "serve", "--config", p.file)
	require.Zero(t, gateway.Stop())
	assert.Contains(t, gateway.Output(), `"settler":"facilitator"`)
}
