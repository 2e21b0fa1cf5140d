package main

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/batch"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/ledger"
)

// ledgerBatch is the limit of the batches in which the gateway posts.
const ledgerBatch = 500

// ledgerTransfers runs in this process, since no route makes a transfer and nothing else.
func ledgerTransfers(t *trial) {
	callers := size(256, 16)
	rate := func(name string, limit int) float64 {
		return apart(t, func(t *trial) float64 { return transferRate(t, name, callers, limit) })
	}
	t.report.rates(fmt.Sprintf("Ledger transfers a second on one hot account, %d callers", callers),
		rate("Transfer, batched", ledgerBatch), rate("Transfer, one transaction each", 1), "one transaction each", 10)
}

// transferRate books payments out of the treasury's account, each into a new account, as settled joins are.
func transferRate(t *trial, name string, callers, limit int) float64 {
	db := t.connect(t.newDatabase())
	t.check(database.Migrate(t.ctx, db))
	post := func(ctx context.Context, transfers []ledger.Transfer) ([]struct{}, error) {
		return make([]struct{}, len(transfers)), pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error { return ledger.Post(ctx, tx, transfers...) })
	}
	batcher := batch.New(limit, post)
	transfers := t.measure(name, func() int {
		return t.repeat(callers, func(caller, round int) bool {
			id := int64(round*callers + caller + 1)
			transfer := ledger.Transfer{
				Key: fmt.Sprint("payment:", id), Kind: ledger.KindPayment, Source: ledger.Treasury, Destination: ledger.Held(fmt.Sprint(id)),
				Amount: decimal.New(entryPrice, -6), Labels: ledger.Labels{
					Wallet: fmt.Sprintf("0x%040x", caller), Game: "go", PaymentID: id,
					Log: ledger.Log{TxHash: fmt.Sprintf("0x%064x", round), Block: int64(round), LogIndex: int32(caller)},
				},
			}
			var err error
			if limit == 1 {
				_, err = post(t.ctx, []ledger.Transfer{transfer})
			} else {
				_, err = batcher.Do(transfer)
			}
			t.check(err)
			return true
		})
	})
	balance, err := ledger.Balance(t.ctx, db, ledger.Treasury)
	t.check(err)
	require.EqualValues(t, -transfers.ops*entryPrice, ledger.Millionths(balance), "the hot account's balance")
	return transfers.rate()
}
