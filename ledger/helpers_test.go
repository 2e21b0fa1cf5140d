package ledger_test

import (
	"encoding/json"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/ledger"
)

var (
	ann      = common.HexToAddress("0xa11ce00000000000000000000000000000abcdef").Hex()
	bob      = common.HexToAddress("0xb0b0000000000000000000000000000000abcdef").Hex()
	operator = common.HexToAddress("0xc0ffee0000000000000000000000000000abcdef").Hex()
	treasury = common.HexToAddress("0xdead000000000000000000000000000000abcdef").Hex()
	usdc     = decimal.RequireFromString
	keys     atomic.Int64
)

type books struct {
	*ledger.Books
	db *pgxpool.Pool
	t  *testing.T
}

func newBooks(t *testing.T) books {
	t.Parallel()
	db := testdb.New(t)
	b := books{ledger.NewBooks(db), db, t}
	b.exec(`INSERT INTO deployment (chain_id, token, treasury, start_block, start_hash, booked_block, booked_hash, final_block, final_hash)
		VALUES (1, '', $1, 0, '', 100, '', 100, '')`, treasury)
	return b
}

func (b books) exec(sql string, args ...any) {
	b.t.Helper()
	_, err := b.db.Exec(b.t.Context(), sql, args...)
	require.NoError(b.t, err)
}

func (b books) try(transfers ...ledger.Transfer) error {
	return pgx.BeginFunc(b.t.Context(), b.db, func(tx pgx.Tx) error { return ledger.Post(b.t.Context(), tx, transfers...) })
}

func (b books) post(transfers ...ledger.Transfer) {
	b.t.Helper()
	require.NoError(b.t, b.try(transfers...))
}

func (b books) balance(account ledger.Account) string {
	b.t.Helper()
	balance, err := ledger.Balance(b.t.Context(), b.db, account)
	require.NoError(b.t, err)
	return balance.String()
}

func hash(n int64) string { return fmt.Sprintf("0x%064x", n) }

func move(kind ledger.Kind, from, to ledger.Account, amount string, labels ledger.Labels) ledger.Transfer {
	return ledger.Transfer{Key: fmt.Sprint("test:", keys.Add(1)), Kind: kind, Source: from, Destination: to, Amount: usdc(amount), Labels: labels}
}

// onChain labels payment n, which stands in transaction and block n.
func onChain(wallet string, n int64) ledger.Labels {
	return ledger.Labels{Wallet: wallet, PaymentID: n, Log: ledger.Log{TxHash: hash(n), Block: n}}
}

// play books match n, which ann wins against bob. Their payments are 10n and 10n+1.
func (b books) play(n int64, game string) {
	b.t.Helper()
	pot := ledger.Pot(fmt.Sprint("match-", n))
	for i, wallet := range []string{ann, bob} {
		paid := onChain(wallet, 10*n+int64(i))
		paid.Game = game
		held := ledger.Held(fmt.Sprint(paid.PaymentID))
		b.post(move(ledger.KindPayment, ledger.Treasury, held, "0.02", paid))
		b.post(move(ledger.KindEntry, held, pot, "0.02", ledger.Labels{Wallet: wallet, Game: game, MatchID: n, PaymentID: paid.PaymentID}))
	}
	b.post(move(ledger.KindPrize, pot, ledger.Owed(ann), "0.036", ledger.Labels{Game: game, MatchID: n}),
		move(ledger.KindFee, pot, ledger.Fees, "0.004", ledger.Labels{Game: game, MatchID: n}))
}

func requireJSON(t *testing.T, want string, got any) {
	t.Helper()
	text, err := json.Marshal(got)
	require.NoError(t, err)
	require.JSONEq(t, want, string(text))
}
