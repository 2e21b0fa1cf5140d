package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/shopspring/decimal"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/chain"
)

func (k *bookkeeper) withdrawCommand() *cobra.Command {
	var all bool
	w := ledger.Withdrawal{Hurry: payments.PayOutNow}
	cmd := k.command("withdraw", "Pay earned fees, net of losses, to a wallet", func(cmd *cobra.Command) (err error) {
		if w.Amount, err = amountFlag(cmd); err != nil {
			return err
		}
		if w.Amount == nil && !all {
			return errors.New("give --amount or --all")
		}
		booked, err := k.books.Withdraw(cmd.Context(), w)
		if err != nil {
			return err
		}
		return k.printEntries(cmd, booked, "The gateway pays it out as soon as the payments behind it are safe.\n")
	})
	cmd.Example = "  arcade ledger withdraw --to 0x... --amount 12.50 --author NAME\n  arcade ledger withdraw --to 0x... --all --author NAME"
	flags := cmd.Flags()
	flags.StringVar(&w.Wallet, "to", "", "the `wallet` to pay")
	flags.String("amount", "", "the amount in `USDC`")
	flags.BoolVar(&all, "all", false, "all that can be withdrawn")
	addNoteFlags(cmd, &w.Note, "withdrawal of fees")
	cobra.CheckErr(cmd.MarkFlagRequired("to"))
	cmd.MarkFlagsMutuallyExclusive("amount", "all")
	return cmd
}

func (k *bookkeeper) correctCommand() *cobra.Command {
	var r ledger.Resolution
	var restored bool
	cmd := k.command("correct", "Correct the books by a new, attributed entry", func(cmd *cobra.Command) error {
		var from, to ledger.Account
		var errs [4]error
		r.Amount, errs[0] = amountFlag(cmd)
		r.Account, errs[1] = accountFlag(cmd, "account")
		from, errs[2] = accountFlag(cmd, "from")
		to, errs[3] = accountFlag(cmd, "to")
		err := errors.Join(errs[:]...)
		var booked []ledger.Entry
		next := "Run arcade ledger reconcile to see what is left.\n"
		switch {
		case err != nil:
		case restored:
			booked, err = k.resolveRestored(cmd.Context(), r.Note)
		case from == "":
			booked, err = k.books.Resolve(cmd.Context(), r)
		case r.Amount == nil:
			err = errors.New("--from and --to need an --amount")
		default:
			booked, err = k.books.Correct(cmd.Context(), from, to, *r.Amount, r.Note)
			next = ""
		}
		if err != nil {
			return err
		}
		return k.printEntries(cmd, booked, next)
	})
	cmd.Example = `  arcade ledger correct --difference 3fa9c1d2e07b --account losses --author NAME --memo "key stolen"
  arcade ledger correct --from unattributed --to owed:0x... --amount 5 --author NAME --memo "sent by mistake"
  arcade ledger correct --restored --author NAME --memo "backup of 3 May"`
	flags := cmd.Flags()
	flags.StringVar(&r.Difference, "difference", "", "the `id` of a difference that reconcile has found")
	flags.String("account", "", "the `account` that gives or takes the money for the difference")
	flags.String("from", "", "the `account` that gives")
	flags.String("to", "", "the `account` that receives")
	flags.String("amount", "", "the amount in `USDC`; for a difference, by default all of it")
	flags.BoolVar(&restored, "restored", false, "explain unknown outflows as payouts made since a restored backup")
	addNoteFlags(cmd, &r.Note, "")
	cmd.MarkFlagsOneRequired("difference", "from", "restored")
	cmd.MarkFlagsMutuallyExclusive("difference", "from", "restored")
	cmd.MarkFlagsMutuallyExclusive("account", "from", "restored")
	cmd.MarkFlagsMutuallyExclusive("amount", "restored")
	cmd.MarkFlagsRequiredTogether("from", "to")
	return cmd
}

func addNoteFlags(cmd *cobra.Command, note *ledger.Note, memo string) {
	cmd.Flags().StringVar(&note.Author, "author", "", "`who` makes the entry (required)")
	cmd.Flags().StringVar(&note.Memo, "memo", memo, "`why` it is made")
}

// amountFlag returns nil if there is no --amount. An empty one, as from an unset variable, is an error.
func amountFlag(cmd *cobra.Command) (*decimal.Decimal, error) {
	if flag := cmd.Flag("amount"); flag.Changed {
		amount, err := ledger.ParseAmount(flag.Value.String())
		return &amount, err
	}
	return nil, nil
}

func accountFlag(cmd *cobra.Command, name string) (ledger.Account, error) {
	if flag := cmd.Flag(name); flag.Changed {
		return ledger.ParseAccount(flag.Value.String())
	}
	return "", nil
}

func (k *bookkeeper) printEntries(cmd *cobra.Command, entries []ledger.Entry, next string) error {
	var out strings.Builder
	for _, e := range entries {
		fmt.Fprintf(&out, "Entry %d moves %s USDC from %s to %s.\n", e.ID, e.Amount, e.Source, e.Destination)
	}
	if len(entries) == 0 {
		out.WriteString("No money was moved.\n")
	}
	return k.print(cmd, map[string]any{"entries": entries}, out.String()+next)
}

// resolveRestored asks the chain when the first unknown payout was made, since the books know only when they saw it.
func (k *bookkeeper) resolveRestored(ctx context.Context, note ledger.Note) ([]ledger.Entry, error) {
	open, err := ledger.InSuspense(ctx, k.db)
	if err != nil || len(open) == 0 {
		return []ledger.Entry{}, err
	}
	node, err := chain.Dial(k.at.RPCURLs...)
	if err != nil {
		return nil, err
	}
	block, err := node.Block(ctx, open[0].Block)
	if err != nil {
		return nil, err
	}
	return k.books.ResolveRestored(ctx, time.Unix(block.Time, 0), note)
}
