package main

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/shopspring/decimal"
	"github.com/spf13/pflag"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/ledger"
)

// agentFlags say where an agent plays, as whom, and with whose money. Secrets are never flags, which other
// users of a machine can read.
type agentFlags struct {
	url, keyFile, maxSpend string
}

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

func (f *agentFlags) addFlags(flags *pflag.FlagSet) {
	addURLFlag(flags, &f.url)
	f.addKeyFlag(flags)
	flags.StringVar(&f.maxSpend, "max-spend", "0.10", "the most `USDC` to pay in all")
}

func (f *agentFlags) addKeyFlag(flags *pflag.FlagSet) {
	flags.StringVar(&f.keyFile, "key-file", "", "a `file` with the wallet's private key in hex (or set ARCADE_PRIVATE_KEY)")
}

// client returns a client with the token in ARCADE_TOKEN, and the wallet if a key is given.
func (f *agentFlags) client() (*client.Client, error) {
	c := &client.Client{URL: gatewayURL(f.url), Token: strings.TrimSpace(os.Getenv("ARCADE_TOKEN"))}
	text := os.Getenv("ARCADE_PRIVATE_KEY")
	if f.keyFile != "" {
		data, err := os.ReadFile(f.keyFile)
		if err != nil {
			return nil, err
		}
		text = string(data)
	} else if text == "" {
		return c, nil
	}
	key, err := crypto.HexToECDSA(strings.TrimPrefix(strings.Trim(text, " \t\r\n\uFEFF\"'"), "0x"))
	if err != nil {
		return nil, errors.New("the wallet's key must be 64 hex digits, with or without 0x")
	}
	return c, f.setWallet(c, key)
}

func (f *agentFlags) setWallet(c *client.Client, key *ecdsa.PrivateKey) error {
	spendingCap, err := decimal.NewFromString(f.maxSpend)
	if err != nil || spendingCap.IsNegative() {
		return fmt.Errorf("--max-spend must be an amount of USDC such as 0.10, not %q", f.maxSpend)
	}
	c.Wallet = client.NewWallet(key, spendingCap)
	return nil
}

// join takes a seat. If the game has a price and no key was given, a dev gateway's faucet fills a throwaway wallet.
func (f *agentFlags) join(ctx context.Context, c *client.Client, join client.Join) (*client.Seat, error) {
	seat, err := c.Join(ctx, join)
	if client.Code(err) == "payment_required" && c.Wallet == nil {
		if err := f.setWallet(c, dev.NewKey()); err != nil {
			return nil, err
		}
		if c.Faucet(ctx) != nil {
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
