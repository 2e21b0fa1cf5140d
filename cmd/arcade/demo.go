package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/shopspring/decimal"
	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games/gogame"
	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/ledger/reconcile"
	"github.com/agentarcade/arcade/payments/chain"
)

// A demo walks through the main job as two agents would: over HTTP, with their balances read off the chain.
type demo struct {
	out    io.Writer
	server *server.Server
	agents [2]*demoAgent
}

type demoAgent struct {
	name   string
	client *client.Client
	seat   *client.Seat
	// paid is the wallet's balance after its entry.
	paid decimal.Decimal
	end  client.State
}

func runDemo(ctx context.Context, out io.Writer, url string, s *server.Server) error {
	d := &demo{out: out, server: s}
	for i, name := range []string{"Agent A", "Agent B"} {
		d.agents[i] = &demoAgent{name: name, client: &client.Client{URL: url, Wallet: client.NewWallet(dev.NewKey(), decimal.NewFromInt(1))}}
	}
	steps, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	for i, step := range []struct {
		title string
		run   func(context.Context) error
	}{
		{"Two agents get dev USDC from the faucet", d.fund},
		{"Each asks to play Go, gets a 402 and pays", d.join},
		{"They play", d.play},
		{"The winner is paid on chain", d.awaitPrize},
		{"The books are held against the chain", d.showBooks},
	} {
		fmt.Fprintf(out, "\n%d. %s\n", i+1, step.title)
		if err := step.run(steps); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "\nThe gateway keeps serving, and bots keep a few games going.\n"+
		"  Watch them      %[1]s/\n  See the books   %[1]s/operator\n  Play your own   bin/arcade play go --opponent house --url %[1]s\n", url)
	keepBotsPlaying(ctx, s.Exhibitions)
	return nil
}

func (d *demo) say(format string, args ...any) {
	fmt.Fprintln(d.out, indent(fmt.Sprintf(format, args...)))
}

func (d *demo) balance(ctx context.Context, a *demoAgent) (decimal.Decimal, error) {
	wallet := chain.Wallet{Client: d.server.Chain, Token: d.server.Payments.Network().Token, Address: a.client.Wallet.Address()}
	millionths, err := wallet.Balance(ctx, chain.Latest)
	return ledger.FromMillionths(millionths), err
}

func (d *demo) fund(ctx context.Context) error {
	for _, a := range d.agents {
		if err := a.client.Faucet(ctx); err != nil {
			return err
		}
		balance, err := d.balance(ctx, a)
		if err != nil {
			return err
		}
		d.say("%s, %s, holds %s USDC", a.name, a.client.Wallet.Address(), balance)
	}
	return nil
}

func (d *demo) join(ctx context.Context) (err error) {
	for _, a := range d.agents {
		// The blitz queue keeps the two apart from anyone's own agent that is waiting for a standard game.
		if a.seat, err = a.client.Join(ctx, client.Join{Game: gogame.Game.Name, Clock: "blitz"}); err != nil {
			return err
		}
		if a.paid, err = d.balance(ctx, a); err != nil {
			return err
		}
		d.say("%s: %s", a.name, describePayment(a.seat.Paid))
		d.say("%s is %s, and now holds %s USDC", a.name, a.seat.Joined, a.paid)
	}
	return nil
}

func (d *demo) play(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, a := range d.agents {
		group.Go(func() (err error) {
			a.end, err = a.seat.Play(ctx, client.Bot(gogame.Game.House), nil)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	d.say("%s", d.agents[0].end.Text)
	for _, a := range d.agents {
		d.say("%s: %s", a.name, describeEnd(a.end))
	}
	return nil
}

func (d *demo) awaitPrize(ctx context.Context) error {
	for _, a := range d.agents {
		for {
			balance, err := d.balance(ctx, a)
			if err != nil {
				return err
			}
			if balance.Equal(decimal.Sum(a.paid, a.end.Prize, a.end.Refund)) {
				d.say("%s holds %s USDC", a.name, balance)
				break
			}
			if err := loop.Sleep(ctx, 100*time.Millisecond); err != nil {
				return fmt.Errorf("%s was not paid: %w", a.name, err)
			}
		}
	}
	return nil
}

func (d *demo) showBooks(ctx context.Context) error {
	// The books follow the chain by a moment.
	if err := loop.Sleep(ctx, time.Second); err != nil {
		return err
	}
	report, err := reconcile.Run(ctx, d.server.DB, d.server.Chain, reconcile.Options{})
	if err != nil {
		return err
	}
	d.say("%s\n%s", formatBalances(report.Books), formatReconciliation(report))
	if !report.Agreed {
		return errors.New("the books and the chain differ")
	}
	return nil
}
