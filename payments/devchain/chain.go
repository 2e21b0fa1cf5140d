// Package devchain provides a real EVM chain for development and tests, with a dev USDC and the
// Batcher installed: go-ethereum inside this process (Start), or a local Anvil (UseAnvil).
//
// Both take Base Sepolia's chain id and token address, so a signature made here is also good on
// the real Base Sepolia. Use throwaway keys.
package devchain

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/eth"
	"github.com/ethereum/go-ethereum/eth/ethconfig"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/node"
	"github.com/ethereum/go-ethereum/p2p"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/loop"
)

// cacheMB sizes each of go-ethereum's caches, whose defaults suit Ethereum's main network.
const cacheMB = 16

// Options configures Start.
type Options struct {
	// Dir keeps the chain across restarts. If empty, the chain lives in memory.
	Dir string
	// Listen is the loopback address for JSON-RPC. The default is 127.0.0.1:0.
	Listen string
	// Admin gets ETH and may mint, pause and blacklist. The chain never sends from it, so its
	// nonces are the caller's. A kept chain needs the same key each time.
	Admin *ecdsa.PrivateKey
}

// Chain is an in-process chain. Its methods are safe for concurrent use.
type Chain struct {
	node   *node.Node
	eth    *eth.Ethereum
	rpc    *rpcServer
	faucet *Faucet
	kept   bool

	wake   chan struct{} // asks the miner to look for work
	stop   context.CancelFunc
	miner  sync.WaitGroup
	closed func() error

	// publishing is locked while a new head is visible inside the node but not yet durable, safe
	// and known to the pool. RPC answers wait for it.
	publishing sync.RWMutex

	mu     sync.Mutex // held to make a block; guards the fields below
	down   bool
	held   bool
	pinned *types.Header // the safe block, or nil to follow the head
	skew   time.Duration // chain time minus wall time
}

// Start opens or creates a chain, mines a block and serves JSON-RPC. ctx bounds only the start;
// the chain runs until Close.
func Start(ctx context.Context, opts Options) (*Chain, error) {
	if opts.Admin == nil {
		return nil, errors.New("dev chain: an admin key is required")
	}
	c := &Chain{kept: opts.Dir != "", wake: make(chan struct{}, 1), stop: func() {}}
	c.closed = sync.OnceValue(c.shutDown)
	if err := c.start(ctx, opts); err != nil {
		return nil, fmt.Errorf("dev chain: %w", errors.Join(err, c.Close()))
	}
	return c, nil
}

func (c *Chain) start(ctx context.Context, opts Options) (err error) {
	// The faucet has a key of its own, so that it never races the admin for a nonce.
	faucetKey, err := crypto.ToECDSA(crypto.Keccak256(crypto.FromECDSA(opts.Admin), []byte("faucet")))
	if err != nil {
		return err
	}
	if c.rpc, err = listen(opts.Listen); err != nil {
		return err
	}
	if err := c.open(opts.Dir, addressOf(opts.Admin), addressOf(faucetKey)); err != nil {
		return err
	}
	if err := c.Mine(); err != nil {
		return err
	}
	// Until the index is built, asking for an unknown receipt is an error instead of null.
	for !c.eth.BlockChain().TxIndexDone() {
		if err := loop.Sleep(ctx, time.Millisecond); err != nil {
			return err
		}
	}
	if err := c.rpc.serve(c.eth, &c.publishing); err != nil {
		return err
	}
	client, err := ethclient.DialContext(ctx, c.URL())
	if err != nil {
		return err
	}
	c.faucet = newFaucet(client, faucetKey)

	mining, stop := context.WithCancel(context.WithoutCancel(ctx))
	c.stop = stop
	c.startMiner(mining)
	return nil
}

// open starts a node with no peers and no endpoints of its own.
func (c *Chain) open(dir string, admin, faucet common.Address) (err error) {
	c.node, err = node.New(&node.Config{Name: "node", DataDir: dir, P2P: p2p.Config{NoDiscovery: true, NoDial: true}})
	if errors.Is(err, node.ErrDatadirUsed) {
		return fmt.Errorf("%s is in use by another process: stop it, or choose another folder", dir)
	} else if err != nil {
		return err
	}

	config := ethconfig.Defaults
	config.SyncMode = ethconfig.FullSync
	// Every block's state goes straight to the database: a kill loses none, and old ones can be read.
	config.StateScheme, config.NoPruning = rawdb.HashScheme, true
	config.DatabaseCache, config.TrieCleanCache = cacheMB, cacheMB
	config.TrieDirtyCache, config.SnapshotCache = 0, 0
	config.NoPrefetch = true
	config.TransactionHistory = 0 // index them all
	config.LogNoHistory = true    // search logs by bloom filter, with no index to wait for
	config.TxPool.NoLocals = true // or dropped transactions would come back
	config.BlobPool.Datadir = ""
	config.Miner.GasCeil = blockGas

	// A kept chain has the genesis it was made with, whatever this version would write.
	exists, err := c.hasGenesis()
	if err != nil {
		return err
	}
	if !exists {
		config.Genesis = genesis(admin, faucet)
	}
	if c.eth, err = eth.New(c.node, &config); err != nil {
		return err
	}
	if err := c.node.Start(); err != nil {
		return err
	}
	// The node goes on suggesting its default tip, but mines any.
	if err := c.eth.Miner().SetGasTip(common.Big1); err != nil {
		return err
	}

	state, err := c.eth.BlockChain().State()
	if err != nil {
		return err
	}
	if state.GetState(Token, contracts.AdminSlot(admin)) != isAdmin {
		return fmt.Errorf("the chain in %s was made with another admin key: use that key, or another folder", dir)
	}
	return nil
}

func (c *Chain) hasGenesis() (bool, error) {
	db, err := c.node.OpenDatabaseWithOptions("chaindata", node.DatabaseOptions{})
	if err != nil {
		return false, err
	}
	exists := rawdb.ReadCanonicalHash(db, 0) != common.Hash{}
	return exists, db.Close()
}

// URL returns the address of the chain's JSON-RPC server.
func (c *Chain) URL() string { return "http://" + c.rpc.listener.Addr().String() }

// Faucet returns the chain's faucet.
func (c *Chain) Faucet() *Faucet { return c.faucet }

// Close stops the chain and forgets its pending transactions. It may be called again.
func (c *Chain) Close() error { return c.closed() }

// shutDown also undoes a start that failed half way.
func (c *Chain) shutDown() error {
	if c.faucet != nil {
		c.faucet.close()
	}
	c.stop()
	c.miner.Wait()
	if c.rpc != nil {
		c.rpc.close()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.down = true
	if c.node == nil {
		return nil
	}
	return c.node.Close()
}

func addressOf(key *ecdsa.PrivateKey) common.Address { return crypto.PubkeyToAddress(key.PublicKey) }
