package relay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/payments/chain"
)

// giveUpAfter frees a nonce for the next batch, which replaces what is stuck there. By then the authorizations
// in the old one are close to expiry.
const giveUpAfter = 2 * time.Minute

var errNonceTaken = errors.New("another transaction was mined with this nonce")

// A call is what a transaction does, whatever its nonce and price.
type call struct {
	to     common.Address
	data   []byte
	gas    uint64
	labels map[string]int
}

// transact sends a call and looks after it until it is mined.
func (r *Relay) transact(ctx context.Context, c call) (*chain.Receipt, error) {
	ctx, cancel := context.WithTimeout(ctx, giveUpAfter)
	defer cancel()
	nonce, hash, err := r.launch(ctx, c)
	if err != nil {
		return nil, err
	}
	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.flying, nonce)
	}()

	hashes := []common.Hash{hash}
	for offered, polls := time.Now(), 1; ; polls++ {
		if err := loop.Sleep(ctx, r.cfg.PollEvery); err != nil {
			return nil, fmt.Errorf("transaction %s is not mined: %w", hash, err)
		}
		// The nonce is read first: if it is spent and no receipt is ours, another transaction has it.
		var mined uint64
		stalled := time.Since(offered) > r.cfg.ReplaceAfter
		if stalled || polls%10 == 0 {
			mined, err = r.cfg.Chain.Nonce(ctx, r.address)
		}
		receipt, _, receiptErr := r.anyReceipt(ctx, hashes)
		switch {
		case receipt != nil:
			return receipt, nil
		case err != nil || receiptErr != nil:
			err = nil // the node may be back by the next round
		case mined > nonce:
			return nil, errNonceTaken
		case stalled:
			r.cfg.Log.Warn("a transaction is stuck and is offered again", "nonce", nonce, "transaction", hash)
			r.fillGaps(ctx, mined, nonce)
			if again, err := r.offer(ctx, nonce, c); err == nil && !slices.Contains(hashes, again) {
				hashes = append(hashes, again)
			}
			offered = time.Now()
		}
	}
}

// launch sends a call with the lowest nonce that is neither mined nor being looked after. It holds the lock
// while it does, so that transactions reach the node in order.
func (r *Relay) launch(ctx context.Context, c call) (uint64, common.Hash, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	nonce, err := r.cfg.Chain.Nonce(ctx, r.address)
	if err != nil {
		return 0, common.Hash{}, err
	}
	for r.flying[nonce] {
		nonce++
	}
	hash, err := r.offer(ctx, nonce, c)
	if err == nil {
		r.flying[nonce] = true
	}
	return nonce, hash, err
}

// fillGaps spends nonces below ours that nobody looks after, which a reorganisation leaves behind.
func (r *Relay) fillGaps(ctx context.Context, first, ours uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for nonce := first; nonce < ours; nonce++ {
		if r.flying[nonce] {
			continue
		}
		if _, err := r.offer(ctx, nonce, call{to: r.address, gas: params.TxGas, labels: map[string]int{"": 1}}); err != nil {
			r.cfg.Log.Warn("a gap in the relayer's nonces was not filled", "nonce", nonce, "error", err)
		}
	}
}

// offer signs a call at a price that replaces whatever was signed for its nonce, stores it and sends it.
func (r *Relay) offer(ctx context.Context, nonce uint64, c call) (common.Hash, error) {
	q, err := r.quote(ctx)
	if err != nil {
		return common.Hash{}, err
	}
	earlier, err := database.Values[[]byte](ctx, r.cfg.DB, `SELECT raw FROM relay_transactions WHERE relayer = $1 AND nonce = $2`, r.address.Hex(), nonce)
	if err != nil {
		return common.Hash{}, err
	}
	tip, feeCap := q.tip, r.feeCap(q)
	for _, raw := range earlier {
		var old types.Transaction
		if err := old.UnmarshalBinary(raw); err != nil {
			return common.Hash{}, err
		}
		tip, feeCap = outbid(tip, old.GasTipCap()), outbid(feeCap, old.GasFeeCap())
	}
	feeCap = lesser(feeCap, r.cfg.MaxGasPrice)
	tx, err := types.SignNewTx(r.cfg.Key, r.signer, &types.DynamicFeeTx{
		Nonce: nonce, To: &c.to, Data: c.data, Gas: c.gas, GasFeeCap: feeCap, GasTipCap: lesser(tip, feeCap),
	})
	if err != nil {
		return common.Hash{}, err
	}
	raw, err := tx.MarshalBinary()
	if err != nil {
		return common.Hash{}, err
	}
	_, err = r.cfg.DB.Exec(ctx, `
		INSERT INTO relay_transactions (hash, relayer, nonce, raw, labels) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		tx.Hash().Hex(), r.address.Hex(), nonce, raw, c.labels)
	if err != nil {
		return common.Hash{}, err
	}
	// An error does not mean that the node did not take it, so it is looked after either way.
	if err := r.cfg.Chain.Send(ctx, raw); err != nil && ctx.Err() == nil {
		r.cfg.Log.Warn("a transaction may not have been sent", "transaction", tx.Hash(), "error", err)
	}
	return tx.Hash(), nil
}

// anyReceipt returns the receipt of whichever of these transactions is mined, and its position.
func (r *Relay) anyReceipt(ctx context.Context, hashes []common.Hash) (*chain.Receipt, int, error) {
	for i, hash := range slices.Backward(hashes) {
		if receipt, err := r.cfg.Chain.Receipt(ctx, hash); receipt != nil || err != nil {
			return receipt, i, err
		}
	}
	return nil, 0, nil
}
