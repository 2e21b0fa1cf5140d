//go:build interop

package chaos

import (
	"context"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/client"
)

// maxDeposits is what a wallet may make in an hour.
const maxDeposits = 10

// signIn lets the player use credit. The token is fetched apart, or the player's client would sign payments too.
func (p *player) signIn(ctx context.Context) error {
	signer := &client.Client{URL: p.url, Wallet: client.NewWallet(p.key, decimal.Zero)}
	err := signer.SignIn(ctx)
	p.client.Token, p.depositsLeft = signer.Token, maxDeposits
	return err
}

// playOnCredit goes on until the run closes or the deposits are spent, and leaves no credit behind. It withdraws
// now and then, so that deposits and withdrawals meet faults as entries do.
func (p *player) playOnCredit(ctx context.Context) (err error) {
	for err == nil && !p.closing.Load() {
		err = p.sit(ctx, entry{payWith: client.PayWithCredit})
		switch broke := client.Code(err) == "insufficient_credit"; {
		case broke && p.depositsLeft == 0:
			return p.withdraw(ctx)
		case broke:
			err = p.deposit(ctx)
		case err == nil && p.rng.IntN(3) == 0:
			err = p.withdraw(ctx)
		}
	}
	if err != nil {
		return err
	}
	return p.withdraw(ctx)
}

func (p *player) deposit(ctx context.Context) error {
	return p.pay(deposit, func(e entry) (bought bool, err error) {
		e.deposit = true
		p.entries = append(p.entries, e)
		p.network.deposits.Store(e.nonce, true)
		answer := struct{ Status string }{"paying"}
		for err == nil && answer.Status == "paying" {
			_, err = p.client.Buy(ctx, "/api/wallet/deposit", map[string]any{"amount": decimal.New(deposit, -6)}, &answer)
		}
		if err == nil {
			p.depositsLeft--
		}
		return err == nil, err
	})
}

func (p *player) withdraw(ctx context.Context) error {
	_, err := p.client.Withdraw(ctx, decimal.Zero)
	return err
}
