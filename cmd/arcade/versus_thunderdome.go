package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/games/thunderdome"
)

// stage puts --theme and the size of the cast into the options.
func (f *versusFlags) stage(game string, players int) error {
	if !strings.EqualFold(strings.TrimSpace(game), thunderdome.Game.Name) {
		return errors.New("--personas and --theme are for thunderdome")
	}
	options := map[string]any{}
	if json.Unmarshal([]byte(cmp.Or(f.options, "{}")), &options) != nil || options == nil {
		return errors.New("--options must be a JSON object")
	}
	if asked, ok := options["players"]; ok && fmt.Sprint(asked) != fmt.Sprint(players) {
		return fmt.Errorf("--options asks for %v players, and there are %d", asked, players)
	}
	if options["players"] = players; f.theme != "" {
		options["theme"] = f.theme
	}
	raw, err := json.Marshal(options)
	if f.options = string(raw); err == nil {
		_, err = thunderdome.Game.TableFor(raw)
	}
	return err
}

func readCast(path string) ([]versus.Role, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	roles, err := versus.ReadCast(file, slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))))
	if err != nil {
		return nil, errors.New(printable(path + ": " + err.Error()))
	}
	return roles, nil
}

// show runs one Thunderdome. players are dealt round the fighters that have none in the file.
func (f *versusFlags) show(cmd *cobra.Command, game string, players []string) error {
	for _, flag := range []string{"games", "parallel", "csv"} {
		if cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s is for a batch of games, and --personas plays one", flag)
		}
	}
	roles, err := readCast(f.personas)
	if err != nil {
		return err
	}
	if err := f.stage(game, len(roles)); err != nil {
		return err
	}
	var seated []string
	dealt := 0
	for _, role := range roles {
		if role.Player == "" {
			if len(players) == 0 {
				return fmt.Errorf("nobody plays %q; name a player, as in: arcade versus thunderdome openai:gpt-5-mini --personas FILE", role.Name)
			}
			role.Player = players[dealt%len(players)]
			dealt++
		}
		seated = append(seated, role.Player)
	}
	if dealt < len(players) {
		return fmt.Errorf("there are %d players for the %d fighters that need one", len(players), dealt)
	}
	cast, err := f.cast(cmd.Context(), game, seated, 1)
	if err != nil {
		return err
	}
	out, progress := printableWriter{cmd.OutOrStdout()}, printableWriter{cmd.ErrOrStderr()}
	story := out
	if f.json {
		story = progress
	}
	for seat, role := range roles {
		fmt.Fprintf(story, "%c %s: %s\n", 'A'+seat, role.Name, role.Persona.Persona)
	}
	report, stopped := versus.Show{
		Join: client.Join{Game: cast.Game, Clock: versusClock, Options: json.RawMessage(f.options)},
		Cast: roles, Contenders: cast.contenders, Tell: func(line string) { fmt.Fprintln(story, line) },
	}.Run(cmd.Context())
	switch {
	case report.GameID == 0:
	case f.json:
		err = printJSON(cmd.OutOrStdout(), report)
	default:
		err = printShowReport(out, report)
	}
	return errors.Join(err, explainVersusStop(stopped))
}

func printShowReport(out io.Writer, report versus.ShowReport) error {
	if report.Winner == "" {
		fmt.Fprintf(out, "\nGame %d was not played out.\n\n", report.GameID)
	} else {
		fmt.Fprintf(out, "\n%s is the last one standing in game %d.\n\n", report.Winner, report.GameID)
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "Fighter\tPlayer\tResult\tDuels won\tMalformed, illegal\tCounted as WAIT\tTokens in, out")
	for _, f := range report.Fighters {
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d, %d\t%d\t%d, %d\n",
			f.Name, f.Player, cmp.Or(f.Left, f.Result), f.DuelsWon, f.Malformed, f.Illegal, f.LastResorts, f.InputTokens, f.OutputTokens)
	}
	return table.Flush()
}
