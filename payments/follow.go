package payments

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/chain"
)

// recentBlocks is how far back every node can be asked for a balance.
const recentBlocks = 64

var (
	errChainMoved  = errors.New("the chain or the books changed while they were being read")
	errLogsMissing = errors.New("the logs do not add up to the treasury's change of balance")
)

// A follower copies the treasury's movements from the chain into the books.
type follower struct {
	*Service
	final atomic.Int64

	mu sync.Mutex
	// booked is the last block that this follower has booked or found booked.
	booked chain.Block
	// asOf is when the head was asked for that the books last reached.
	asOf time.Time
}

// tick catches up with the head, and ends what can no longer arrive.
func (f *follower) tick(ctx context.Context) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.catchUp(ctx); err != nil {
		return err
	}
	if err := f.expire(ctx, f.booked.Time); err != nil {
		return err
	}
	return f.finalize(ctx)
}

// reach returns once the books include a block, or the head if that is 0.
func (f *follower) reach(ctx context.Context, block int64) error {
	asked := time.Now()
	f.mu.Lock()
	defer f.mu.Unlock()
	if block == 0 && f.asOf.After(asked) || block != 0 && f.booked.Number >= block {
		return nil
	}
	// Behind a load balancer, the node that answers may be a little behind the one that reported the block.
	var err error
	for range 5 {
		if err = f.catchUp(ctx); err == nil && f.booked.Number >= block {
			return nil
		}
		if err := loop.Sleep(ctx, 100*time.Millisecond); err != nil {
			return err
		}
	}
	return errors.Join(fmt.Errorf("the books did not reach block %d", block), err)
}

func (f *follower) bookedNumber() int64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.booked.Number
}

func (f *follower) catchUp(ctx context.Context) error {
	began := time.Now()
	head, err := f.cfg.Chain.Block(ctx, chain.Latest)
	if err != nil {
		return err
	}
	for {
		d, err := ledger.ReadDeployment(ctx, f.cfg.DB)
		if err != nil {
			return err
		}
		f.final.Store(d.Final.Number)
		if d.Booked.Hash == head.Hash {
			f.booked, f.asOf = head, began
			return nil
		}
		if head.Number < d.Booked.Number {
			return fmt.Errorf("the node is at block %d, behind the books at %d", head.Number, d.Booked.Number)
		}
		onChain := head.Parent == d.Booked.Hash
		if !onChain {
			if onChain, err = f.cfg.Chain.Has(ctx, d.Booked.Number, d.Booked.Hash); err != nil {
				return err
			}
		}
		switch {
		case !onChain:
			f.booked, f.asOf = chain.Block{}, time.Time{}
			err = f.rewind(ctx, d)
		case head.Number == d.Booked.Number:
			err = errChainMoved
		default:
			err = f.page(ctx, d.Booked, head)
		}
		if err != nil {
			return err
		}
	}
}

// page books the next stretch of blocks, having made sure that it was read from one chain and in full.
func (f *follower) page(ctx context.Context, from ledger.Position, head chain.Block) error {
	last := head.Number
	if last-from.Number > recentBlocks {
		// The newest blocks get a page of their own, which can be checked against the balance.
		last -= recentBlocks / 2
	}
	moves, covered, err := f.treasury.Movements(ctx, from.Number+1, last)
	if err != nil {
		return err
	}
	// Only an archive node can say what the balance was long ago.
	err = f.checkComplete(ctx, from.Number, covered, moves)
	if errors.Is(err, errLogsMissing) || err != nil && head.Number-from.Number <= recentBlocks {
		return err
	}
	to := head
	if covered != head.Number {
		if to, err = f.cfg.Chain.Block(ctx, covered); err != nil {
			return err
		}
	}
	if same, err := f.cfg.Chain.Has(ctx, head.Number, head.Hash); err != nil || !same {
		return errors.Join(errChainMoved, err)
	}
	return pgx.BeginFunc(ctx, f.cfg.DB, func(tx pgx.Tx) error {
		if err := moveBooked(ctx, tx, from, ledger.Position{Number: to.Number, Hash: to.Hash}); err != nil {
			return err
		}
		return f.book(ctx, tx, moves)
	})
}

// checkComplete guards against a node that answers a log query for blocks it does not have yet. Such a node
// gives no error, only fewer logs.
func (f *follower) checkComplete(ctx context.Context, from, to int64, moves []chain.Movement) error {
	var want, got int64
	var both errgroup.Group
	both.Go(func() (err error) { want, err = f.treasury.Balance(ctx, from); return err })
	both.Go(func() (err error) { got, err = f.treasury.Balance(ctx, to); return err })
	if err := both.Wait(); err != nil {
		return err
	}
	for _, m := range moves {
		want += f.treasury.Change(m)
	}
	if got != want {
		return fmt.Errorf("blocks %d to %d: %w", from+1, to, errLogsMissing)
	}
	return nil
}

// moveBooked moves the books' place on the chain. It fails if another leader has moved it meanwhile.
func moveBooked(ctx context.Context, tx pgx.Tx, from, to ledger.Position) error {
	tag, err := tx.Exec(ctx, `
		UPDATE deployment SET booked_block = $2, booked_hash = $3,
			final_block = least(final_block, $2), final_hash = CASE WHEN final_block >= $2 THEN $3 ELSE final_hash END
		WHERE booked_hash = $1`, from.Hash, to.Number, to.Hash)
	if err == nil && tag.RowsAffected() == 0 {
		err = errChainMoved
	}
	return err
}

func (f *follower) finalize(ctx context.Context) error {
	final := f.booked
	if f.cfg.Finality != chain.Latest {
		safe, err := f.cfg.Chain.Block(ctx, f.cfg.Finality)
		if err != nil {
			return err
		}
		if safe.Number < final.Number {
			final = safe
		}
		// A block is only safe for the books if they are still on its chain.
		if same, err := f.cfg.Chain.Has(ctx, f.booked.Number, f.booked.Hash); err != nil || !same {
			return errors.Join(errChainMoved, err)
		}
	}
	if final.Number > f.final.Load() {
		_, err := f.cfg.DB.Exec(ctx, `UPDATE deployment SET final_block = $1, final_hash = $2 WHERE booked_hash = $3`,
			final.Number, final.Hash, f.booked.Hash)
		if err != nil {
			return err
		}
		f.final.Store(final.Number)
	}
	return f.writeOff(ctx, final.Time)
}
