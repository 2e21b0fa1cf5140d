package paywall

import (
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/payments/x402"
)

// CORS is middleware for a whole app that lets any page pay and read the answers, with any further headers
// that the app uses. Preflights are free. Cookies are never allowed, so a page can act only with tokens and
// payments of its own.
func CORS(headers ...string) gin.HandlerFunc {
	allowed := strings.Join(append([]string{
		"Authorization", "Content-Type", HeaderRetryKey, x402.HeaderPayment, x402.HeaderPaymentV1,
		"Access-Control-Expose-Headers", // the official JavaScript clients put this on requests
	}, headers...), ", ")
	exposed := strings.Join(append([]string{"Retry-After", x402.HeaderChallenge, x402.HeaderReceipt, x402.HeaderReceiptV1}, headers...), ", ")
	return func(c *gin.Context) {
		h := c.Writer.Header()
		h.Set("Access-Control-Allow-Origin", "*")
		h.Set("Access-Control-Expose-Headers", exposed)
		if c.Request.Method == http.MethodOptions {
			h.Set("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE")
			h.Set("Access-Control-Allow-Headers", allowed)
			h.Set("Access-Control-Max-Age", "86400")
			c.AbortWithStatus(http.StatusNoContent)
		}
	}
}
