package games

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
)

// A Seed is the secret behind all chance in a match. Its hash is public from the start, and the seed itself
// at the end.
type Seed [32]byte

// NewSeed draws a seed from the system's generator.
func NewSeed() Seed {
	var s Seed
	_, _ = cryptorand.Read(s[:]) // documented never to fail
	return s
}

// String returns the seed in hex.
func (s Seed) String() string { return hex.EncodeToString(s[:]) }

// Hash returns the SHA-256 of the seed's 32 bytes, in hex.
func (s Seed) Hash() string {
	sum := sha256.Sum256(s[:])
	return hex.EncodeToString(sum[:])
}

// Rand returns a cryptographic generator for one purpose, such as "deck 3". Each purpose has its own stream,
// so what players see of one tells nothing about another.
func (s Seed) Rand(purpose string) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(append(s[:], purpose...))))
}
