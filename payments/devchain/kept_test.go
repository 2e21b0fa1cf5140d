package devchain_test

import (
	"bufio"
	"context"
	"crypto/ecdsa"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/payments/devchain"
)

const childDirVariable = "DEVCHAIN_TEST_DIR"

func keptAdmin() *ecdsa.PrivateKey { return crypto.ToECDSAUnsafe(crypto.Keccak256([]byte("admin"))) }

func TestMain(m *testing.M) {
	if dir := os.Getenv(childDirVariable); dir != "" {
		runChild(dir)
	}
	m.Run()
}

// runChild keeps a chain busy until it is killed or its parent is gone.
func runChild(dir string) {
	chain, err := devchain.Start(context.Background(), devchain.Options{Dir: dir, Admin: keptAdmin()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(chain.URL())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	for {
		if err := chain.Faucet().Fund(context.Background(), payee); err != nil {
			log.Fatal(err)
		}
	}
}

func startChild(t *testing.T, dir string) (client *ethclient.Client, kill func()) {
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.Command(self)
	cmd.Env, cmd.Stderr = append(os.Environ(), childDirVariable+"="+dir), os.Stderr
	_, err = cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	kill = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	t.Cleanup(kill)

	url, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	client, err = ethclient.Dial(strings.TrimSpace(url))
	require.NoError(t, err)
	return client, kill
}

func TestKillLosesNoShownBlock(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var shown *types.Header
	for range 3 {
		client, kill := startChild(t, dir)
		if shown != nil {
			require.Equal(t, shown, header(t, client, rpc.BlockNumber(shown.Number.Int64())))
			receipts, err := client.BlockReceipts(t.Context(), rpc.BlockNumberOrHashWithHash(shown.Hash(), true))
			require.NoError(t, err)
			_, err = client.TransactionReceipt(t.Context(), receipts[0].TxHash)
			require.NoError(t, err)
			_, err = client.BalanceAt(t.Context(), payee, shown.Number)
			require.NoError(t, err)
		}

		// Kill the moment that a new block appears, which is when it is most at risk.
		first := header(t, client, rpc.LatestBlockNumber)
		time.Sleep(time.Until(time.Unix(int64(first.Time)+1, 0)))
		for shown = first; shown.Time == first.Time || shown.GasUsed == 0; {
			shown = header(t, client, rpc.LatestBlockNumber)
		}
		kill()
		require.LessOrEqual(t, shown.Time, uint64(time.Now().Unix()), "chain time ran ahead")
	}
}

func TestReopen(t *testing.T) {
	t.Parallel()
	options := devchain.Options{Dir: t.TempDir(), Admin: keptAdmin()}
	chain, err := devchain.Start(t.Context(), options)
	require.NoError(t, err)
	require.NoError(t, chain.Faucet().Fund(t.Context(), payee))
	_, err = devchain.Start(t.Context(), options)
	require.ErrorContains(t, err, "in use by another process")
	// Leaves the head in the future, as when the system clock is set back.
	require.NoError(t, chain.Advance(time.Hour))
	require.NoError(t, chain.Close())

	_, err = devchain.Start(t.Context(), devchain.Options{Dir: options.Dir, Admin: newKey(t)})
	require.ErrorContains(t, err, "another admin key")

	chain, err = devchain.Start(t.Context(), options)
	require.NoError(t, err)
	defer chain.Close()
	require.NoError(t, chain.Faucet().Fund(t.Context(), payee))
	client, err := ethclient.Dial(chain.URL())
	require.NoError(t, err)
	wei, err := client.BalanceAt(t.Context(), payee, nil)
	require.NoError(t, err)
	require.Equal(t, "20000000000000000000", wei.String())
}
