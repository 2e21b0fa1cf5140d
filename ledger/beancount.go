package ledger

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// beanAccounts has one account per class, since there is one of ours for every payment. Postings name ours.
var beanAccounts = map[string]string{
	"treasury": "Assets:Treasury", "displaced": "Assets:Displaced", "suspense": "Assets:Suspense",
	"held": "Liabilities:Players:Held", "pot": "Liabilities:Players:Pots", "owed": "Liabilities:Players:Owed",
	"sending": "Liabilities:Players:Sending", "credit": "Liabilities:Players:Credit", "unattributed": "Liabilities:Unattributed",
	"fees": "Income:Fees", "losses": "Expenses:Losses", "gas": "Expenses:Gas", "relayer": "Equity:Relayer",
}

// beanWithdrawn takes withdrawals of fees, which are no negative income.
const beanWithdrawn = "Equity:Withdrawn"

var beanText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// writeBeancount ends whole books with assertions of the stored balances, so that bean-check adds them up
// again. A failed write stays in out, and shows at each entry's last.
func writeBeancount(ctx context.Context, tx pgx.Tx, out *bufio.Writer, each stream, whole bool) error {
	balances, err := classBalances(ctx, tx)
	if err != nil {
		return err
	}
	classes := slices.Sorted(maps.Keys(beanAccounts))
	fmt.Fprintf(out, "option \"title\" \"Arcade\"\noption \"operating_currency\" \"USDC\"\n\n1970-01-01 open %s\n", beanWithdrawn)
	for _, class := range classes {
		fmt.Fprintf(out, "1970-01-01 open %s\n", beanAccounts[class])
	}
	var last time.Time
	err = each(func(e Entry) error {
		if e.At.After(last) {
			last = e.At
		}
		return writeBean(out, e)
	})
	if err != nil || !whole || last.IsZero() {
		return err
	}
	fmt.Fprintln(out)
	for _, class := range classes {
		if account := Account(class); account != Fees && account != Gas && account != Relayer {
			fmt.Fprintf(out, "%s balance %s %s ~ 0 USDC\n", last.AddDate(0, 0, 1).Format(time.DateOnly), beanAccounts[class], balances[class].Neg().StringFixed(Decimals))
		}
	}
	return nil
}

func writeBean(out *bufio.Writer, e Entry) error {
	fmt.Fprintf(out, "\n%s * \"%s\"\n  id: %d\n", e.At.Format(time.DateOnly), e.Kind, e.ID)
	for _, meta := range [][2]string{
		{"wallet", e.Wallet}, {"game", e.Game}, {"match", idText(e.MatchID)}, {"transaction", e.Transaction}, {"author", e.Author}, {"memo", e.Memo},
	} {
		if meta[1] != "" {
			fmt.Fprintf(out, "  %s: \"%s\"\n", meta[0], beanText.Replace(meta[1]))
		}
	}
	// In the books money flows out of the treasury into what is owed, so a source is debited. Gas alone flows
	// into its expense.
	debit, credit, amount := e.Source, e.Destination, e.Amount.StringFixed(Decimals)
	if e.Asset == "ETH" {
		debit, credit, amount = credit, debit, e.Amount.StringFixed(etherDecimals)
	}
	post := func(a Account, sign string) error {
		name := cmp.Or(beanAccounts[a.Class()], string(a))
		if a == Fees && e.Kind == KindWithdrawal {
			name = beanWithdrawn
		}
		_, err := fmt.Fprintf(out, "  %s  %s%s %s\n", name, sign, amount, e.Asset)
		if a.Owner() != "" {
			_, err = fmt.Fprintf(out, "    account: \"%s\"\n", beanText.Replace(string(a)))
		}
		return err
	}
	return cmp.Or(post(debit, ""), post(credit, "-"))
}
