package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/llm"
)

// castFlags say how to run several players on one gateway.
type castFlags struct {
	command, url           string
	maxSpend               decimal.Decimal
	keyFiles               []string
	hints                  bool
	tokenBudget, maxTokens int64
	timeout                time.Duration
}

func (f *castFlags) addFlags(cmd *cobra.Command) {
	f.command = cmd.Name()
	flags := cmd.Flags()
	addURLFlag(flags, &f.url)
	flags.StringArrayVar(&f.keyFiles, "key-file", nil, "a `file` with a wallet's private key in hex; for a paid game, give one for each player")
	addMaxSpendFlag(flags, &f.maxSpend)
	flags.BoolVar(&f.hints, "hints", false, "tell models the winning and blocking moves, in tictactoe and connect4")
	addTokenBudgetFlag(flags, &f.tokenBudget)
	flags.Int64Var(&f.maxTokens, "max-tokens", llm.DefaultMaxTokens, "the most `tokens` in one answer, thinking included")
	flags.DurationVar(&f.timeout, "timeout", llm.DefaultTimeout, "how long to wait for one answer")
}

// A cast is ready to play one kind of game.
type cast struct {
	model.Rules
	seats      int
	contenders []versus.Contender
}

// cast registers each player as an agent that can pay for so many games. It checks all that it can first.
func (f *castFlags) cast(ctx context.Context, game string, players []string, games int) (cast, error) {
	if f.tokenBudget < 1 || f.maxTokens < 1 || f.timeout <= 0 {
		return cast{}, errors.New("--token-budget, --max-tokens and --timeout must be more than zero")
	}
	gateway := client.Client{URL: gatewayURL(f.url)}
	var listing struct {
		model.Rules
		Seats int             `json:"seats"`
		Price decimal.Decimal `json:"price_usdc"`
	}
	impatient := client.Client{URL: gateway.URL, Patience: 3 * time.Second}
	if err := impatient.Get(ctx, "/api/rules/"+url.PathEscape(game), &listing); client.Code(err) == "" && err != nil {
		return cast{}, fmt.Errorf("%w; start a gateway with `arcade dev`, or name one with --url", err)
	} else if err != nil {
		return cast{}, err
	}
	c := cast{Rules: listing.Rules, seats: listing.Seats}
	budget, named := llm.NewBudget(f.tokenBudget), map[string]int{}
	for _, player := range players {
		contender, err := f.contender(player, listing.Rules, budget)
		if err != nil {
			return cast{}, err
		}
		if named[contender.Name]++; named[contender.Name] > 1 {
			contender.Name += fmt.Sprintf(" (%d)", named[contender.Name])
		}
		contender.Client = new(gateway)
		c.contenders = append(c.contenders, contender)
	}
	if listing.Price.IsPositive() {
		if err := f.fund(ctx, c, listing.Price.Mul(decimal.NewFromInt(int64(games)))); err != nil {
			return cast{}, err
		}
	}
	for _, contender := range c.contenders {
		if err := contender.Register(ctx, "Run by arcade "+f.command+"."); err != nil {
			return cast{}, err
		}
	}
	return c, nil
}

func (f *castFlags) contender(player string, rules model.Rules, budget llm.Budget) (versus.Contender, error) {
	name := strings.ToLower(strings.TrimSpace(player))
	switch game := catalog.All().Latest(rules.Game); {
	case name == "house" && game != nil && game.House != nil:
		return versus.Contender{Name: name, Bot: game.House}, nil
	case name == "random" && game != nil && game.Random != nil:
		return versus.Contender{Name: name, Bot: game.Random}, nil
	case name == "house" || name == "random":
		return versus.Contender{}, fmt.Errorf("this release has no %s bot for %q", name, rules.Game)
	case !strings.Contains(name, ":"):
		return versus.Contender{}, fmt.Errorf("%q is not a player; write random, house or PROVIDER:MODEL, such as openai:gpt-5-mini", player)
	}
	m, err := llm.Open(player, os.Getenv)
	if err != nil {
		return versus.Contender{}, err
	}
	m.Budget, m.Timeout = budget, f.timeout
	playing := &model.Player{Model: m, Rules: rules, Hints: f.hints, MaxTokens: f.maxTokens}
	versus.Coach(playing)
	return versus.Contender{Name: m.Name, Model: playing}, nil
}

// fund gives every contender a wallet that will pay its own entries and no more. A throwaway wallet holds only
// a dev gateway's play money, so --max-spend does not bind it.
func (f *castFlags) fund(ctx context.Context, c cast, each decimal.Decimal) error {
	count := len(c.contenders)
	needKeys := fmt.Sprintf("%s is a paid game; give --key-file %d times, with a different wallet for each player", printable(c.Game), count)
	if len(f.keyFiles) == 0 {
		for _, contender := range c.contenders {
			contender.Client.Wallet = client.NewWallet(dev.NewKey(), each)
			if err := contender.Client.Faucet(ctx); err != nil {
				return fmt.Errorf("%s (the gateway's faucet gave nothing: %w)", needKeys, err)
			}
		}
		return nil
	}
	switch total := each.Mul(decimal.NewFromInt(int64(count))); {
	case len(f.keyFiles) != count || slices.Contains(f.keyFiles, ""):
		return errors.New(needKeys)
	case total.GreaterThan(f.maxSpend):
		return fmt.Errorf("these games cost %s USDC in all, and the cap is %s; raise --max-spend or play fewer", total, f.maxSpend)
	}
	for i, file := range f.keyFiles {
		payer, err := (&agentFlags{url: f.url, keyFile: file, maxSpend: each}).client()
		if err != nil {
			return err
		}
		if slices.ContainsFunc(c.contenders[:i], func(other versus.Contender) bool { return other.Client.Wallet.Address() == payer.Wallet.Address() }) {
			return errors.New(needKeys)
		}
		c.contenders[i].Client.Wallet = payer.Wallet
	}
	return nil
}
