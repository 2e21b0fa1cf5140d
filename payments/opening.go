package payments

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/chain"
)

// openingDepth keeps the first block of the books clear of reorganisations, and within the state that every
// node still holds.
const openingDepth = 64

// openBooks starts new books. What the treasury already holds is booked as unattributed.
func (s *Service) openBooks(ctx context.Context) error {
	if _, err := ledger.ReadDeployment(ctx, s.cfg.DB); !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	start, err := s.cfg.Chain.Block(ctx, chain.Latest)
	if err != nil {
		return err
	}
	balance, err := s.treasury.Balance(ctx, start.Number)
	if err != nil {
		return err
	}
	// A dev chain may not have had the token so long ago, and then the head will do.
	if older, err := s.cfg.Chain.Block(ctx, max(0, start.Number-openingDepth)); err == nil {
		if held, err := s.treasury.Balance(ctx, older.Number); err == nil {
			start, balance = older, held
		}
	}
	return pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		tag, err := tx.Exec(ctx, `
			INSERT INTO deployment (chain_id, token, treasury, start_block, start_hash, booked_block, booked_hash, final_block, final_hash)
			VALUES ($1, $2, $3, $4, $5, $4, $5, $4, $5) ON CONFLICT DO NOTHING`,
			s.cfg.Network.ChainID, s.cfg.Network.Token.Hex(), s.payee, start.Number, start.Hash)
		if err != nil || tag.RowsAffected() == 0 {
			return err
		}
		return ledger.Post(ctx, tx, ledger.Transfer{
			Key: "opening", Kind: ledger.KindStray, Source: ledger.Treasury, Destination: ledger.Unattributed,
			Amount: ledger.FromMillionths(balance),
			Labels: ledger.Labels{Log: ledger.Log{TxHash: start.Hash, Block: start.Number}, Memo: "opening balance; the hash is the block's"},
		})
	})
}
