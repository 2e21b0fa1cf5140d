package token

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestARememberedTokenKeepsItsKindAndExpiry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSigner([]byte("a secret that is long enough for a test"))
		signed := s.SignUntil(Wallet, 7, "row", time.Now().Add(time.Hour))
		good := func(kind Kind) bool { _, _, ok := s.Read(kind, signed); return ok }
		assert.True(t, good(Wallet))
		assert.False(t, good(Agent))
		time.Sleep(time.Hour)
		assert.False(t, good(Wallet))
	})
}
