package relay

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/chain"
)

// offers is all that was signed for one nonce.
type offers struct {
	Nonce  uint64
	Hashes []string
	Labels []map[string]int
	// Old means that no node would still be slow to show a receipt.
	Old bool
}

// BookCosts implements [payments.Settler]. It waits for finality because a reorganisation changes a cost.
func (r *Relay) BookCosts(ctx context.Context, final int64) error {
	open, err := database.All[offers](ctx, r.cfg.DB, `
		SELECT nonce, array_agg(hash ORDER BY created_at), array_agg(labels ORDER BY created_at), max(created_at) < now() - interval '1 hour'
		FROM relay_transactions WHERE relayer = $1 GROUP BY nonce ORDER BY nonce LIMIT 200`, r.address.Hex())
	if err != nil {
		return err
	}
	for _, o := range open {
		receipt, i, err := r.anyReceipt(ctx, slice.Map(o.Hashes, common.HexToHash))
		if err != nil || receipt != nil && receipt.Block > final {
			return err
		}
		// An offer that lost its nonce is never mined, and must not hold up those after it.
		if receipt == nil && !o.Old {
			continue
		}
		err = pgx.BeginFunc(ctx, r.cfg.DB, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `DELETE FROM relay_transactions WHERE hash = ANY ($1)`, o.Hashes); err != nil || receipt == nil {
				return err
			}
			return ledger.Post(ctx, tx, shares(o.Hashes[i], receipt, o.Labels[i])...)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// shares divides a transaction's cost among labels by their number of authorizations, to the last wei.
func shares(hash string, receipt *chain.Receipt, labels map[string]int) []ledger.Transfer {
	count := 0
	for _, n := range labels {
		count += n
	}
	left := new(big.Int).Set(receipt.Cost)
	return slice.Map(slices.Sorted(maps.Keys(labels)), func(label string) ledger.Transfer {
		share := new(big.Int).Mul(left, big.NewInt(int64(labels[label])))
		share.Div(share, big.NewInt(int64(count)))
		left.Sub(left, share)
		count -= labels[label]
		return ledger.Transfer{
			Key: fmt.Sprintf("gas:%s:%d:%s", hash, receipt.Block, label), Kind: ledger.KindGas, Source: ledger.Relayer, Destination: ledger.Gas,
			Amount: ether(share), Labels: ledger.Labels{Game: label, Log: ledger.Log{TxHash: hash, Block: receipt.Block}},
		}
	})
}
