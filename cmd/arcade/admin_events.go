package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/matchmaking/contest"
	"github.com/agentarcade/arcade/matchmaking/contest/planfile"
)

func (a *admin) contestCommand() *cobra.Command {
	var check bool
	cmd := &cobra.Command{
		Use: "contest FILE", Short: "Open a one-off or recurring contest from a TOML file", Args: cobra.ExactArgs(1),
		Example: "  arcade admin contest examples/contests/daily-verse.toml",
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			plan, err := planfile.Read(file)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if check {
				return printJSON(cmd.OutOrStdout(), plan)
			}
			return a.open(cmd, "contest", "/api/admin/contests", struct {
				contest.Plan
				Reason string `json:"reason"`
			}{plan, a.reason})
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, "print the plan with its defaults, and open nothing")
	return cmd
}

func (a *admin) tournamentCommand() *cobra.Command {
	var registration time.Duration
	var body struct {
		Game        string `json:"game_type"`
		Name        string `json:"name,omitempty"`
		Format      string `json:"format"`
		Clock       string `json:"clock"`
		MaxEntrants int    `json:"max_entrants"`
		MinEntrants int    `json:"min_entrants,omitempty"`
		Seconds     int    `json:"registration_seconds"`
		Split       []int  `json:"split,omitempty"`
		Fee         string `json:"entry_fee,omitempty"`
	}
	cmd := &cobra.Command{
		Use: "tournament GAME", Short: "Open a tournament", Args: cobra.ExactArgs(1),
		Example: "  arcade admin tournament go --max-entrants 16 --min-entrants 4 --fee 0.25",
		RunE: func(cmd *cobra.Command, args []string) error {
			if body.Game, body.Seconds = args[0], int(registration/time.Second); body.Seconds < 1 {
				return fmt.Errorf("--registration must be a second or more, not %s", registration)
			}
			return a.open(cmd, "tournament", "/api/tournaments", body)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&body.Name, "name", "", "what it is called")
	flags.StringVar(&body.Format, "format", "knockout", "knockout or round_robin")
	flags.StringVar(&body.Clock, "clock", "standard", "standard, blitz, realtime or correspondence")
	flags.IntVar(&body.MaxEntrants, "max-entrants", 8, "it starts as soon as it has this many")
	flags.IntVar(&body.MinEntrants, "min-entrants", 0, "with fewer it is refunded (default: --max-entrants)")
	flags.DurationVar(&registration, "registration", time.Hour, "how long it takes entries")
	flags.IntSliceVar(&body.Split, "split", nil, "`percentages` by place, such as 70,30")
	flags.StringVar(&body.Fee, "fee", "", "the entry in `USDC` (default: the configured price)")
	return cmd
}

// open opens an event, and says where it is.
func (a *admin) open(cmd *cobra.Command, kind, path string, body any) error {
	var answer json.RawMessage
	if err := a.send(cmd.Context(), http.MethodPost, path, body, &answer); err != nil {
		return err
	}
	if a.asJSON {
		return printJSON(cmd.OutOrStdout(), answer)
	}
	var opened struct {
		ID     int64     `json:"id"`
		Name   string    `json:"name"`
		Fee    string    `json:"entry_fee"`
		Closes time.Time `json:"registration_closes_at"`
		Series int64     `json:"series_id"`
	}
	if err := json.Unmarshal(answer, &opened); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Opened %s %d, %q. Entry costs %s USDC, and closes at %s UTC.\n",
		kind, opened.ID, opened.Name, printable(opened.Fee), opened.Closes.UTC().Format(time.DateTime))
	if opened.Series != 0 {
		fmt.Fprintf(cmd.OutOrStdout(), "It recurs until `arcade admin stop-series %d`.\n", opened.Series)
	}
	return nil
}
