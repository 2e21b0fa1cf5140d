package devchain

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/loop"
)

const (
	anvilCommand = "`anvil --chain-id 84532`"
	anvilTimeout = 30 * time.Second
)

// Anvil is a local Anvil node with the contracts installed.
type Anvil struct {
	url       string
	client    *ethclient.Client
	faucet    *Faucet
	stop      context.CancelFunc
	heartbeat sync.WaitGroup
}

// UseAnvil prepares the Anvil at rawURL: it installs the token and the Batcher if they are absent,
// and makes admin an admin of the token, with ETH. Any number of callers may share one Anvil.
// ctx bounds only the preparation.
func UseAnvil(ctx context.Context, rawURL string, admin *ecdsa.PrivateKey) (*Anvil, error) {
	if admin == nil {
		return nil, errors.New("an admin key is required to use Anvil")
	}
	// The messages leave the URL out: a hosted node's has an API key in it.
	parsed, err := url.Parse(rawURL)
	if err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return nil, errors.New("the RPC URL is not an HTTP URL: write it as http://127.0.0.1:8545")
	}
	if !isLoopback(parsed.Hostname()) {
		return nil, fmt.Errorf("the RPC host %q is not loopback: run %s on this machine and use http://127.0.0.1:8545",
			parsed.Hostname(), anvilCommand)
	}
	conn, err := rpc.DialOptions(ctx, rawURL, rpc.WithHTTPClient(&http.Client{
		Timeout:       anvilTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}))
	if err != nil {
		return nil, err
	}
	// A faucet key of our own, so that gateways on one Anvil never race for a nonce.
	faucetKey, err := crypto.GenerateKey()
	if err != nil {
		return nil, err
	}

	a := &Anvil{url: rawURL, client: ethclient.NewClient(conn)}
	if err := a.identify(ctx, parsed.Host); err != nil {
		return nil, err
	}
	if err := a.install(ctx, addressOf(admin), addressOf(faucetKey)); err != nil {
		return nil, fmt.Errorf("install the contracts on Anvil: %w", err)
	}
	a.faucet = newFaucet(a.client, faucetKey)
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	a.stop = stop
	a.heartbeat.Go(func() { a.keepFresh(running) })
	return a, nil
}

func (a *Anvil) identify(ctx context.Context, host string) error {
	var info json.RawMessage
	if err := a.client.Client().CallContext(ctx, &info, "anvil_nodeInfo"); err != nil {
		return fmt.Errorf("no Anvil answers anvil_nodeInfo at %s: start one with %s (%w)", host, anvilCommand, err)
	}
	id, err := a.client.ChainID(ctx)
	if err != nil {
		return fmt.Errorf("ask Anvil for its chain id: %w", err)
	}
	if !id.IsInt64() || id.Int64() != ChainID {
		return fmt.Errorf("the Anvil at %s has chain id %s, which x402 clients do not pay on: restart it as %s",
			host, id, anvilCommand)
	}
	return nil
}

func (a *Anvil) install(ctx context.Context, admins ...common.Address) error {
	if err := a.place(ctx, Token, contracts.DevUSDCCode()); err != nil {
		return err
	}
	if err := a.place(ctx, contracts.BatcherAddress, contracts.BatcherCode()); err != nil {
		return err
	}
	for _, admin := range admins {
		if err := a.call(ctx, "anvil_setStorageAt", Token, contracts.AdminSlot(admin), isAdmin); err != nil {
			return err
		}
		if err := a.call(ctx, "anvil_setBalance", admin, (*hexutil.Big)(adminWei)); err != nil {
			return err
		}
	}
	return a.mineIfAutomining(ctx)
}

func (a *Anvil) place(ctx context.Context, address common.Address, code []byte) error {
	found, err := a.client.CodeAt(ctx, address, nil)
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return a.call(ctx, "anvil_setCode", address, hexutil.Bytes(code))
	case !bytes.Equal(found, code):
		return fmt.Errorf("%s already holds other code, as on a fork or after an upgrade: "+
			"start a fresh node with %s, without --fork-url or saved state", address, anvilCommand)
	}
	return nil
}

// keepFresh mines when the head has stood still, as an automining Anvil's does between
// transactions. Errors are left to the next round, and to the gateway's own calls to report.
func (a *Anvil) keepFresh(ctx context.Context) {
	var head uint64
	moved := time.Now()
	for loop.Sleep(ctx, time.Second) == nil {
		number, err := a.client.BlockNumber(ctx)
		switch {
		case err != nil:
		case number != head:
			head, moved = number, time.Now()
		case time.Since(moved) >= maxHeadAge-2*time.Second: // a new head is noticed a second late
			_ = a.mineIfAutomining(ctx)
		}
	}
}

// mineIfAutomining leaves alone a node that mines on a timer or only when told to.
func (a *Anvil) mineIfAutomining(ctx context.Context) error {
	var automining bool
	if err := a.client.Client().CallContext(ctx, &automining, "anvil_getAutomine"); err != nil || !automining {
		return err
	}
	return a.call(ctx, "evm_mine")
}

func (a *Anvil) call(ctx context.Context, method string, args ...any) error {
	if err := a.client.Client().CallContext(ctx, nil, method, args...); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}

// URL returns the address of Anvil's JSON-RPC server.
func (a *Anvil) URL() string { return a.url }

// Faucet returns a faucet for this Anvil.
func (a *Anvil) Faucet() *Faucet { return a.faucet }

// Close stops using the node and leaves it running. It may be called again.
func (a *Anvil) Close() error {
	a.stop()
	a.heartbeat.Wait()
	a.faucet.close()
	return nil
}
