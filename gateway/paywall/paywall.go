// Package paywall charges for Gin routes over x402. One 402 serves clients of both versions, and nothing is
// served until the payment is on the chain.
//
// [Wall.Require] is the middleware for a route with a fixed price. [Wall.Collect] is its core, for a handler
// that works out the price itself or sells something that outlasts the request.
package paywall

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/x402"
)

// A Cashier takes payments. *payments.Service is one.
type Cashier interface {
	Network() x402.Network
	Offer(price decimal.Decimal) x402.Offer
	Ready(ctx context.Context) error
	Charge(ctx context.Context, payment x402.Payment, purchase payments.Purchase) (payments.Payment, error)
}

// A Wall stands before paid routes.
type Wall struct {
	Cashier Cashier
	// PublicURL is the scheme and host at which clients reach the app. A request's own cannot be trusted
	// behind a proxy.
	PublicURL string
	// Log defaults to slog.Default().
	Log *slog.Logger
}

// A Charge is a purchase and how it is described to the buyer.
type Charge struct {
	payments.Purchase
	Description string
	// Extensions go into the challenge of version 2.
	Extensions map[string]any
}

// PaymentRequired is the body of a 402: a challenge of version 1, with a code and a hint of our own.
type PaymentRequired struct { //nolint:errname // the name in the OpenAPI document
	x402.ChallengeV1
	Code string `json:"code" doc:"payment_required, or x402's reason for refusing the payment."`
	Hint string `json:"hint" doc:"What to do."`
	// Challenge is the same in version 2.
	Challenge x402.Challenge `json:"-"`
}

func (p *PaymentRequired) Error() string { return p.Hint }

// GetStatus implements problem.Answer.
func (*PaymentRequired) GetStatus() int { return http.StatusPaymentRequired }

// Offered reports whether a request carries a payment.
func Offered(c *gin.Context) bool { return paymentHeader(c) != "" }

func paymentHeader(c *gin.Context) string {
	return cmp.Or(c.GetHeader(x402.HeaderPayment), c.GetHeader(x402.HeaderPaymentV1))
}

// Collect takes the request's payment, as payments.Service.Charge does, and sets the x402 headers of the
// answer. It writes no body: hand an error to package problem.
func (w *Wall) Collect(c *gin.Context, charge Charge) (payments.Payment, error) {
	ctx := c.Request.Context()
	c.Header("Cache-Control", "no-store")
	if !Offered(c) {
		if err := w.Cashier.Ready(ctx); err != nil {
			return payments.Payment{}, err
		}
		return payments.Payment{}, w.challenge(c, charge, nil)
	}
	payment, err := x402.DecodePayment(paymentHeader(c))
	if refused, ok := errors.AsType[*x402.RefusedError](err); ok {
		return payments.Payment{}, fault.Invalid.New(string(refused.Reason), "%s", refused.Message)
	}
	if key := RetryKey(c); key != "" {
		charge.Proofs = append([]string{key}, charge.Proofs...)
	}
	paid, err := w.Cashier.Charge(ctx, payment, charge.Purchase)

	receipt := x402.Receipt{Network: w.Cashier.Network().In(payment.Version), Payer: payment.Payload.Authorization.From.Hex()}
	if refused, ok := errors.AsType[*x402.RefusedError](err); ok {
		receipt.ErrorReason, err = refused.Reason, w.challenge(c, charge, refused)
	} else if err != nil || paid.Status == payments.Pending || paid.Declined() {
		return paid, err
	} else {
		receipt.Success, receipt.Transaction = true, paid.TxHash
		c.Header("Cache-Control", "private, no-store")
	}
	encoded := x402.EncodeHeader(receipt)
	c.Header(x402.HeaderReceipt, encoded)
	c.Header(x402.HeaderReceiptV1, encoded)
	return paid, err
}

func (w *Wall) challenge(c *gin.Context, charge Charge, refused *x402.RefusedError) error {
	answer := &PaymentRequired{
		Code: "payment_required",
		Hint: "this costs " + charge.Price.String() + " USDC; repeat the request with an x402 payment in PAYMENT-SIGNATURE or X-PAYMENT",
	}
	answer.Challenge = x402.Challenge{
		Version: 2, Error: answer.Hint, Accepts: []x402.Offer{w.Cashier.Offer(charge.Price)}, Extensions: charge.Extensions,
		Resource: x402.Resource{
			URL: strings.TrimRight(w.PublicURL, "/") + c.Request.URL.EscapedPath(), Description: charge.Description, MimeType: "application/json",
		},
	}
	if refused != nil {
		answer.Code, answer.Challenge.Error = string(refused.Reason), string(refused.Reason)
		answer.Hint = refused.Message + "; nothing was charged"
	}
	answer.ChallengeV1 = answer.Challenge.V1()
	c.Header(x402.HeaderChallenge, x402.EncodeHeader(answer.Challenge))
	return answer
}
