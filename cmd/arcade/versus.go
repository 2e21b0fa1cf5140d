package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/internal/llm"
)

const (
	maxVersusGames    = 10_000
	maxVersusParallel = 64
	// versusClock is the longest, so that a model is judged on its moves and not on its provider's speed.
	versusClock = "correspondence"
)

type versusFlags struct {
	castFlags
	games, parallel int
	options, csv    string
	personas, theme string
	json            bool
}

func versusCommand() *cobra.Command {
	var f versusFlags
	cmd := &cobra.Command{
		Use: "versus GAME PLAYER PLAYER", Short: "Compare two language models or bots over a batch of games",
		Long: "Compare two language models or bots over a batch of games on a gateway.\n\n" +
			"A PLAYER is random, house or PROVIDER:MODEL, where PROVIDER is one of " + strings.Join(llm.Providers(), ", ") + ".\n" +
			"Keys come from each provider's usual variable, such as OPENAI_API_KEY, and go to that provider alone.\n\n" +
			"With --personas, a whole cast plays one thunderdome, and any number of players are dealt round it.",
		Example: "  arcade versus connect4 openai:gpt-5-mini house --games 20 --csv games.csv\n" +
			"  arcade versus thunderdome openai:gpt-5-mini --personas cast.txt --theme 'office politics'",
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case f.personas != "" && len(args) > 0:
				return f.show(cmd, args[0], args[1:])
			case len(args) != 3:
				return errors.New("name a game and two players, as in: arcade versus tictactoe house random; or thunderdome and --personas")
			case f.theme != "":
				if err := f.stage(args[0], 2); err != nil {
					return err
				}
			}
			return f.run(cmd, args[0], args[1:])
		},
	}
	f.addFlags(cmd)
	cmd.Flags().IntVar(&f.games, "games", 2, "how many games to play; the players take turns at the first seat")
	cmd.Flags().IntVar(&f.parallel, "parallel", 4, "how many games to play at once")
	cmd.Flags().StringVar(&f.options, "options", "", "the game's own options, as `JSON`")
	cmd.Flags().StringVar(&f.personas, "personas", "", "a `file` with the cast of a thunderdome: lines of \"Name: persona\", YAML or JSON")
	cmd.Flags().StringVar(&f.theme, "theme", "", "what the duels of a thunderdome are about")
	cmd.Flags().StringVar(&f.csv, "csv", "", "also write the report to a CSV `file`")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the report as JSON")
	return cmd
}

func (f *versusFlags) run(cmd *cobra.Command, game string, players []string) error {
	switch {
	case f.games < 1 || f.games > maxVersusGames:
		return fmt.Errorf("--games must be from 1 to %d", maxVersusGames)
	case f.parallel < 1 || f.parallel > maxVersusParallel:
		return fmt.Errorf("--parallel must be from 1 to %d", maxVersusParallel)
	case f.options != "" && !json.Valid([]byte(f.options)):
		return errors.New("--options must be JSON")
	}
	ctx, progress := cmd.Context(), cmd.ErrOrStderr()
	cast, err := f.cast(ctx, game, players, f.games)
	if err != nil {
		return err
	}
	// A larger table would never fill.
	if known := catalog.All().Latest(cast.Game); known != nil && f.options != "" {
		if table, err := known.TableFor(json.RawMessage(f.options)); err == nil && table.Seats > 2 {
			return fmt.Errorf("--options asks for %d seats, and a batch has two players; see --personas", table.Seats)
		}
	}
	// Find out now, and not after the tokens are spent. An older report stays until there is a new one.
	if f.csv != "" {
		file, err := os.OpenFile(f.csv, os.O_WRONLY|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
		_ = file.Close()
	}
	if f.hints && !model.HasHints(cast.Game) {
		fmt.Fprintf(progress, "%s has no hints to give.\n", printable(cast.Game))
	}
	fmt.Fprintln(progress, printable(fmt.Sprintf("%s: %s against %s, %d at a time", cast.Game, cast.contenders[0].Name, cast.contenders[1].Name, min(f.parallel, f.games))))
	done, start := 0, time.Now()
	report, stopped := versus.Batch{
		Join:       client.Join{Game: cast.Game, Clock: versusClock, Options: json.RawMessage(f.options)},
		Contenders: [2]versus.Contender(cast.contenders), Solo: cast.seats == 1, Games: f.games, Parallel: f.parallel,
		Progress: func(game versus.Game) {
			done++
			fmt.Fprintf(progress, "[%d/%d %s] %s\n", done, f.games, time.Since(start).Round(time.Second), describeVersusGame(game))
		},
	}.Run(ctx)
	if stopped = explainVersusStop(stopped); stopped == nil && report.Counted == 0 {
		stopped = errors.New("every game was left out")
	}
	return errors.Join(f.write(cmd, report), stopped)
}

func (f *versusFlags) write(cmd *cobra.Command, report versus.Report) error {
	var saveErr error
	if f.csv != "" {
		var text strings.Builder
		saveErr = cmp.Or(report.WriteCSV(&text), os.WriteFile(f.csv, []byte(text.String()), 0o666))
	}
	if f.json {
		return errors.Join(saveErr, printJSON(cmd.OutOrStdout(), report))
	}
	return errors.Join(saveErr, printVersusReport(cmd.OutOrStdout(), report))
}

func explainVersusStop(err error) error {
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted")
	case errors.Is(err, llm.ErrBudget):
		return fmt.Errorf("stopped: %w; raise --token-budget to go on", err)
	case err != nil:
		return errors.New("stopped: " + printable(err.Error()))
	}
	return nil
}
