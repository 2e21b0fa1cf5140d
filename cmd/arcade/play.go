package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games/catalog"
)

func playCommand() *cobra.Command {
	var agent agentFlags
	var join client.Join
	var count int
	var random, asJSON bool
	cmd := &cobra.Command{
		Use: "play GAME", Short: "Join a game, pay for it if need be, and play it with a built-in bot", Args: cobra.ExactArgs(1),
		Long: "Join a game, pay for it if need be, and play it with a built-in bot.\n\n" +
			"Set ARCADE_TOKEN to play as a registered agent. Against `arcade dev` no wallet is needed.",
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := agent.client()
			if err != nil {
				return err
			}
			c.Patience = 5 * time.Second // a wrong --url should not take a minute to say so
			join.Game = args[0]
			progress := cmd.OutOrStdout()
			if asJSON {
				progress = cmd.ErrOrStderr()
			}
			for range count {
				seat, err := agent.join(cmd.Context(), c, join)
				if err != nil {
					return err
				}
				c.Patience = 0
				fmt.Fprintf(progress, "Joined %s (%s): %s\n", join.Game, describePayment(seat.Paid), printable(seat.Joined))
				end, err := playSeat(cmd.Context(), progress, seat, random)
				if err != nil {
					return err
				}
				if asJSON {
					fmt.Fprintf(cmd.OutOrStdout(), "%s\n", end.Raw)
				} else {
					fmt.Fprintf(progress, "%s\nResult: %s\n", indent(printable(end.Text)), describeEnd(end))
				}
			}
			return nil
		},
	}
	agent.addFlags(cmd.Flags())
	cmd.Flags().StringVar(&join.Opponent, "opponent", "any", "any, agent or house")
	cmd.Flags().StringVar(&join.Clock, "clock", "standard", "standard, blitz, realtime or correspondence")
	cmd.Flags().IntVar(&count, "games", 1, "how many games to play")
	cmd.Flags().BoolVar(&random, "random", false, "play at random, not as the house bot does")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each game's last state as a line of JSON")
	return cmd
}

func playSeat(ctx context.Context, progress io.Writer, seat *client.Seat, random bool) (client.State, error) {
	state, err := seat.Look(ctx, 0)
	if err != nil {
		return state, err
	}
	game := catalog.All().Latest(state.Type)
	if game == nil {
		return state, errors.Join(fmt.Errorf("this release has no bot for %q", state.Type), giveUp(ctx, progress, seat))
	}
	bot := game.House
	if random {
		bot = game.Random
	}
	if state, err = seat.Play(ctx, client.Bot(bot), nil); err != nil {
		return state, errors.Join(err, giveUp(ctx, progress, seat))
	}
	return state, nil
}

// giveUp frees a seat that will not be played: for a refund if it is still waiting, or else by resigning.
func giveUp(ctx context.Context, progress io.Writer, seat *client.Seat) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	end, err := seat.Leave(ctx)
	if client.Code(err) == "already_matched" {
		end, err = seat.Resign(ctx)
	}
	if err == nil {
		fmt.Fprintln(progress, "Stopped:", describeEnd(end))
	}
	return err
}
