package client

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/payments/siwx"
	"github.com/agentarcade/arcade/payments/x402"
)

// PayWithCredit is the Join.PayWith of a client that has signed in. Credit does not count against the wallet's
// cap again; its deposit did.
const PayWithCredit = "credit"

// SignIn proves the client's wallet to the gateway. For 24 hours the client's Token is then the wallet's, which
// spends its credit and plays as its agent.
func (c *Client) SignIn(ctx context.Context) error {
	site, err := url.Parse(c.URL)
	if c.Wallet == nil || err != nil {
		return errors.Join(errors.New("signing in takes a wallet and a gateway's URL"), err)
	}
	// A proof is spent even if it is told to wait or its answer is lost, so each try starts from a new challenge.
	_, err = c.persist(ctx, false, func() (http.Header, error) { return nil, c.signInOnce(ctx, site.Host) })
	return err
}

func (c *Client) signInOnce(ctx context.Context, host string) error {
	r := request{method: http.MethodPost, path: "/api/wallet/sign-in"}
	header, err := c.attempt(ctx, r, nil)
	if Code(err) != "sign_in_required" {
		return errors.Join(errors.New("the gateway did not ask for a sign-in"), err)
	}
	var challenge struct{ Extensions map[string]siwx.Extension }
	if err := x402.DecodeHeader(header.Get(x402.HeaderChallenge), &challenge); err != nil {
		return fmt.Errorf("the gateway's challenge cannot be read: %w", err)
	}
	proof, err := challenge.Extensions[siwx.Key].Sign(host, c.Wallet.key)
	if err != nil {
		return err
	}
	r.header = http.Header{siwx.Header: {x402.EncodeHeader(proof)}}
	var answer struct{ Token string }
	if _, err = c.attempt(ctx, r, &answer); err == nil {
		c.Token = answer.Token
	}
	return err
}

// Deposit prepays credit. If the answer has no receipt, the credit follows once the payment settles.
func (c *Client) Deposit(ctx context.Context, usdc decimal.Decimal) (Paid, error) {
	return c.Buy(ctx, "/api/wallet/deposit", map[string]any{"amount": usdc}, nil)
}

// Withdraw sends credit back to the wallet, all of it if usdc is zero, and returns how much.
func (c *Client) Withdraw(ctx context.Context, usdc decimal.Decimal) (decimal.Decimal, error) {
	type amount struct {
		Amount decimal.Decimal `json:"amount,omitzero"`
	}
	var answer amount
	r := request{method: http.MethodPost, path: "/api/wallet/withdraw", body: amount{usdc}, header: http.Header{"Idempotency-Key": {rand.Text()}}}
	_, err := c.do(ctx, r, &answer)
	return answer.Amount, err
}

// Balances are what a gateway holds for a wallet, in USDC.
type Balances struct {
	Credit decimal.Decimal `json:"credit"`
	// Owed and Sending are on their way to the wallet.
	Owed    decimal.Decimal `json:"owed"`
	Sending decimal.Decimal `json:"sending"`
}

// Balances returns those of the wallet that has signed in.
func (c *Client) Balances(ctx context.Context) (b Balances, err error) {
	err = c.Get(ctx, "/api/wallet?limit=1", &b)
	return b, err
}

// Link makes the wallet that has signed in play as the registered agent with this token.
func (c *Client) Link(ctx context.Context, agentToken string) error {
	_, err := c.Send(ctx, http.MethodPut, "/api/wallet/agent", nil, map[string]string{"agent_token": agentToken}, nil)
	return err
}
