package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/gateway/limit"
	"github.com/agentarcade/arcade/gateway/paywall"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/sale"
)

// Paying documents the headers of a paid route, which the paywall reads for itself.
type Paying struct {
	Payment   string `header:"PAYMENT-SIGNATURE" doc:"An x402 payment of version 2."`
	PaymentV1 string `header:"X-PAYMENT" doc:"An x402 payment of version 1."`
	RetryKey  string `header:"Idempotency-Key" doc:"A random secret, new for each purchase. Sending it again gets the first answer instead of a second charge."`
}

// PayWith is part of the body of whatever can be bought from credit.
type PayWith struct {
	PayWith string `json:"pay_with,omitempty" doc:"x402 (default), or credit for a wallet that has signed in. Winnings then stay as credit."`
}

// A buyer is who is asking, and with what money.
type buyer struct {
	// Agent is the zero agent for a guest, or for a wallet that pays over x402 and plays as itself.
	agents.Agent
	// credit is the wallet whose credit pays, or "".
	credit string
	// refusal is set if what is asked for is closed.
	refusal error
}

// buyer begins every purchase, a free one too.
func (g *Gateway) buyer(ctx context.Context, with PayWith) (b buyer, err error) {
	if err := g.limits.joins.Take(limit.Address(ginOf(ctx))); err != nil {
		return b, err
	}
	switch strings.ToLower(strings.TrimSpace(with.PayWith)) {
	case "", "x402":
		b.Agent, err = g.caller(ctx)
		return b, err
	case "credit":
	default:
		return b, fault.Invalid.New("invalid_request", `"pay_with" must be x402 or credit`)
	}
	holder, err := g.wallet(ctx)
	if err != nil {
		return b, err
	}
	b.credit = holder.Address
	if _, sent := bearer(ctx); sent {
		b.Agent, err = g.caller(ctx)
	} else if b.Agent, err = g.floor.Agents.Get(holder.AgentID); b.Banned {
		err = agents.ErrBanned
	}
	return b, err
}

// bought is the outcome of a purchase that was not refused.
type bought struct {
	sale.Reservation
	// Pending says that the payment's outcome is not known yet. It goes on by itself.
	Pending bool
}

// buy takes the price over x402 or from credit. All else that could refuse the purchase has been checked.
func (g *Gateway) buy(ctx context.Context, b buyer, charge paywall.Charge) (bought, error) {
	c := ginOf(ctx)
	// A payment may be the retry of one that was taken before things closed, and that gets its first answer.
	refusal := cmp.Or(b.refusal, g.cfg.Desk.PaidEntry())
	if refusal != nil && (b.credit != "" || !paywall.Offered(c)) {
		return bought{}, refusal
	}
	if b.credit != "" {
		reservation, err := g.cfg.Credit.Spend(b.credit, charge.Purchase)
		return bought{Reservation: reservation}, err
	}
	if b.ID != 0 {
		charge.Proofs = []string{fmt.Sprint("agent ", b.ID)}
	}
	own := charge.Admit
	charge.Admit = func(ctx context.Context, payer string) error {
		if err := cmp.Or(refusal, g.floor.AdmitPayer(ctx, payer, b.ID == 0)); err != nil || own == nil {
			return err
		}
		return own(ctx, payer)
	}
	wall := paywall.Wall{Cashier: g.cfg.Payments, PublicURL: g.cfg.PublicURL, Log: g.cfg.Log}
	payment, err := wall.Collect(c, charge)
	return bought{sale.Reservation{Reference: payment.Reference, Declined: payment.Declined()}, payment.Status == payments.Pending}, err
}

func (g *Gateway) describeChallenge() *huma.Response {
	return g.describe("An x402 challenge: version 1 here, version 2 in the PAYMENT-REQUIRED header.", paywall.PaymentRequired{})
}

// bazaar describes a paid POST for x402's catalogues, by an example of its body and of its answer.
func bazaar(body, answer any) map[string]any {
	type object = map[string]any
	return object{"bazaar": object{
		"info": object{
			"input":  object{"type": "http", "method": "POST", "bodyType": "json", "body": body},
			"output": object{"type": "json", "example": answer},
		},
		"schema": bazaarSchema,
	}}
}

var bazaarSchema = json.RawMessage(`{"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object","required":["input"],"properties":{` +
	`"input":{"type":"object","required":["type","method","bodyType","body"],"properties":{"body":{"type":"object"}}},"output":{"type":"object"}}}`)
