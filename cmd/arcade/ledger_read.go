package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/shopspring/decimal"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/ledger"
)

func (k *bookkeeper) balancesCommand() *cobra.Command {
	return k.command("balances", "Show the balance sheet", func(cmd *cobra.Command) error {
		books, err := k.books.Summary(cmd.Context())
		if err != nil {
			return err
		}
		return k.print(cmd, books, formatBalances(books))
	})
}

func (k *bookkeeper) reportCommand() *cobra.Command {
	var period ledger.Period
	cmd := k.command("report", "Show revenue, prizes, refunds, liabilities and gas by day and game", func(cmd *cobra.Command) error {
		report, err := k.books.Report(cmd.Context(), period)
		if err != nil {
			return err
		}
		return k.print(cmd, report, formatLedgerReport(report))
	})
	addPeriodFlags(cmd, &period)
	return cmd
}

func (k *bookkeeper) exportCommand() *cobra.Command {
	var period ledger.Period
	var format string
	cmd := k.command("export", "Write the entries as CSV, JSON lines or Beancount", func(cmd *cobra.Command) error {
		if k.asJSON {
			if cmd.Flags().Changed("format") && format != string(ledger.JSONLines) {
				return errors.New("--json means --format jsonl; give only one of them")
			}
			format = string(ledger.JSONLines)
		}
		return k.books.Export(cmd.Context(), cmd.OutOrStdout(), ledger.Format(format), period)
	})
	cmd.Flags().StringVar(&format, "format", string(ledger.CSV), "csv, jsonl or beancount")
	addPeriodFlags(cmd, &period)
	return cmd
}

func addPeriodFlags(cmd *cobra.Command, period *ledger.Period) {
	cmd.Flags().StringVar(&period.From, "from", "", "the first `day`, as YYYY-MM-DD in UTC")
	cmd.Flags().StringVar(&period.To, "to", "", "the last `day`")
}

func formatBalances(s ledger.Summary) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	line := func(name string, amount decimal.Decimal, always bool) {
		if always || !amount.IsZero() {
			fmt.Fprintf(table, "%s\t%14s USDC\n", name, amount.StringFixed(ledger.Decimals))
		}
	}
	line("Treasury", s.Treasury, true)
	line("Displaced by a reorganisation", s.Displaced, false)
	line("Unexplained outflows", s.Unexplained, false)
	line("Players' money", s.Liabilities, true)
	line("  waiting seats", s.Held, false)
	line("  pots", s.Pots, false)
	line("  owed", s.Owed, false)
	line("  being paid out", s.Sending, false)
	line("  prepaid credit", s.Credit, false)
	line("Unattributed", s.Unattributed, false)
	line("Operator's fees", s.Fees, true)
	line("Operator's losses", s.Losses, false)
	if !s.Withdrawable.Equal(s.Fees) {
		line("Withdrawable", s.Withdrawable, true)
	}
	fmt.Fprintf(table, "Gas spent\t%14s ETH\n", s.GasETH.StringFixed(9))
	_ = table.Flush() // writes to memory
	return out.String()
}

func formatLedgerReport(r ledger.Report) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "Day (UTC)\tGame\tEntries\tRevenue\tPrizes\tRefunds\tLosses\tLiabilities +/-\tLiabilities\tGas (ETH)\t")
	line := func(day, game string, f ledger.Figures, liabilities string) {
		fmt.Fprintf(table, "%s\t%s\t", day, printable(game))
		for _, amount := range []decimal.Decimal{f.Entries, f.Revenue, f.Prizes, f.Refunds, f.Losses, f.LiabilityChange} {
			fmt.Fprintf(table, "%s\t", amount.StringFixed(ledger.Decimals))
		}
		fmt.Fprintf(table, "%s\t%s\t\n", liabilities, f.GasETH.StringFixed(9))
	}
	for _, day := range r.Days {
		for _, g := range day.Games {
			line(day.Day, cmp.Or(g.Game, "(no game)"), g.Figures, "")
		}
		line(day.Day, "(all)", day.Total, day.Liabilities.StringFixed(ledger.Decimals))
	}
	line("Total", "", r.Total, "")
	_ = table.Flush() // writes to memory
	return out.String()
}
