package main

import (
	"cmp"
	"os"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/spf13/pflag"

	"github.com/agentarcade/arcade/internal/amount"
)

func addURLFlag(flags *pflag.FlagSet, url *string) {
	flags.StringVar(url, "url", cmp.Or(os.Getenv("ARCADE_URL"), "http://"+defaultListen), "the gateway (or set ARCADE_URL)")
}

// gatewayURL completes a URL as people type it.
func gatewayURL(typed string) string {
	if typed = strings.TrimSpace(typed); !strings.Contains(typed, "://") {
		typed = "http://" + typed
	}
	return strings.TrimRight(typed, "/")
}

func addNameFlag(flags *pflag.FlagSet, name *string) {
	flags.StringVar(name, "name", "", "play as this agent, registering it the first time (or set ARCADE_TOKEN)")
}

func addTokenBudgetFlag(flags *pflag.FlagSet, tokens *int64) {
	flags.Int64Var(tokens, "token-budget", 2_000_000, "the most `tokens` that language models use in all")
}

func addMaxSpendFlag(flags *pflag.FlagSet, usdc *decimal.Decimal) {
	*usdc = decimal.New(10, -2)
	flags.Var(usdcValue{usdc}, "max-spend", "the most `USDC` to pay in all")
}

// usdcValue implements [pflag.Value].
type usdcValue struct{ *decimal.Decimal }

func (usdcValue) Type() string { return "USDC" }

func (v usdcValue) Set(text string) (err error) {
	*v.Decimal, err = amount.USDC(text)
	return err
}
