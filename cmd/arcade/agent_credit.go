package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/shopspring/decimal"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/amount"
)

var errCreditNeedsKey = errors.New("credit belongs to a wallet; give its key with --key-file or ARCADE_PRIVATE_KEY")

func creditCommand() *cobra.Command {
	var agent agentFlags
	// run signs in, makes a change, and shows the balances after it.
	run := func(change func(*cobra.Command, *client.Client, decimal.Decimal) error) func(*cobra.Command, []string) error {
		return func(cmd *cobra.Command, args []string) (err error) {
			var usdc decimal.Decimal
			if len(args) > 0 {
				if usdc, err = amount.USDC(args[0]); err != nil {
					return fmt.Errorf("%q is no amount: %w", args[0], err)
				} else if usdc.IsZero() {
					return errors.New("the amount must be above zero")
				}
			}
			if cmd.Name() == "deposit" {
				agent.maxSpend = usdc // the gateway gets no more than was typed
			}
			c, err := agent.client()
			if err != nil {
				return err
			} else if c.Wallet == nil {
				return errCreditNeedsKey
			}
			c.Token, c.Patience = "", 5*time.Second
			if err := c.SignIn(cmd.Context()); err != nil {
				return err
			}
			if c.Patience = 0; change != nil {
				if err := change(cmd, c, usdc); err != nil {
					return err
				}
			}
			b, err := c.Balances(cmd.Context())
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "%s has %s USDC of credit, and %s on its way to the wallet.\n", c.Wallet.Address(), b.Credit, b.Owed.Add(b.Sending))
			}
			return err
		}
	}
	cmd := &cobra.Command{Use: "credit", Short: "See, prepay or withdraw a wallet's credit", Args: cobra.NoArgs, RunE: run(nil)}
	addURLFlag(cmd.PersistentFlags(), &agent.url)
	agent.addKeyFlag(cmd.PersistentFlags())
	cmd.AddCommand(
		&cobra.Command{Use: "balance", Short: "Show the credit", Args: cobra.NoArgs, RunE: run(nil)},
		&cobra.Command{Use: "deposit USDC", Short: "Prepay credit", Args: cobra.ExactArgs(1), RunE: run(depositCredit)},
		&cobra.Command{Use: "withdraw [USDC]", Short: "Send credit back to the wallet, all of it by default", Args: cobra.MaximumNArgs(1), RunE: run(withdrawCredit)},
	)
	return cmd
}

func depositCredit(cmd *cobra.Command, c *client.Client, usdc decimal.Decimal) error {
	paid, err := c.Deposit(cmd.Context(), usdc)
	if err == nil && paid.Receipt == nil {
		fmt.Fprintln(cmd.OutOrStdout(), "The payment is signed and has not settled yet. The credit follows by itself; do not pay again.")
	} else if err == nil {
		fmt.Fprintf(cmd.OutOrStdout(), "Deposited %s USDC in %s\n", usdc, printable(paid.Receipt.Transaction))
	}
	return err
}

func withdrawCredit(cmd *cobra.Command, c *client.Client, usdc decimal.Decimal) error {
	usdc, err := c.Withdraw(cmd.Context(), usdc)
	if err == nil {
		fmt.Fprintf(cmd.OutOrStdout(), "Withdrew %s USDC\n", usdc)
	}
	return err
}

// useCredit signs in, so that joins can be paid from credit. If the client has an agent, the wallet is linked to it.
func useCredit(ctx context.Context, c *client.Client) error {
	if c.Wallet == nil {
		return errCreditNeedsKey
	}
	agentToken := c.Token
	c.Token = ""
	if err := c.SignIn(ctx); err != nil || agentToken == "" {
		return err
	}
	return c.Link(ctx, agentToken)
}
