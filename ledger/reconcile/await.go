package reconcile

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/chain"
)

const defaultPatience = 15 * time.Second

// awaitBooks reports whether the books, within the patience, come to include what the chain shows now. Books
// that have stopped must not vouch for a treasury that was emptied afterwards.
func (r *run) awaitBooks(ctx context.Context, db *pgxpool.Pool) (bool, error) {
	head, err := r.treasury.Client.Block(ctx, chain.Latest)
	if err != nil {
		return false, err
	}
	held, err := r.treasury.Balance(ctx, head.Number)
	if err != nil {
		return false, err
	}
	// unbooked is a block that is known to hold a movement, so that the logs are not read again until the books pass it.
	var unbooked int64
	for limit := time.Now().Add(cmp.Or(r.opts.Patience, defaultPatience)); ; {
		d, err := ledger.ReadDeployment(ctx, db)
		if err != nil || d.Booked.Number >= head.Number {
			return true, err
		}
		booked, err := ledger.Balance(ctx, db, ledger.Treasury)
		if err != nil {
			return false, err
		}
		// An equal balance is not enough: a theft can be as large as what came in beside it.
		if booked.Neg().Equal(ledger.FromMillionths(held)) && d.Booked.Number >= unbooked {
			if unbooked, err = r.nextMovement(ctx, d.Booked.Number, head.Number); err != nil || unbooked == 0 {
				return true, err
			}
		}
		if time.Now().After(limit) {
			return false, nil
		}
		if err := loop.Sleep(ctx, 50*time.Millisecond); err != nil {
			return false, err
		}
	}
}

// nextMovement returns the first block after one and up to another in which the treasury's money moved, or 0.
func (r *run) nextMovement(ctx context.Context, after, last int64) (int64, error) {
	for after < last {
		moves, covered, err := r.treasury.Movements(ctx, after+1, last)
		if err != nil {
			return 0, err
		}
		if len(moves) > 0 {
			return moves[0].Block, nil
		}
		after = covered
	}
	return 0, nil
}
