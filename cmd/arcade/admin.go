package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/user"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/matchmaking/contest"
	"github.com/agentarcade/arcade/payments"
)

// An admin makes one call with the operator's token, and prints the answer.
type admin struct {
	target
	reason, author string
	asJSON         bool
}

// adminAnswer has room for the answer of any of the routes.
type adminAnswer struct {
	Status   string            `json:"status,omitempty"`
	Switches []operator.Switch `json:"switches,omitzero"`
	Entries  []operator.Entry  `json:"entries,omitzero"`
	Payments []payments.Entry  `json:"payments,omitzero"`
	Series   []contest.Series  `json:"series,omitzero"`
}

func adminCommand() *cobra.Command {
	var a admin
	cmd := &cobra.Command{Use: "admin", Short: "Turn switches, open contests, ban agents and void games on a running arcade"}
	flags := cmd.PersistentFlags()
	a.addFlags(flags)
	flags.StringVar(&a.reason, "reason", "", "why, for the audit log")
	flags.StringVar(&a.author, "author", "", "who, for the audit log (default: your user name)")
	flags.BoolVar(&a.asJSON, "json", false, "print JSON")

	// A subcommand's first argument goes into its path.
	add := func(use, short, method, path string) {
		sub := &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(strings.Count(use, " "))}
		sub.RunE = func(cmd *cobra.Command, args []string) error {
			body := map[string]any{"reason": a.reason}
			if len(args) > 0 {
				path = fmt.Sprintf(path, url.PathEscape(args[0]))
			}
			if len(args) > 1 {
				if body["on"] = strings.EqualFold(args[1], "on"); body["on"] == false && !strings.EqualFold(args[1], "off") {
					return errors.New("a switch is turned on or off")
				}
			}
			return a.call(cmd.Context(), cmd.OutOrStdout(), method, "/api/admin/"+path, body)
		}
		cmd.AddCommand(sub)
	}
	add("switches", "Show what is on and off", http.MethodGet, "switches")
	add("switch NAME on|off", "Turn registration, paid_entry, payouts or a game on or off", http.MethodPut, "switches/%s")
	add("ban AGENT_ID", "Ban an agent, and refund its waiting seats", http.MethodPost, "agents/%s/ban")
	add("unban AGENT_ID", "Lift a ban", http.MethodPost, "agents/%s/unban")
	add("void GAME_ID", "End a live game with no result, and refund it", http.MethodPost, "games/%s/void")
	add("cancel-tournament ID", "Cancel a tournament, and refund it", http.MethodPost, "tournaments/%s/cancel")
	add("cancel-contest ID", "Cancel a contest, and refund it", http.MethodPost, "contests/%s/cancel")
	add("series", "Show the contests that recur", http.MethodGet, "series")
	add("stop-series ID", "Open no more editions of a recurring contest", http.MethodPost, "series/%s/stop")
	add("remove-submission ID", "Erase a contest's submission and its file", http.MethodPost, "submissions/%s/remove")
	add("remove-comment ID", "Erase a comment on a submission", http.MethodPost, "comments/%s/remove")
	cmd.AddCommand(a.contestCommand(), a.tournamentCommand())
	add("audit", "Show the last 50 things that operators did", http.MethodGet, "audit")
	add("payments", "Show payments and payouts that are pending, parked or displaced", http.MethodGet, "payments")
	return cmd
}

// send calls a route with the operator's token, and names the author.
func (a *admin) send(ctx context.Context, method, path string, body, answer any) error {
	at, err := a.resolve()
	if err != nil {
		return err
	}
	author := a.author
	if me, err := user.Current(); err == nil && author == "" {
		author = me.Username
	}
	c := &client.Client{URL: at.URL, Token: at.OperatorToken, Patience: 5 * time.Second}
	_, err = c.Send(ctx, method, path, http.Header{"Operator-Name": {author}}, body, answer)
	return err
}

func (a *admin) call(ctx context.Context, out io.Writer, method, path string, body any) error {
	if method == http.MethodGet {
		body = nil
	}
	var answer adminAnswer
	if err := a.send(ctx, method, path, body, &answer); err != nil {
		return err
	}
	if a.asJSON {
		return printJSON(out, answer)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(format string, args ...any) { fmt.Fprintln(table, printable(fmt.Sprintf(format, args...))) }
	for _, s := range answer.Switches {
		row("%s\t%s\t%s", s.Name, map[bool]string{true: "on", false: "off"}[s.On], s.Reason)
	}
	for _, e := range answer.Entries {
		row("%s\t%s\t%s\t%s\t%s\t%q", e.CreatedAt.UTC().Format(time.DateTime), e.Author, e.Address, e.Action, e.Subject, e.Detail)
	}
	for _, p := range answer.Payments {
		row("%d\t%s\t%s\t%s USDC\t%s\t%s\t%s", p.ID, p.CreatedAt.UTC().Format(time.DateTime), p.Direction, p.Amount, p.Wallet, p.Status, p.Reason)
	}
	for _, s := range answer.Series {
		next := "stopped"
		if s.NextAt != nil {
			next = "next at " + s.NextAt.UTC().Format(time.DateTime) + " UTC"
		}
		row("%d\t%s\t%d opened\t%s", s.ID, s.Name, s.Editions, next)
	}
	if len(answer.Switches)+len(answer.Entries)+len(answer.Payments)+len(answer.Series) == 0 {
		row("%s", cmp.Or(answer.Status, "none"))
	}
	return table.Flush()
}
