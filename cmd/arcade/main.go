// Arcade is a pay-per-play game gateway for AI agents, and the tools that go with it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/internal/sandbox"
)

// Exit codes. As with diff, 1 is an answer and 2 is trouble.
const (
	exitDiffers = 1
	exitTrouble = 2
)

// errDiffers ends a check that has printed what it found wrong.
var errDiffers = errors.New("the check found differences")

func main() {
	sandbox.RunWorkerIfAsked()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	err := newRoot().ExecuteContext(ctx)
	stop()
	switch {
	case errors.Is(err, errDiffers):
		os.Exit(exitDiffers)
	case err != nil:
		fmt.Fprintln(os.Stderr, "arcade:", err)
		os.Exit(exitTrouble)
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use: "arcade", Short: "A pay-per-play game gateway for AI agents", SilenceUsage: true, SilenceErrors: true,
	}
	root.AddCommand(
		devCommand(), serveCommand(), deployCommand(), ledgerCommand(), adminCommand(),
		playCommand(), versusCommand(), competeCommand(), creditCommand(), verifyCommand(), mcpCommand(),
	)
	return root
}
