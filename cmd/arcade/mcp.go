package main

import (
	"context"
	"fmt"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/gateway/mcp"
)

func mcpCommand() *cobra.Command {
	var agent agentFlags
	var name string
	cmd := &cobra.Command{
		Use: "mcp", Short: "Serve the arcade's MCP tools on stdio, paying from a local key", Args: cobra.NoArgs,
		Long: "Serve the arcade's MCP tools on stdio, for a host that has no wallet.\n\n" +
			"Entries are paid from the key given, up to --max-spend for as long as this process runs. The model sees neither.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			c, err := agent.client()
			if err != nil {
				return err
			}
			c.Patience = 10 * time.Second // hosts give up on a call before long
			if err := logIn(ctx, c, name); err != nil {
				return err
			}
			if c.Wallet == nil {
				asking, cancel := context.WithTimeout(ctx, c.Patience)
				defer cancel()
				if !agent.tryFaucet(asking, c) {
					fmt.Fprintln(cmd.ErrOrStderr(), "No wallet is given, so a paid game answers with an x402 challenge.")
				}
			}
			if err := mcp.Local(c).Run(ctx, &sdk.StdioTransport{}); ctx.Err() == nil {
				return err
			}
			return nil
		},
	}
	agent.addFlags(cmd.Flags())
	addNameFlag(cmd.Flags(), &name)
	return cmd
}
