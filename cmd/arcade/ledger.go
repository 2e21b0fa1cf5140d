package main

import (
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/ledger"
)

// A bookkeeper is what the ledger's commands share.
type bookkeeper struct {
	where  target
	asJSON bool

	// These are set while a command runs.
	at    deployment
	db    *pgxpool.Pool
	books *ledger.Books
}

func ledgerCommand() *cobra.Command {
	k := &bookkeeper{}
	// A mistyped subcommand must fail, or a job that watches reconcile's exit code would always see 0.
	cmd := &cobra.Command{
		Use: "ledger", Short: "Read the books, hold them against the chain, and correct them", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	k.where.addFlags(cmd.PersistentFlags())
	cmd.PersistentFlags().BoolVar(&k.asJSON, "json", false, "print JSON")
	cmd.AddCommand(k.balancesCommand(), k.reportCommand(), k.exportCommand(), k.reconcileCommand(), k.withdrawCommand(), k.correctCommand())
	return cmd
}

// command returns a subcommand that runs with the books open.
func (k *bookkeeper) command(use, short string, run func(*cobra.Command) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) (err error) {
		if k.at, err = k.where.resolve(); err != nil {
			return err
		}
		if k.db, err = database.Open(cmd.Context(), k.at.DatabaseURL); err != nil {
			return err
		}
		defer k.db.Close()
		k.books = ledger.NewBooks(k.db)
		if _, err := ledger.ReadDeployment(cmd.Context(), k.db); err != nil {
			return err
		}
		return run(cmd)
	}}
}

func (k *bookkeeper) print(cmd *cobra.Command, value any, text string) error {
	if k.asJSON {
		return printJSON(cmd.OutOrStdout(), value)
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}
