package paywall

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/gin-gonic/gin"
)

// HeaderRetryKey lets a caller with no token get a lost answer again.
const HeaderRetryKey = "Idempotency-Key"

// strongKey is the length from which a key is taken to be unguessable.
const strongKey = 16

// RetryKey returns a hash of the request's Idempotency-Key, or "". The key is what tells the buyer from anyone
// who has read the payment off the chain, so a short one counts only from the address that first sent it.
func RetryKey(c *gin.Context) string {
	key := c.GetHeader(HeaderRetryKey)
	if key == "" {
		return ""
	}
	if len(key) < strongKey {
		key += "\n" + c.ClientIP()
	}
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:])
}
