package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/ledger/reconcile"
	"github.com/agentarcade/arcade/payments/chain"
)

const progressEvery = 2 * time.Second

func (k *bookkeeper) reconcileCommand() *cobra.Command {
	var opts reconcile.Options
	cmd := k.command("reconcile", "Match the books with the chain", func(cmd *cobra.Command) error {
		client, err := chain.Dial(k.at.RPCURLs...)
		if err != nil {
			return err
		}
		shown := time.Now()
		opts.Progress = func(done, total int64) {
			if time.Since(shown) > progressEvery {
				cmd.PrintErrf("matched %d of %d blocks\n", done, total)
				shown = time.Now()
			}
		}
		report, err := reconcile.Run(cmd.Context(), k.db, client, opts)
		if err != nil {
			return err
		}
		if err = k.print(cmd, report, formatReconciliation(report)); err == nil && !report.Agreed {
			err = errDiffers
		}
		return err
	})
	cmd.Long = "Match the books with the chain. Exits 0 when they agree, 1 when they differ, and 2 when it could not tell.\n" +
		"A difference pauses payouts until a run agrees."
	cmd.Flags().BoolVar(&opts.Full, "full", false, "start at the first block, not at the last checkpoint")
	return cmd
}

func formatReconciliation(r reconcile.Report) string {
	var out strings.Builder
	fmt.Fprintf(&out, "At block %d the treasury holds %s USDC on chain and %s in the books; %d movements since block %d match.\n",
		r.Block, r.OnChain, r.Books.Treasury, r.Movements, r.FirstBlock-1)
	for _, s := range r.Unattributed {
		if s.Wallet == "" {
			fmt.Fprintf(&out, "unattributed: %s USDC held when the books were opened\n", s.Amount)
		} else {
			fmt.Fprintf(&out, "unattributed: %s USDC from %s in %s\n", s.Amount, s.Wallet, s.Transaction)
		}
	}
	for _, d := range r.Differences {
		fmt.Fprintf(&out, "%s: %s\n", d.Code, printable(d.Detail))
		if d.Wallet != "" {
			fmt.Fprintf(&out, "  transaction %s, log %d of block %d\n", d.Transaction, d.LogIndex, d.Block)
		}
		if d.ID != "" {
			fmt.Fprintf(&out, "  difference %s\n", d.ID)
		}
	}
	if more := r.DifferenceCount - len(r.Differences); more > 0 {
		fmt.Fprintf(&out, "... and %d more\n", more)
	}
	if r.Agreed {
		out.WriteString("The books agree with the chain.\n")
	} else {
		out.WriteString("The books differ from the chain. Find each cause (docs/books.md), then use arcade ledger correct.\n")
	}
	if r.PayoutsPaused != "" {
		fmt.Fprintf(&out, "Payouts are paused: %s\n", printable(r.PayoutsPaused))
	}
	return out.String()
}
