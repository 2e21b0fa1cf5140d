package ledger_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/ledger"
)

var note = ledger.Note{Author: "operator", Memo: "a test"}

func code(_ []ledger.Entry, err error) string {
	if err != nil && fault.Code(err) == "" {
		return err.Error()
	}
	return fault.Code(err)
}

func TestWithdrawTakesOnlyWhatIsEarned(t *testing.T) {
	b := newBooks(t)
	for n := range int64(3) {
		b.play(n+1, "go")
	}
	b.post(move(ledger.KindLoss, ledger.Losses, ledger.Owed(bob), "0.003", ledger.Labels{}),
		move(ledger.KindReversal, ledger.Displaced("10"), ledger.Treasury, "0.002", onChain(ann, 10)))
	withdraw := func(wallet string, amount *decimal.Decimal) string {
		return code(b.Withdraw(t.Context(), ledger.Withdrawal{Wallet: wallet, Amount: amount, Note: note}))
	}
	require.Equal(t, "not_earned", withdraw(operator, new(usdc("0.007001"))))
	require.Equal(t, "invalid_amount", withdraw(operator, new(usdc("-1"))))
	for _, wallet := range []string{treasury, "0x" + strings.Repeat("0", 40), "alice.eth"} {
		require.Equal(t, "invalid_wallet", withdraw(wallet, nil))
	}
	require.NoError(t, ledger.PausePayouts(t.Context(), b.db, "audit"))
	require.Equal(t, "payouts_paused", withdraw(operator, nil))
	require.NoError(t, ledger.PausePayouts(t.Context(), b.db, ""))

	// The fees would cover two of these, but less the losses only one.
	var wg sync.WaitGroup
	for range 6 {
		wg.Go(func() { assert.Contains(t, []string{"", "not_earned"}, withdraw(operator, new(usdc("0.005")))) })
	}
	wg.Wait()
	require.Equal(t, "0.005", b.balance(ledger.Owed(operator)))
	require.Empty(t, withdraw(strings.ToLower(operator), nil))
	require.Equal(t, "0.007", b.balance(ledger.Owed(operator)))
	require.Equal(t, "not_earned", withdraw(operator, nil))
}

func TestCorrectionsCannotSpendPlayersMoney(t *testing.T) {
	b := newBooks(t)
	b.play(1, "go")
	b.post(move(ledger.KindStray, ledger.Treasury, ledger.Unattributed, "1", onChain(bob, 100)),
		move(ledger.KindStray, ledger.Treasury, ledger.Unattributed, "5", onChain(bob, 101))) // not final
	correct := func(from, to ledger.Account, amount string) string {
		return code(b.Correct(t.Context(), from, to, usdc(amount), note))
	}
	require.Equal(t, "not_earned", correct(ledger.Losses, ledger.Owed(operator), "0.005"))
	require.Equal(t, "not_enough_money", correct(ledger.Owed(ann), ledger.Fees, "0.037"))
	require.Equal(t, "not_enough_money", correct(ledger.Unattributed, ledger.Fees, "1.000001"))
	for _, a := range []ledger.Account{ledger.Treasury, ledger.Suspense, ledger.Pot("match-1"), ledger.Sending(ann), ledger.Fees} {
		require.Equal(t, "invalid_account", correct(a, ledger.Fees, "0.001"))
	}
	require.Equal(t, "invalid_note", code(b.Correct(t.Context(), ledger.Fees, ledger.Owed(bob), usdc("0.001"), ledger.Note{Author: "me", Memo: " "})))

	booked, err := b.Correct(t.Context(), ledger.Unattributed, ledger.Owed(bob), usdc("1"), note)
	require.NoError(t, err)
	require.Equal(t, []string{"correction", bob, "operator", "a test"}, []string{string(booked[0].Kind), booked[0].Wallet, booked[0].Author, booked[0].Memo})
	require.Equal(t, "1", b.balance(ledger.Owed(bob)))
}

func TestResolveRestoredLeavesOpenWhatItCannotJudge(t *testing.T) {
	b := newBooks(t)
	b.play(1, "go")
	b.post(move(ledger.KindPayment, ledger.Treasury, ledger.Credit(bob), "1", onChain(bob, 20)),
		move(ledger.KindStray, ledger.Treasury, ledger.Unattributed, "0.04", onChain(bob, 21)),
		move(ledger.KindStray, ledger.Suspense, ledger.Treasury, "1", onChain(bob, 22)),
		move(ledger.KindStray, ledger.Suspense, ledger.Treasury, "0.03", onChain(ann, 23)),
		move(ledger.KindStray, ledger.Suspense, ledger.Treasury, "0.042", onChain(ann, 24)))
	for range 2 {
		require.Empty(t, code(b.ResolveRestored(t.Context(), time.Now(), note)))
		require.Equal(t, []string{"0", "0.004", "1", "-1"},
			[]string{b.balance(ledger.Owed(ann)), b.balance(ledger.Unattributed), b.balance(ledger.Credit(bob)), b.balance(ledger.Suspense)})
	}
}

func TestTypedAmountsAndAccounts(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"1": "1", " 12.50 usdc": "12.5", ".5": "0.5", "0.0000010": "0.000001"} {
		amount, err := ledger.ParseAmount(text)
		require.NoError(t, err)
		require.Equal(t, want, amount.String())
	}
	for _, text := range []string{"", "0", "-1", "1,000", "1,5", "1e3", "0.0000001", "NaN"} {
		_, err := ledger.ParseAmount(text)
		require.Equal(t, "invalid_amount", fault.Code(err), text)
	}
	for text, want := range map[string]ledger.Account{
		" Fees": ledger.Fees, "owed:" + strings.ToLower(ann): ledger.Owed(ann), "held:7": ledger.Held("7"),
		"fee": "", "owed": "", "fees:x": "", "treasury": "", "gas": "", "credit:me": "",
	} {
		account, err := ledger.ParseAccount(text)
		if want == "" {
			require.Error(t, err, text)
		} else {
			require.Equal(t, want, account)
		}
	}
}
