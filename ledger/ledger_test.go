package ledger_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/ledger"
)

func TestTheDatabaseRefusesEditsAndBadEntries(t *testing.T) {
	b := newBooks(t)
	b.play(1, "go")
	insert := func(source, destination, amount string) string {
		return fmt.Sprintf(`INSERT INTO ledger_transfers (key, kind, source, destination, amount) VALUES ('k', 'fee', '%s', '%s', '%s')`, source, destination, amount)
	}
	for sql, want := range map[string]string{
		`UPDATE ledger_transfers SET amount = 1`:      "cannot be edited",
		`DELETE FROM ledger_transfers`:                "cannot be edited",
		`TRUNCATE ledger_transfers`:                   "cannot be edited",
		`UPDATE ledger_accounts SET balance = 1`:      "cannot be edited",
		`INSERT INTO ledger_accounts VALUES ('x', 1)`: "cannot be edited",
		`DELETE FROM ledger_accounts`:                 "cannot be edited",
		`TRUNCATE ledger_accounts`:                    "cannot be edited",
		`DELETE FROM ledger_recounts`:                 "cannot be edited",
		insert("fees", "owed:x", "0.004001"):          "fees would be overdrawn",
		insert("pot:none", "fees", "1"):               "pot:none would be overdrawn",
		insert("losses", "fees", "-1"):                "amount_check",
		insert("losses", "fees", "NaN"):               "amount_check",
		insert("losses", "fees", "0.0000001"):         "whole_units",
		insert("fees", "fees", "1"):                   "two_accounts",
		insert("relayer", "fees", "1"):                "one_asset",
		insert("treasury", "fees", "1"):               "treasury_moves_on_chain",
	} {
		_, err := b.db.Exec(t.Context(), sql)
		require.ErrorContains(t, err, want, sql)
	}
	require.Equal(t, "0.004", b.balance(ledger.Fees))
}

func TestPostIsIdempotentAndAllOrNone(t *testing.T) {
	b := newBooks(t)
	deposit := move(ledger.KindPayment, ledger.Treasury, ledger.Credit(ann), "1", onChain(ann, 1))
	fee := func(amount string) ledger.Transfer {
		return move(ledger.KindFee, ledger.Credit(ann), ledger.Fees, amount, ledger.Labels{})
	}
	b.post(fee("0.25"), deposit, deposit, fee("0"))
	b.post(deposit)

	larger, elsewhere := deposit, deposit
	larger.Amount, elsewhere.Destination = usdc("2"), ledger.Credit(bob)
	require.ErrorIs(t, b.try(fee("0.1"), larger), ledger.ErrKeyReused)
	require.ErrorIs(t, b.try(elsewhere), ledger.ErrKeyReused)
	require.ErrorIs(t, b.try(fee("0.5"), fee("0.250001")), ledger.ErrOverdraft)
	require.Equal(t, "0.75", b.balance(ledger.Credit(ann)))
}

func TestConcurrentTransfersNetToZero(t *testing.T) {
	b := newBooks(t)
	const accounts, workers, rounds = 6, 8, 40
	account := func(i int) ledger.Account { return ledger.Credit(fmt.Sprint(i % accounts)) }
	want := map[ledger.Account]decimal.Decimal{}
	for i := range accounts {
		b.post(move(ledger.KindPayment, ledger.Treasury, account(i), "1", onChain("", int64(i+1))))
		want[account(i)] = usdc("1")
	}
	var mu sync.Mutex
	var wg sync.WaitGroup
	booked, refused := map[string][]ledger.Transfer{}, 0
	for worker := range workers {
		wg.Go(func() {
			// Workers come in pairs that post the very same transfers, as a retry would.
			random := rand.New(rand.NewPCG(4, uint64(worker/2)))
			for round := range rounds {
				batch := make([]ledger.Transfer, 1+random.IntN(3))
				for i := range batch {
					from := random.IntN(accounts)
					batch[i] = ledger.Transfer{
						Key: fmt.Sprint(worker/2, round, i), Kind: ledger.KindEntry, Source: account(from),
						Destination: account(from + 1 + random.IntN(accounts-1)), Amount: ledger.FromMillionths(1 + random.Int64N(700_000)),
					}
				}
				err := b.try(batch...)
				mu.Lock()
				if errors.Is(err, ledger.ErrOverdraft) {
					refused++
				} else if assert.NoError(t, err) {
					booked[batch[0].Key] = batch
				}
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	require.NotZero(t, refused)
	require.NotEmpty(t, booked)
	for _, batch := range booked {
		for _, m := range batch {
			want[m.Source], want[m.Destination] = want[m.Source].Sub(m.Amount), want[m.Destination].Add(m.Amount)
		}
	}
	for a, balance := range want {
		require.False(t, balance.IsNegative())
		require.Equal(t, balance.String(), b.balance(a))
	}
	s, err := b.Summary(t.Context())
	require.NoError(t, err)
	require.Equal(t, "6 6", fmt.Sprint(s.Treasury, s.Liabilities))
}
