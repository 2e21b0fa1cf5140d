package verify

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"net"
	"net/url"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/x402"
)

const usdcDecimals = 6

// A moneyTrail is what the gateway says of a game's money.
type moneyTrail struct {
	// Entries are in the order of the seats.
	Entries []struct {
		Wallet, Transaction string
		Amount              decimal.Decimal
		FromCredit          bool `json:"from_credit"`
	}
	Prizes, Refunds []award
	Fee             decimal.Decimal
}

type award struct {
	Wallet, Status string
	Amount         decimal.Decimal
	Payout         *struct {
		Amount      decimal.Decimal
		Transaction string
	}
}

func (r *Report) checkMoney(ctx context.Context, c *client.Client, p page, rpcURL string) {
	var trail moneyTrail
	if err := c.Get(ctx, fmt.Sprintf("/api/games/%d/money", r.GameID), &trail); err != nil {
		r.add("pot", Unknown, "%v", err)
		return
	}
	if r.checkPot(trail, p.Outcomes); len(trail.Entries) == 0 {
		return
	}
	t, err := findTreasury(ctx, c, rpcURL)
	if err != nil {
		r.add("chain", Unknown, "%v", err)
		return
	}
	for _, e := range trail.Entries {
		if e.FromCredit {
			r.add("entry", OK, "%s USDC from the credit of %s, which is not on chain", e.Amount, e.Wallet)
		} else {
			r.checkTransfer(ctx, t, "entry", e.Transaction, common.HexToAddress(e.Wallet), t.address, e.Amount)
		}
	}
	for _, a := range trail.Prizes {
		r.checkAward(ctx, t, "prize", a)
	}
	for _, a := range trail.Refunds {
		r.checkAward(ctx, t, "refund", a)
	}
}

// checkPot makes sure that what went in came out, in a way that fits the result.
func (r *Report) checkPot(trail moneyTrail, outcomes []games.Outcome) {
	var in, prizes, refunds decimal.Decimal
	// due holds the wallets of the seats that did not lose.
	due := map[string]bool{}
	for seat, e := range trail.Entries {
		in, due[e.Wallet] = in.Add(e.Amount), seat >= len(outcomes) || outcomes[seat] != games.Loss
	}
	for _, a := range trail.Prizes {
		prizes = prizes.Add(a.Amount)
	}
	for _, a := range trail.Refunds {
		refunds = refunds.Add(a.Amount)
	}
	winners := len(slices.DeleteFunc(slices.Clone(outcomes), func(o games.Outcome) bool { return o == games.Loss }))
	sums := fmt.Sprintf("%s USDC in; %s in prizes, %s in refunds and %s to the operator", in, prizes, refunds, trail.Fee)
	switch {
	case !in.Equal(decimal.Sum(prizes, refunds, trail.Fee)) || trail.Fee.IsNegative():
		r.add("pot", Failed, "it does not add up: %s", sums)
	case slices.ContainsFunc(slices.Concat(trail.Prizes, trail.Refunds), func(a award) bool { return !due[a.Wallet] }):
		r.add("pot", Failed, "money went to a wallet that lost or did not enter")
	case len(outcomes) == 0 && !refunds.Equal(in):
		r.add("pot", Failed, "a void game refunds every entry: %s", sums)
	case len(trail.Prizes) > 0 && len(trail.Prizes) != winners:
		r.add("pot", Failed, "%d seats won or drew, and %d prizes were given", winners, len(trail.Prizes))
	case in.IsZero():
		r.add("pot", OK, "nothing was paid for this game")
	default:
		r.add("pot", OK, "%s", sums)
	}
}

func (r *Report) checkAward(ctx context.Context, t treasury, name string, a award) {
	switch {
	case a.Status == "credit":
		r.add(name, OK, "%s USDC to the credit of %s, which is not on chain", a.Amount, a.Wallet)
	case a.Status != "paid" || a.Payout == nil:
		r.add(name, Unknown, "%s USDC for %s has not been paid out: it is %s", a.Amount, a.Wallet, a.Status)
	case a.Payout.Amount.LessThan(a.Amount):
		r.add(name, Failed, "a payout of %s USDC cannot hold %s", a.Payout.Amount, a.Amount)
	default:
		r.checkTransfer(ctx, t, name, a.Payout.Transaction, t.address, common.HexToAddress(a.Wallet), a.Payout.Amount)
	}
}

var transferTopic = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))

// checkTransfer looks for at least an amount, since a payer of version 1 may send more than the price.
func (r *Report) checkTransfer(ctx context.Context, t treasury, name, tx string, from, to common.Address, amount decimal.Decimal) {
	what := fmt.Sprintf("%s USDC from %s to %s", amount, from, to)
	if tx == "" {
		r.add(name, Unknown, "the gateway names no transaction for %s", what)
		return
	}
	receipt, err := t.node.Receipt(ctx, common.HexToHash(tx))
	if err != nil {
		r.add(name, Unknown, "%v", err)
		return
	} else if receipt == nil {
		r.add(name, Failed, "the node knows no transaction %s", tx)
		return
	}
	topics := []common.Hash{transferTopic, common.BytesToHash(from[:]), common.BytesToHash(to[:])}
	for _, log := range receipt.Logs {
		moved := decimal.NewFromBigInt(new(big.Int).SetBytes(log.Data), -usdcDecimals)
		if log.Address == t.token && slices.Equal(log.Topics, topics) && moved.GreaterThanOrEqual(amount) {
			r.add(name, OK, "%s in %s", what, tx)
			return
		}
	}
	r.add(name, Failed, "transaction %s does not move %s", tx, what)
}

type treasury struct {
	node           *chain.Client
	token, address common.Address
}

// findTreasury takes the network and the address from the gateway, but not which token is USDC.
func findTreasury(ctx context.Context, c *client.Client, rpcURL string) (treasury, error) {
	var pricing struct {
		Network string         `json:"network"`
		PayTo   common.Address `json:"pay_to"`
		RPCURL  string         `json:"rpc_url"`
	}
	if err := c.Get(ctx, "/api/pricing", &pricing); err != nil {
		return treasury{}, err
	}
	network, known := x402.FindNetwork(pricing.Network)
	if !known {
		return treasury{}, fmt.Errorf("this release does not know the network %q", pricing.Network)
	}
	// A node of a stranger's choosing would prove nothing.
	if rpcURL == "" && onThisMachine(c.URL) && onThisMachine(pricing.RPCURL) {
		rpcURL = pricing.RPCURL
	}
	if rpcURL == "" {
		return treasury{}, errors.New("the payments were not looked up; give --rpc-url, a node of " + network.Name)
	}
	node, err := chain.Dial(rpcURL)
	if err == nil {
		err = node.CheckID(ctx, network.ChainID)
	}
	return treasury{node, network.Token, pricing.PayTo}, err
}

func onThisMachine(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}
