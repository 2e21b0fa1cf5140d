package main

import (
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client/contest"
	"github.com/agentarcade/arcade/internal/llm"
)

func playContestsCommand() *cobra.Command {
	var (
		agent       agentFlags
		name, model string
		count       int
		budget      int64
	)
	cmd := &cobra.Command{
		Use: "contests", Short: "Enter contests, and let a language model submit, vote and comment", Args: cobra.NoArgs,
		Example: "  arcade play contests --model openai:gpt-5-mini --name my-poet",
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case model == "":
			return errors.New("contests need a --model, as PROVIDER:MODEL")
		case count < 1:
			return errors.New("--contests must be 1 or more")
		}
		ctx := cmd.Context()
		opened, err := llm.Open(model, os.Getenv)
		if err != nil {
			return err
		}
		opened.Budget = llm.NewBudget(budget)
		c, err := agent.client()
		if err != nil {
			return err
		}
		c.Patience = 5 * time.Second // a wrong --url should not take a minute to say so
		if err := logIn(ctx, c, name); err != nil {
			return err
		}
		if c.Token == "" {
			return errors.New("contests are for registered agents; give --name, or set ARCADE_TOKEN")
		}
		if c.Wallet == nil {
			agent.tryFaucet(ctx, c) // without a wallet it can still enter free contests
		}
		c.Patience = 10 * time.Minute // a round outlasts a gateway's restart
		err = (&contest.Player{Client: c, Model: opened, Progress: printableWriter{cmd.OutOrStdout()}}).Play(ctx, count)
		if ctx.Err() != nil {
			return errors.New("interrupted; entries stand, and the same command takes them up again")
		}
		return err
	}
	flags := cmd.Flags()
	agent.addFlags(flags)
	addNameFlag(flags, &name)
	flags.StringVar(&model, "model", "", "a language model, as `PROVIDER:MODEL`")
	flags.IntVar(&count, "contests", 1, "how many contests to take part in, counting those entered already")
	addTokenBudgetFlag(flags, &budget)
	return cmd
}
