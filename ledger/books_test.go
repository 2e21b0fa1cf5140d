package ledger_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/ledger"
)

func TestSearchAndStatement(t *testing.T) {
	b := newBooks(t)
	b.play(1, "go")
	b.play(2, "poker")
	ids := func(q ledger.Query) (ids []int64) {
		for q.Limit = 2; ; {
			found, err := b.Search(t.Context(), q)
			require.NoError(t, err)
			require.NotEmpty(t, found.Entries)
			for _, e := range found.Entries {
				ids = append(ids, e.ID)
			}
			if q.Before = found.Next; found.Next == 0 {
				return ids
			}
		}
	}
	require.Len(t, ids(ledger.Query{}), 12)
	require.Equal(t, []int64{11, 8, 7, 5, 2, 1}, ids(ledger.Query{Wallet: " " + strings.ToLower(ann)}))
	require.Equal(t, []int64{6, 5, 4, 2}, ids(ledger.Query{MatchID: 1}))
	require.Equal(t, []int64{4}, ids(ledger.Query{MatchID: 1, Wallet: bob}))
	require.Equal(t, []int64{3}, ids(ledger.Query{Transaction: strings.ToUpper(hash(11))}))
	for code, q := range map[string]ledger.Query{
		"invalid_wallet": {Wallet: ann[:41] + "0"}, "invalid_transaction": {Transaction: "0x12\x00"}, "invalid_page": {Page: ledger.Page{Limit: 1001}},
	} {
		_, err := b.Search(t.Context(), q)
		require.Equal(t, code, fault.Code(err))
	}

	b.post(move(ledger.KindPayout, ledger.Owed(ann), ledger.Sending(ann), "0.05", ledger.Labels{Memo: "private"}))
	s, err := b.Statement(t.Context(), ann, ledger.Page{Limit: 4})
	require.NoError(t, err)
	require.Equal(t, "0 0.022 0.05 7", fmt.Sprint(s.Credit, s.Owed, s.Sending, s.Next))
	require.Equal(t, []string{"wallet", "held", hash(20)}, []string{s.Movements[3].From, s.Movements[3].To, s.Movements[3].Transaction})
	require.NotContains(t, fmt.Sprint(s), "private")

	last, err := b.LastReconciliation(t.Context())
	require.NoError(t, err)
	require.Nil(t, last)
}

func TestTrailFollowsAPrizeToItsPayout(t *testing.T) {
	b := newBooks(t)
	trail := func(match int64) ledger.Trail {
		trail, err := b.Trail(t.Context(), match)
		require.NoError(t, err)
		return trail
	}
	requireJSON(t, `{"match_id":1,"entries":[],"prizes":[],"refunds":[],"fee":"0"}`, trail(1))
	for n := range int64(3) {
		b.play(n+1, "go")
	}
	require.Equal(t, ledger.AwardOwed, trail(1).Prizes[0].Status)

	// The payout comes after the third prize, but leaves it out.
	b.post(move(ledger.KindPayout, ledger.Owed(ann), ledger.Sending(ann), "0.072", ledger.Labels{PaymentID: 50}))
	require.Equal(t, ledger.AwardSending, trail(2).Prizes[0].Status)
	b.post(move(ledger.KindSent, ledger.Sending(ann), ledger.Treasury, "0.072", onChain(ann, 50)))
	requireJSON(t, fmt.Sprintf(`{"match_id":2,"fee":"0.004","refunds":[],
		"entries":[{"wallet":%[1]q,"amount":"0.02","from_credit":false,"transaction":%[3]q},{"wallet":%[2]q,"amount":"0.02","from_credit":false,"transaction":%[4]q}],
		"prizes":[{"wallet":%[1]q,"amount":"0.036","status":"paid","payout":{"id":50,"amount":"0.072","transaction":%[5]q}}]}`,
		ann, bob, hash(20), hash(21), hash(50)), trail(2))
	require.Equal(t, ledger.AwardOwed, trail(3).Prizes[0].Status)

	b.post(move(ledger.KindReversal, ledger.Treasury, ledger.Sending(ann), "0.072", onChain(ann, 50)))
	require.Equal(t, ledger.AwardSending, trail(1).Prizes[0].Status)
	b.post(move(ledger.KindCorrection, ledger.Owed(ann), ledger.Fees, "0.036", ledger.Labels{Author: "Ann", Memo: "mistake"}))
	require.Equal(t, ledger.AwardOffset, trail(3).Prizes[0].Status)

	void := ledger.Labels{Wallet: bob, MatchID: 4}
	b.post(move(ledger.KindPayment, ledger.Treasury, ledger.Credit(bob), "1", onChain(bob, 60)),
		move(ledger.KindEntry, ledger.Credit(bob), ledger.Held("seat-1"), "0.02", void),
		move(ledger.KindEntry, ledger.Held("seat-1"), ledger.Pot("match-4"), "0.02", void),
		move(ledger.KindRefund, ledger.Pot("match-4"), ledger.Credit(bob), "0.02", void))
	requireJSON(t, fmt.Sprintf(`{"match_id":4,"fee":"0","prizes":[],"entries":[{"wallet":%[1]q,"amount":"0.02","from_credit":true}],
		"refunds":[{"wallet":%[1]q,"amount":"0.02","status":"credit"}]}`, bob), trail(4))
}

func TestReportByDayAndGame(t *testing.T) {
	b := newBooks(t)
	on := func(at string) { b.exec(`ALTER TABLE ledger_transfers ALTER created_at SET DEFAULT '` + at + `'`) }
	on("2026-03-01 23:59:59.9Z")
	b.play(1, "poker")
	b.play(2, "go")
	b.post(move(ledger.KindGas, ledger.Relayer, ledger.Gas, "0.000000000000000007", ledger.Labels{Game: "go"}))
	on("2026-03-02 00:00:00Z")
	b.post(move(ledger.KindPayment, ledger.Treasury, ledger.Credit(bob), "1", onChain(bob, 60)),
		move(ledger.KindEntry, ledger.Credit(bob), ledger.Held("seat-1"), "0.1", ledger.Labels{Game: "tournament"}),
		move(ledger.KindEntry, ledger.Held("seat-1"), ledger.Pot("event-1"), "0.1", ledger.Labels{Game: "tournament"}),
		move(ledger.KindRefund, ledger.Pot("event-1"), ledger.Credit(bob), "0.1", ledger.Labels{Game: "tournament"}),
		move(ledger.KindWithdrawal, ledger.Fees, ledger.Owed(operator), "0.008", ledger.Labels{}))
	lines := func(p ledger.Period) (lines []string) {
		report, err := b.Report(t.Context(), p)
		require.NoError(t, err)
		for _, day := range report.Days {
			lines = append(lines, fmt.Sprint(day.Day, " ", day.Liabilities, day.Games))
		}
		return append(lines, fmt.Sprint(report.Total))
	}
	first := "2026-03-01 0.072 [{go {0.04 0.004 0.036 0 0 0.036 0.000000000000000007}} {poker {0.04 0.004 0.036 0 0 0.036 0}}]"
	second := "2026-03-02 1.08 [{tournament {0.1 0 0 0.1 0 0 0}} { {0 0 0 0 0 1.008 0}}]"
	require.Equal(t, []string{first, second, "{0.18 0.008 0.072 0.1 0 1.08 0.000000000000000007}"}, lines(ledger.Period{}))
	require.Equal(t, []string{first, "{0.08 0.008 0.072 0 0 0.072 0.000000000000000007}"}, lines(ledger.Period{To: "2026-03-01"}))
	require.Equal(t, []string{second, "{0.1 0 0 0.1 0 1.008 0}"}, lines(ledger.Period{From: "2026-03-02"}))
	for _, p := range []ledger.Period{{From: "1/3/2026"}, {From: "2026-03-02", To: "2026-03-01"}} {
		_, err := b.Report(t.Context(), p)
		require.Equal(t, "invalid_period", fault.Code(err))
	}
}

func TestExport(t *testing.T) {
	b := newBooks(t)
	b.play(1, "go")
	memos := []string{"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1", "007", "plain, \"quoted\"\nand long"}
	for _, memo := range memos {
		b.post(move(ledger.KindCorrection, ledger.Losses, ledger.Fees, "1", ledger.Labels{Author: "=me", Memo: memo}))
	}
	export := func(format ledger.Format, p ledger.Period) string {
		var out strings.Builder
		require.NoError(t, b.Export(t.Context(), &out, format, p))
		return out.String()
	}

	rows, err := csv.NewReader(strings.NewReader(export("", ledger.Period{}))).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 7+len(memos))
	require.Equal(t, []string{"payment", "treasury", "held:10", "0.02", "USDC", ann, "go", "", "10", hash(10), "10", "0", "", ""}, rows[1][2:16])
	lines := strings.Split(export(ledger.JSONLines, ledger.Period{}), "\n")
	for i, memo := range memos {
		var e ledger.Entry
		require.NoError(t, json.Unmarshal([]byte(lines[6+i]), &e))
		require.Equal(t, memo, e.Memo)
		if i < len(memos)-1 {
			memo = "'" + memo
		}
		require.Equal(t, []string{"'=me", memo}, rows[7+i][14:16])
	}
	require.Empty(t, export(ledger.JSONLines, ledger.Period{To: "2020-01-01"}))

	gone, closed := io.Pipe()
	require.NoError(t, gone.Close())
	for _, format := range []ledger.Format{ledger.CSV, ledger.JSONLines, ledger.Beancount} {
		require.ErrorIs(t, b.Export(t.Context(), closed, format, ledger.Period{}), io.ErrClosedPipe)
	}
	require.Equal(t, "invalid_format", fault.Code(b.Export(t.Context(), closed, "xlsx", ledger.Period{})))
}
