package paywall

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/counter"
	"github.com/agentarcade/arcade/payments/x402"
)

const payerKey = "paywall.payer"

// Require returns middleware that runs a route's handler once for each settled payment. Attach it to the route
// itself, after whatever may refuse the request. till must be among the cashier's merchants.
//
// A handler that panics or answers 400 or above has its payment refunded. When the outcome of a payment is not
// known in time the answer is 202; the same request with the same Idempotency-Key is then served once it is,
// and a buyer who never comes back is refunded.
//
// It panics on a price that is not a positive number of whole millionths.
func (w *Wall) Require(till *counter.Counter, price decimal.Decimal, description string) gin.HandlerFunc {
	if !price.IsPositive() || !price.Equal(price.Truncate(ledger.Decimals)) {
		panic("paywall: a price must be above zero, in whole millionths of a USDC: " + price.String())
	}
	log := cmp.Or(w.Log, slog.Default())
	charge := Charge{Purchase: payments.Purchase{Price: price, Merchant: counter.Name}, Description: description}
	return func(c *gin.Context) {
		paid, err := w.Collect(c, charge)
		if err == nil && paid.Status == payments.Pending {
			next := "repeat this request with the same Idempotency-Key"
			if RetryKey(c) == "" {
				next = "with no Idempotency-Key this request cannot be repeated, so whatever was paid will be refunded"
			}
			c.AbortWithStatusJSON(http.StatusAccepted, gin.H{"status": "paying", "message": "the payment's outcome is not known yet; do not pay again: " + next})
			return
		}
		// A repeated payment is given its first answer unchecked, and that may have been at a cheaper route.
		if err == nil && paid.Price != ledger.Millionths(price) {
			err = payments.ErrRepeated
			c.Header(x402.HeaderReceipt, "")
			c.Header(x402.HeaderReceiptV1, "")
		}
		first := false
		if err == nil {
			first, err = till.Serve(c.Request.Context(), paid.ID)
		}
		if err == nil && !first {
			err = errServed
		}
		if err != nil {
			problem.Abort(c, log, err)
			return
		}

		given := false
		defer func() {
			// If this fails the sale stays open, and ends in a refund.
			if err := till.Close(context.WithoutCancel(c.Request.Context()), paid.ID, given); err != nil {
				log.Error("a sale was not closed", "payment", paid.ID, "error", err)
			}
		}()
		c.Set(payerKey, paid.Payer)
		c.Next()
		given = c.Writer.Status() < http.StatusBadRequest
	}
}

var errServed = &problem.Problem{Status: http.StatusConflict, Code: "payment_repeated", Message: "this payment has already been served or refunded"}

// Payer returns the wallet that paid for a request behind [Wall.Require].
func Payer(c *gin.Context) string { return c.GetString(payerKey) }
