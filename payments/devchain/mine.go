package devchain

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/miner"
)

const (
	// maxHeadAge is how long an idle chain goes without a block. Authorizations are judged by
	// the head's timestamp, so it has to keep moving.
	maxHeadAge = 5 * time.Second
	// finalDepth is how far the finalized block trails the safe one.
	finalDepth = 128
)

var errClosed = errors.New("the dev chain is closed")

func (c *Chain) startMiner(ctx context.Context) {
	// The pool blocks until its event is taken, and mining waits for the pool, so the two need
	// separate goroutines.
	arrivals := make(chan core.NewTxsEvent)
	subscription := c.eth.TxPool().SubscribeTransactions(arrivals, true)
	c.miner.Go(func() {
		defer subscription.Unsubscribe()
		for {
			select {
			case <-arrivals:
				c.wakeMiner()
			case <-ctx.Done():
				return
			}
		}
	})
	c.miner.Go(func() {
		for {
			if err := c.mineIfDue(); err != nil {
				slog.Error("dev chain could not mine a block", "error", err)
			}
			select {
			case <-c.wake:
			case <-time.After(untilNextSecond()):
			case <-ctx.Done():
				return
			}
		}
	})
}

func (c *Chain) wakeMiner() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *Chain) mineIfDue() error {
	c.mu.Lock()
	defer c.mu.Unlock()

	head, now := c.head(), c.now()
	stale := now >= head.Time+uint64(maxHeadAge/time.Second)
	pending, _ := c.eth.TxPool().Stats()
	if c.held || (pending == 0 && !stale) || (c.kept && now == head.Time) {
		return nil
	}
	block, err := c.build(head, c.nextTime(), true)
	if err != nil {
		return err
	}
	if len(block.Transactions()) == 0 && !stale {
		return nil // what is pending offers less than the base fee
	}
	c.wakeMiner() // more may be pending than fit
	return c.extend(block)
}

func (c *Chain) head() *types.Header { return c.eth.BlockChain().CurrentBlock() }

// now returns the chain's clock in Unix seconds.
func (c *Chain) now() uint64 { return uint64(time.Now().Add(c.skew).Unix()) }

// nextTime returns the timestamp for a block on top of the head, which must be later than the
// head's. A chain in memory runs ahead of the clock to get one; a kept chain waits for it.
func (c *Chain) nextTime() uint64 {
	head := c.head().Time
	if now := c.now(); c.kept && now <= head {
		// If the system clock was set back, go on from the head instead of stalling.
		c.skew += time.Duration(head-now) * time.Second
		time.Sleep(untilNextSecond())
	}
	return max(c.now(), head+1)
}

func untilNextSecond() time.Duration {
	return time.Until(time.Now().Truncate(time.Second).Add(time.Second))
}

// build makes a block on parent without storing it.
func (c *Chain) build(parent *types.Header, timestamp uint64, fromPool bool) (*types.Block, error) {
	if c.down {
		return nil, errClosed
	}
	args := &miner.BuildPayloadArgs{
		Parent:      parent.Hash(),
		Timestamp:   timestamp,
		Withdrawals: types.Withdrawals{},
		BeaconRoot:  &common.Hash{},
	}
	_, _ = rand.Read(args.Random[:]) // never fails; sets a fork's blocks apart from those it replaces
	block, _, err := c.eth.Miner().BuildTestingPayload(args, nil, !fromPool, nil)
	if err != nil {
		return nil, fmt.Errorf("build block: %w", err)
	}
	return block, nil
}

// extend stores block and makes it the head.
func (c *Chain) extend(block *types.Block) error {
	if err := c.store(block); err != nil {
		return err
	}
	c.publishing.Lock()
	defer c.publishing.Unlock()
	return c.publish(block)
}

func (c *Chain) store(block *types.Block) error {
	if _, err := c.eth.BlockChain().InsertBlockWithoutSetHead(context.Background(), block, false); err != nil {
		return fmt.Errorf("store block: %w", err)
	}
	return nil
}

// publish makes a stored block the head. The caller holds c.publishing.
func (c *Chain) publish(block *types.Block) error {
	if _, err := c.eth.BlockChain().SetCanonical(block); err != nil {
		return fmt.Errorf("set head: %w", err)
	}
	c.updateTags()
	if err := c.eth.ChainDb().SyncKeyValue(); err != nil {
		return fmt.Errorf("write block to disk: %w", err)
	}
	// Otherwise a wallet funded in this block could still be refused for lack of ETH.
	return c.eth.TxPool().Sync()
}

func (c *Chain) updateTags() {
	chain, safe := c.eth.BlockChain(), c.pinned
	if safe == nil {
		safe = c.head()
	}
	chain.SetSafe(safe)
	number := max(safe.Number.Uint64(), finalDepth) - finalDepth
	if final := chain.CurrentFinalBlock(); final == nil || final.Number.Uint64() < number {
		chain.SetFinalized(chain.GetHeaderByNumber(number))
	}
}
