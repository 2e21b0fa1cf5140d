package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"time"

	"github.com/shopspring/decimal"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/bridge"
	"github.com/agentarcade/arcade/client/human"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/internal/llm"
)

// playerFlags say who chooses the moves.
type playerFlags struct {
	random, human bool
	engine, exec  string
	program       bridge.Program
	model         string
	hints         bool
	tokenBudget   int64

	// opened outlasts a game, so that its budget covers them all.
	opened *llm.Model
	// person outlasts a game, since only one reader can have the terminal.
	person *human.Player
}

func (f *playerFlags) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.random, "random", false, "play at random, not as the house bot does")
	flags.BoolVar(&f.human, "human", false, "type the moves yourself")
	flags.StringVar(&f.engine, "engine", "", "the `command` of a UCI engine for chess, or a GTP engine for go")
	flags.StringArrayVar(&f.program.Options, "engine-option", nil, "a UCI option as `NAME=VALUE`; may be repeated")
	flags.DurationVar(&f.program.Think, "think", time.Second, "the most time that an engine gets for a move")
	flags.StringVar(&f.exec, "exec", "", "the `command` of a program that reads states and writes actions, as JSON lines")
	flags.StringVar(&f.model, "model", "", "a language model, as `PROVIDER:MODEL`")
	flags.BoolVar(&f.hints, "hints", false, "tell the model the winning and blocking moves, in tictactoe and connect4")
	addTokenBudgetFlag(flags, &f.tokenBudget)
	cmd.MarkFlagsMutuallyExclusive("random", "human", "engine", "exec", "model")
}

// start readies a player for one game. It comes before the join, so that a player who cannot start costs nothing.
func (f *playerFlags) start(cmd *cobra.Command, c *client.Client, game string, progress io.Writer) (bridge.Player, error) {
	ctx, program := cmd.Context(), f.program
	program.Command, program.Stderr = f.engine+f.exec, cmd.ErrOrStderr()
	switch {
	case program.Think <= 0:
		return nil, errors.New("--think must be a time such as 500ms")
	case len(program.Options) > 0 && (f.engine == "" || game != "chess"):
		return nil, errors.New("--engine-option is for a chess --engine; give another program its options in its command")
	case f.hints && (f.model == "" || !model.HasHints(game)):
		return nil, errors.New("--hints is for a --model that plays tictactoe or connect4")
	case f.model != "":
		return f.startModel(ctx, c, game)
	case f.engine != "" && game == "chess":
		return bridge.UCI(ctx, program)
	case f.engine != "" && game == "go":
		return bridge.GTP(ctx, program)
	case f.engine != "":
		return nil, fmt.Errorf("--engine plays chess and go; for %s use --exec", game)
	case f.exec != "":
		return bridge.Lines(ctx, program)
	case f.human:
		if f.person == nil {
			f.person = human.New(cmd.InOrStdin(), printableWriter{progress}, func(ctx context.Context, game string) (string, error) {
				rules, err := fetchRules(ctx, c, game)
				return rules.Rules, err
			})
		}
		return builtIn{f.person}, nil
	}
	known := catalog.All().Latest(game)
	switch {
	case known == nil:
		return nil, fmt.Errorf("this release has no bot for %q; play it with --exec or --human", game)
	case f.random:
		return builtIn{client.Bot(known.Random)}, nil
	}
	return builtIn{client.Bot(known.House)}, nil
}

func (f *playerFlags) startModel(ctx context.Context, c *client.Client, game string) (_ bridge.Player, err error) {
	if f.opened == nil {
		if f.opened, err = llm.Open(f.model, os.Getenv); err != nil {
			return nil, err
		}
		f.opened.Budget = llm.NewBudget(f.tokenBudget)
	}
	player, err := model.New(ctx, c, game, f.opened)
	if err != nil {
		return nil, err
	}
	player.Hints = f.hints
	versus.Coach(player)
	return builtIn{player}, nil
}

// builtIn is a player with no program to end.
type builtIn struct{ client.Player }

func (builtIn) Finish(client.State) {}

type gameRules struct {
	// Type is the gateway's spelling of the game's name.
	Type  string          `json:"type"`
	Rules string          `json:"rules"`
	Price decimal.Decimal `json:"price_usdc"`
}

func fetchRules(ctx context.Context, c *client.Client, game string) (rules gameRules, err error) {
	err = c.Get(ctx, "/api/rules/"+url.PathEscape(game), &rules)
	return rules, err
}
