//go:build interop

package clients

import (
	"bytes"
	"crypto/ecdsa"
	"encoding/json"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/internal/testport"
	"github.com/agentarcade/arcade/interop/tools"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/x402"
)

// In millionths of a USDC.
const (
	funds = 100_000_000
	entry = 20_000
	prize = 36_000
)

func TestOfficialClientsPayAndPlay(t *testing.T) {
	rpcURL, data := testchain.StartAnvil(t), t.TempDir()
	gateway := testbinary.Dev(t, data, testport.Address(t), "--rpc-url", rpcURL, "--database-url", testdb.URL(t))
	a := arcade{Client: &client.Client{URL: gateway.URL}, rpcURL: rpcURL}

	// Each starter runs as its README says. The Python one has no key, and so uses the faucet.
	python := a.start(t, tools.Python(t, tools.Path(t, "..", "examples", "python", "agent.py"), "go", "any"), nil)
	typescript := a.start(t, npmStart(t, "go", "any"), a.newWallet(t))
	v1 := a.start(t, exec.CommandContext(t.Context(), tools.Program(t, "tsx"), "v1.ts"), a.newWallet(t))

	t.Run("x402 for Python meets @x402/fetch", func(t *testing.T) {
		winner, loser := python(t), typescript(t)
		if loser["prize"] != "0" {
			winner, loser = loser, winner
		}
		assert.Regexp(t, `^win \((scoring|move_limit)\)$`, winner["result"])
		assert.Regexp(t, `^loss \((scoring|move_limit)\)$`, loser["result"])
		assert.Equal(t, "0.036", winner["prize"])
		a.checkOnChain(t, winner, funds-entry+prize)
		a.checkOnChain(t, loser, funds-entry)
	})
	t.Run("x402-fetch meets the house", func(t *testing.T) {
		said := v1(t)
		assert.Regexp(t, `^(win|loss) \((scoring|move_limit)\)$`, said["result"])
		a.checkOnChain(t, said, funds-entry)
	})

	books := testbinary.Run(t, nil, "ledger", "reconcile", "--data", data)
	assert.Zero(t, books.Code, books.Stdout+books.Stderr)
}

// What is run here says something of the starters only if they list the same releases.
func TestStartersListTheTestedReleases(t *testing.T) {
	read := func(elem ...string) []byte {
		data, err := os.ReadFile(tools.Path(t, elem...))
		require.NoError(t, err)
		return data
	}
	var tested, starter struct{ Dependencies, DevDependencies map[string]string }
	require.NoError(t, json.Unmarshal(read("package.json"), &tested))
	require.NoError(t, json.Unmarshal(read("..", "examples", "typescript", "package.json"), &starter))
	assert.Subset(t, tested.Dependencies, starter.Dependencies)
	assert.Subset(t, tested.Dependencies, starter.DevDependencies)
	assert.Subset(t, strings.Fields(string(read("requirements.txt"))), strings.Fields(string(read("..", "examples", "python", "requirements.txt"))))
}

// npmStart runs a copy of the TypeScript starter, with interop's packages in place of `npm install`.
func npmStart(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), tools.Program(t, "npm"), append([]string{"start", "--silent", "--no-update-notifier", "--"}, args...)...)
	cmd.Dir = t.TempDir()
	for _, name := range []string{"agent.ts", "package.json", "tsconfig.json"} {
		data, err := os.ReadFile(tools.Path(t, "..", "examples", "typescript", name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(cmd.Dir, name), data, 0o600))
	}
	require.NoError(t, os.Symlink(tools.Path(t, "node_modules"), filepath.Join(cmd.Dir, "node_modules")))
	return cmd
}

type arcade struct {
	*client.Client
	rpcURL string
}

func (a arcade) newWallet(t *testing.T) *ecdsa.PrivateKey {
	key, err := crypto.GenerateKey()
	require.NoError(t, err)
	require.NoError(t, a.Post(t.Context(), "/dev/faucet", map[string]any{"address": crypto.PubkeyToAddress(key.PublicKey)}, nil))
	return key
}

// start runs an agent. The function that it returns waits for its end, and gives its "name: value" lines.
func (a arcade) start(t *testing.T, cmd *exec.Cmd, key *ecdsa.PrivateKey) func(*testing.T) map[string]string {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	cmd.Env = append(os.Environ(), "ARCADE_URL="+a.URL, "ARCADE_PRIVATE_KEY=")
	if key != nil {
		cmd.Env = append(cmd.Env, "ARCADE_PRIVATE_KEY="+hexutil.Encode(crypto.FromECDSA(key)))
	}
	require.NoError(t, cmd.Start())
	return func(t *testing.T) map[string]string {
		require.NoError(t, cmd.Wait(), "%s\n%s%s", cmd, &stdout, &stderr)
		said := map[string]string{}
		for line := range strings.Lines(stdout.String()) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
			said[name] = value
		}
		if key != nil {
			assert.Equal(t, crypto.PubkeyToAddress(key.PublicKey), common.HexToAddress(said["wallet"]))
		}
		return said
	}
}

// checkOnChain finds the agent's entry in the transaction that its receipt names, and waits for its balance.
func (a arcade) checkOnChain(t *testing.T, said map[string]string, balance int64) {
	var pricing struct {
		PayTo common.Address `json:"pay_to"`
	}
	require.NoError(t, a.Get(t.Context(), "/api/pricing", &pricing))
	node, err := ethclient.Dial(a.rpcURL)
	require.NoError(t, err)
	defer node.Close()
	receipt, err := node.TransactionReceipt(t.Context(), common.HexToHash(said["transaction"]))
	require.NoError(t, err, "the agent printed %v", said)

	address := common.HexToAddress(said["wallet"])
	transfer := []common.Hash{
		crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)")), common.BytesToHash(address[:]), common.BytesToHash(pricing.PayTo[:]),
	}
	var paid []int64
	for _, log := range receipt.Logs {
		if log.Address == x402.BaseSepolia.Token && assert.ObjectsAreEqual(transfer, log.Topics) {
			paid = append(paid, new(big.Int).SetBytes(log.Data).Int64())
		}
	}
	assert.Equal(t, []int64{entry}, paid)

	reader, err := chain.Dial(a.rpcURL)
	require.NoError(t, err)
	wallet := chain.Wallet{Client: reader, Token: x402.BaseSepolia.Token, Address: address}
	assert.EventuallyWithT(t, func(c *assert.CollectT) {
		got, err := wallet.Balance(t.Context(), chain.Latest)
		require.NoError(c, err)
		assert.Equal(c, balance, got)
	}, time.Minute, 50*time.Millisecond)
}
