package reconcile

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/ledger"
)

// A checkpoint is a final block up to which every movement matches.
type checkpoint struct {
	ledger.Position
	digest string
	// lastRun is the id of the newest run that this one could see.
	lastRun int64
}

// findCheckpoint takes up the last run's checkpoint, unless something has happened that it cannot vouch for: a
// difference, a reorganisation, or any change to the entries behind it. Then it is the books' first block.
func (r *run) findCheckpoint(ctx context.Context) error {
	var last checkpoint
	var agreed bool
	err := r.tx.QueryRow(ctx, `SELECT id, agreed, checkpoint, checkpoint_hash, digest FROM reconciliations ORDER BY id DESC LIMIT 1`).
		Scan(&last.lastRun, &agreed, &last.Number, &last.Hash, &last.digest)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	r.checkpoint = checkpoint{Position: r.deployment.Start, lastRun: last.lastRun}
	if r.opts.Full || !agreed || last.Number > r.deployment.Booked.Number || !r.report.OnChain.Equal(r.report.Books.Treasury) {
		return nil
	}
	if digest, err := r.digest(ctx, last.Number); err != nil || digest != last.digest {
		return err
	}
	has, err := r.treasury.Client.Has(ctx, last.Number, last.Hash)
	if has {
		r.checkpoint = last
	}
	return err
}

// moveCheckpoint goes on to the last final block.
func (r *run) moveCheckpoint(ctx context.Context) (err error) {
	if r.checkpoint.digest == "" || r.checkpoint.Position != r.deployment.Final {
		r.checkpoint.Position = r.deployment.Final
		r.checkpoint.digest, err = r.digest(ctx, r.checkpoint.Number)
	}
	return err
}

// digest sums up the treasury's entries as far as a block. It is meant for accidents: whoever can forge entries
// can forge a checkpoint too, and only a full run shows that.
func (r *run) digest(ctx context.Context, block int64) (digest string, err error) {
	err = r.tx.QueryRow(ctx, `
		SELECT coalesce(sum(hash_record_extended((id, source, destination, amount, wallet, tx_hash, block, log_index), 0)), 0)::text
		FROM ledger_transfers WHERE 'treasury' IN (source, destination) AND block <= $1`, block).Scan(&digest)
	return digest, err
}
