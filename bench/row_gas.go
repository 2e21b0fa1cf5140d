package main

import (
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/payments/devchain"
	"github.com/agentarcade/arcade/payments/x402"
)

// The targets are for Circle's token, which costs more gas than the dev token. docs/contracts.md has the gap.
const (
	circleGapPerTransaction, circleGapPerPayment = 11_000, 2_550
	// circleGameGas is two single authorizations and a transfer.
	circleEntryGas, circleGameGas = 85_768, 216_583
	maxEntryGas                   = 52_000
)

// gameFee is the rake on one game of Go, in millionths of a USDC.
const gameFee = 2 * entryPrice / 10

// A gasCost is measured on the dev token, and worked out for Circle's.
type gasCost struct{ dev, circle float64 }

// gasPer shares out all the gas that the relayer has spent.
func (a *arcade) gasPer(n int) gasCost {
	transactions, gas := a.chain.sentBy(a.Relayer)
	gap := transactions*circleGapPerTransaction + query[int](a.t, a.db, `SELECT count(*) FROM movements`)*circleGapPerPayment
	return gasCost{gas / float64(n), (gas + float64(gap)) / float64(n)}
}

func gasUsed(t *trial) {
	single := apart(t, unbatchedGas)
	report := func(work string, ours, plain gasCost, how, target string, limit float64) {
		t.report.figure(figure{
			work, fmt.Sprintf("%s; about %s on Circle's token", number(ours.dev), number(ours.circle)),
			fmt.Sprintf("%s, %s; %s on Circle's token, a ratio of %.2fx", number(plain.dev), how, number(plain.circle), ours.circle/plain.circle),
			ours.dev / plain.dev, target + ", on Circle's token", ours.circle <= limit,
		})
	}
	crowd, wallets := size(100, 10), size(256, 8)
	report(fmt.Sprintf("Gas per entry, %d wallets at once", crowd), apart(t, func(t *trial) gasCost { return entryGas(t, crowd) }),
		gasCost{single.authorization, circleEntryGas}, "a single authorization", "at most "+count(maxEntryGas), maxEntryGas)

	perGame := func(how string, games int, payWith, target string, share float64) {
		report(fmt.Sprintf("Gas per game %s, %d wallets of %d games", how, wallets, games),
			apart(t, func(t *trial) gasCost { return gameGas(t, wallets, games, payWith) }),
			gasCost{2*single.authorization + single.transfer, circleGameGas}, "two single authorizations and a transfer", target, share*circleGameGas)
	}
	perGame("paid on chain, payouts included", size(10, 2), "", "at most half", 0.5)
	perGame("from credit, deposit and withdrawal included", size(50, 4), client.PayWithCredit, "at most a tenth", 0.1)
}

type singleGas struct{ authorization, transfer float64 }

// unbatchedGas measures the token's own calls, between wallets that both hold some.
func unbatchedGas(t *trial) singleGas {
	chain, usdc := t.newAnvil(), contracts.NewDevUSDC()
	payer, payee := chain.NewWallet(), chain.NewWallet()
	gas := func(call []byte) float64 {
		receipt := chain.Send(payee, devchain.Token, call)
		require.Equal(t, types.ReceiptStatusSuccessful, receipt.Status)
		return float64(receipt.GasUsed)
	}
	until, price, nonce := time.Now().Add(time.Hour).Unix(), big.NewInt(entryPrice), common.MaxHash
	signed, err := x402.Authorization{
		From: addressOf(payer), To: addressOf(payee), Value: entryPrice, ValidBefore: x402.Number(until), Nonce: nonce,
	}.Sign(x402.BaseSepolia, payer)
	t.check(err)
	r, s, v := [32]byte(signed.Signature), [32]byte(signed.Signature[32:]), signed.Signature[64]
	return singleGas{
		gas(usdc.PackTransferWithAuthorization0(addressOf(payer), addressOf(payee), price, new(big.Int), big.NewInt(until), nonce, v, r, s)),
		gas(usdc.PackTransfer(addressOf(payer), price)),
	}
}

func entryGas(t *trial, wallets int) gasCost {
	a := t.newArcade()
	payers := a.payers(wallets)
	t.each(wallets, func(i int) {
		_, err := payers[i].Join(t.ctx, client.Join{Game: "go"})
		t.check(err)
	})
	require.EqualValues(t, wallets*entryPrice, a.chain.Balance(a.Treasury))
	a.requireCount(wallets, `seats WHERE status = 'matched'`)
	a.reconcile()
	return a.gasPer(wallets)
}

// gameGas has pairs of wallets play and win in turn, so that every wallet needs a payout at the end.
func gameGas(t *trial, wallets, games int, payWith string) gasCost {
	a := t.newArcade()
	var players []*client.Client
	if payWith == client.PayWithCredit {
		players = a.depositors(wallets, 1)
	} else {
		players = a.payers(wallets)
	}
	t.each(wallets/2, func(pair int) {
		for game := range games {
			a.resign(a.meet(players[2*pair], players[2*pair+1], client.Join{Game: "go", PayWith: payWith})[game%2])
		}
	})
	if payWith == client.PayWithCredit {
		t.each(wallets, func(i int) {
			_, err := players[i].Withdraw(t.ctx, decimal.Zero)
			t.check(err)
		})
	}
	a.payOut()

	played := wallets / 2 * games
	a.requireCount(played, `matches WHERE finished_at IS NOT NULL`)
	a.requireCount(wallets, `payments WHERE payout_number IS NOT NULL AND status = 'paid'`)
	require.EqualValues(t, played*gameFee, a.chain.Balance(a.Treasury), "the treasury should be left with the rake")
	for _, player := range players {
		require.EqualValues(t, funds-games*gameFee/2, a.chain.Balance(player.Wallet.Address()), "a player's wallet")
	}
	return a.gasPer(played)
}
