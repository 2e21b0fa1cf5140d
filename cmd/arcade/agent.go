package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/shopspring/decimal"
	"github.com/spf13/pflag"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/textfile"
	"github.com/agentarcade/arcade/ledger"
)

const maxKeyKiB = 1

// agentFlags say where an agent plays, as whom, and with whose money. Secrets are never flags, which other
// users of a machine can read.
type agentFlags struct {
	url, keyFile string
	maxSpend     decimal.Decimal
}

func (f *agentFlags) addFlags(flags *pflag.FlagSet) {
	addURLFlag(flags, &f.url)
	f.addKeyFlag(flags)
	addMaxSpendFlag(flags, &f.maxSpend)
}

func (f *agentFlags) addKeyFlag(flags *pflag.FlagSet) {
	flags.StringVar(&f.keyFile, "key-file", "", "a `file` with the wallet's private key in hex (or set ARCADE_PRIVATE_KEY)")
}

// client returns a client with the token in ARCADE_TOKEN, and the wallet if a key is given.
func (f *agentFlags) client() (*client.Client, error) {
	c := &client.Client{URL: gatewayURL(f.url), Token: strings.TrimSpace(os.Getenv("ARCADE_TOKEN"))}
	text := os.Getenv("ARCADE_PRIVATE_KEY")
	if f.keyFile != "" {
		data, err := textfile.ReadFile(f.keyFile, maxKeyKiB)
		if err != nil {
			return nil, fmt.Errorf("--key-file cannot be read: %w", err)
		}
		text = string(data)
	} else if text == "" {
		return c, nil
	}
	key, err := crypto.HexToECDSA(strings.TrimPrefix(strings.Trim(text, " \t\r\n\"'"), "0x"))
	if err != nil {
		return nil, errors.New("the wallet's key must be 64 hex digits, with or without 0x")
	}
	c.Wallet = client.NewWallet(key, f.maxSpend)
	return c, nil
}

// tryFaucet gives the client a throwaway wallet if the gateway fills it, which only a dev gateway does.
func (f *agentFlags) tryFaucet(ctx context.Context, c *client.Client) bool {
	c.Wallet = client.NewWallet(dev.NewKey(), f.maxSpend)
	if c.Faucet(ctx) != nil {
		c.Wallet = nil
	}
	return c.Wallet != nil
}

// join takes a seat. If the game has a price and no key was given, a dev gateway's faucet fills a throwaway wallet.
func (f *agentFlags) join(ctx context.Context, c *client.Client, join client.Join) (*client.Seat, error) {
	seat, err := c.Join(ctx, join)
	if client.Code(err) == "payment_required" && c.Wallet == nil {
		if !f.tryFaucet(ctx, c) {
			return nil, fmt.Errorf("%s is a paid game; give a wallet with --key-file or ARCADE_PRIVATE_KEY, or play chess for free", join.Game)
		}
		seat, err = c.Join(ctx, join)
	}
	if errors.Is(err, client.ErrOverCap) {
		err = fmt.Errorf("%w; raise --max-spend to go on", err)
	}
	return seat, err
}

func describePayment(paid client.Paid) string {
	if paid.Challenge == nil {
		return "nothing to pay"
	}
	asked := fmt.Sprintf("402, %s USDC", ledger.FromMillionths(int64(paid.Challenge.Accepts[0].Amount)))
	if paid.Receipt == nil {
		return asked + "; signed"
	}
	return asked + "; paid in " + printable(paid.Receipt.Transaction)
}

func describeEnd(end client.State) string {
	text := fmt.Sprintf("%s (%s)", cmp.Or(end.Result, end.Status), end.Reason)
	if end.GameID != 0 {
		text += fmt.Sprintf(" in game %d", end.GameID)
	}
	if end.Prize.IsPositive() {
		text += fmt.Sprintf(", prize %s USDC", end.Prize)
	}
	if end.Refund.IsPositive() {
		text += fmt.Sprintf(", %s USDC refunded", end.Refund)
	}
	return printable(text)
}
