package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/shopspring/decimal"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/ledger/reconcile"
	"github.com/agentarcade/arcade/payments/chain"
)

func ledgerCommand() *cobra.Command {
	var where target
	var asJSON, full bool
	cmd := &cobra.Command{Use: "ledger", Short: "Read the books, and hold them against the chain"}
	where.addFlags(cmd.PersistentFlags())
	cmd.PersistentFlags().BoolVar(&asJSON, "json", false, "print JSON")

	balances := &cobra.Command{
		Use: "balances", Short: "Show the balance sheet", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			at, err := where.resolve()
			if err != nil {
				return err
			}
			db, err := database.Open(cmd.Context(), at.DatabaseURL)
			if err != nil {
				return err
			}
			defer db.Close()
			books, err := ledger.Summarize(cmd.Context(), db)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), books)
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), formatBalances(books))
			return err
		},
	}
	check := &cobra.Command{
		Use: "reconcile", Short: "Match the books with the chain", Args: cobra.NoArgs,
		Long: "Match the books with the chain. Exits 0 when they agree, 1 when they differ, and 2 when it could not tell.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			at, err := where.resolve()
			if err != nil {
				return err
			}
			db, err := database.Open(cmd.Context(), at.DatabaseURL)
			if err != nil {
				return err
			}
			defer db.Close()
			client, err := chain.Dial(at.RPCURLs...)
			if err != nil {
				return err
			}
			shown := time.Now()
			report, err := reconcile.Run(cmd.Context(), db, client, reconcile.Options{Full: full, Progress: func(done, total int64) {
				if time.Since(shown) > 2*time.Second {
					fmt.Fprintf(os.Stderr, "read %d of %d blocks\n", done, total)
					shown = time.Now()
				}
			}})
			if err != nil {
				return err
			}
			if asJSON {
				err = printJSON(cmd.OutOrStdout(), report)
			} else {
				_, err = fmt.Fprint(cmd.OutOrStdout(), formatReconciliation(report))
			}
			if err == nil && !report.Agreed {
				err = errDiffers
			}
			return err
		},
	}
	check.Flags().BoolVar(&full, "full", false, "start at the first block, not at the last checkpoint")
	cmd.AddCommand(balances, check)
	return cmd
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
	fmt.Fprintf(table, "Gas spent\t%14s ETH\n", s.GasETH.StringFixed(9))
	_ = table.Flush() // writes to memory
	return out.String()
}

func formatReconciliation(r reconcile.Report) string {
	var out strings.Builder
	fmt.Fprintf(&out, "At block %d the treasury holds %s USDC on chain and %s in the books; %d movements since block %d match.\n",
		r.Block, r.OnChain, r.Books.Treasury, r.Movements, r.FirstBlock)
	for _, s := range r.Unattributed {
		fmt.Fprintf(&out, "unattributed: %s USDC from %s in %s\n", s.Amount, s.Wallet, s.Transaction)
	}
	for _, d := range r.Differences {
		fmt.Fprintln(&out, strings.TrimSpace(fmt.Sprintf("%s: %s %s", d.Code, d.Detail, d.Transaction)))
	}
	if r.Agreed {
		return out.String() + "The books agree with the chain.\n"
	}
	return out.String() + fmt.Sprintf("The books differ from the chain in %d ways. Payouts are paused.\n", r.DifferenceCount)
}
