package devchain

import (
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
)

// Hold stops automatic mining, of empty blocks too. No block follows its return but those asked for.
func (c *Chain) Hold() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = true
}

// Release resumes automatic mining.
func (c *Chain) Release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = false
	c.wakeMiner()
}

// Mine mines one block, with what is pending.
func (c *Chain) Mine() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.mineAt(c.nextTime())
}

// Advance puts the chain's clock forward by d, rounded up to whole seconds, and mines one block at
// the new time, with what is pending. The clock runs on from there.
func (c *Chain) Advance(d time.Duration) error {
	if d <= 0 {
		return fmt.Errorf("cannot advance the chain by %s: time only moves forward", d)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now()
	timestamp := max(now, c.head().Time) + uint64((d+time.Second-1)/time.Second)
	c.skew += time.Duration(timestamp-now) * time.Second
	return c.mineAt(timestamp)
}

func (c *Chain) mineAt(timestamp uint64) error {
	// The pool accepts a transaction a moment before it offers it for mining.
	if err := c.eth.TxPool().Sync(); err != nil {
		return errClosed
	}
	block, err := c.build(c.head(), timestamp, true)
	if err != nil {
		return err
	}
	return c.extend(block)
}

// DropPending forgets every transaction that is not yet mined.
func (c *Chain) DropPending() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.eth.TxPool().Clear()
}

// Reorg replaces the last depth blocks by depth+1 empty ones, and forgets their transactions along
// with all that are pending. If it replaces the pinned safe block, the pin moves back to the fork.
// It cannot replace the finalized block, which trails the safe one by 128.
func (c *Chain) Reorg(depth int) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.down {
		return errClosed
	}
	chain := c.eth.BlockChain()
	head := c.head().Number.Uint64()
	if limit := head - chain.CurrentFinalBlock().Number.Uint64(); depth < 1 || uint64(depth) > limit {
		return fmt.Errorf("cannot replace %d blocks: the depth must be from 1 to %d", depth, limit)
	}

	fork := chain.GetHeaderByNumber(head - uint64(depth))
	var tip *types.Block
	for parent := fork; parent.Number.Uint64() <= head; parent = tip.Header() {
		timestamp := parent.Time + 1
		if parent.Number.Uint64() == head {
			timestamp = c.nextTime()
		}
		var err error
		if tip, err = c.build(parent, timestamp, false); err != nil {
			return err
		}
		if err := c.store(tip); err != nil {
			return err
		}
	}

	if c.pinned != nil && c.pinned.Number.Cmp(fork.Number) > 0 {
		c.pinned = fork
	}
	c.publishing.Lock()
	defer c.publishing.Unlock()
	defer c.eth.TxPool().Clear() // the pool takes the replaced transactions back
	return c.publish(tip)
}

// PinSafe keeps the safe tag at the current head until UnpinSafe.
func (c *Chain) PinSafe() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pinned = c.head()
	c.eth.BlockChain().SetSafe(c.pinned)
}

// UnpinSafe makes the safe tag follow the head again, at once.
func (c *Chain) UnpinSafe() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pinned = nil
	c.eth.BlockChain().SetSafe(c.head())
}
