package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/verify"
	"github.com/agentarcade/arcade/games/catalog"
)

func verifyCommand() *cobra.Command {
	var gateway string
	var asJSON bool
	opts := verify.Options{Games: catalog.All()}
	cmd := &cobra.Command{
		Use: "verify GAME_ID", Short: "Replay a finished game here, and check its seed, result and payments", Args: cobra.ExactArgs(1),
		Long: "Replay a finished game here, and check its seed, its result and its payments on chain.\n\n" +
			"It exits 0 when all holds, 1 when something does not, and 2 when it could not tell.",
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(strings.TrimPrefix(strings.TrimSpace(args[0]), "#"), 10, 64)
			if err != nil || id < 1 {
				return fmt.Errorf("a game's id is a number such as 12, not %q", args[0])
			}
			if opts.RPCURL == "" {
				opts.RPCURL = os.Getenv("ARCADE_RPC_URL")
			}
			report, err := verify.Match(cmd.Context(), &client.Client{URL: gatewayURL(gateway), Patience: 5 * time.Second}, id, opts)
			if err != nil {
				return err
			}
			if out := cmd.OutOrStdout(); asJSON {
				err = printJSON(out, report)
			} else {
				for _, check := range report.Checks {
					fmt.Fprintf(out, "%-8s%-8s%s\n", check.Verdict, check.Name, strings.ReplaceAll(printable(check.Detail), "\n", " "))
				}
				fmt.Fprintf(out, "Game %d (%s): %s\n", id, printable(report.Type), report.Verdict)
			}
			switch report.Verdict {
			case verify.Failed:
				return errDiffers
			case verify.Unknown:
				return errors.New("nothing was found wrong, but not all could be checked")
			}
			return err
		},
	}
	addURLFlag(cmd.Flags(), &gateway)
	cmd.Flags().StringVar(&opts.RPCURL, "rpc-url", "", "a node of the gateway's chain (or set ARCADE_RPC_URL); not needed under arcade dev")
	cmd.Flags().StringVar(&opts.SeedHash, "seed-hash", "", "the seed_hash that you saw while the game was played")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	return cmd
}
