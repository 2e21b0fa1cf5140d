// Package throwaway makes the keys and secrets of `arcade dev`, and recognises them. They are random but for a
// mark, by which `arcade serve` refuses them: they lie unencrypted in a folder that nobody guards.
package throwaway

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/crypto"
)

var keyMark = []byte{0x0d, 0xe7, 0x0d, 0xe7, 0x0d, 0xe7}

const secretMark = "dev-"

// NewKey returns a marked key.
func NewKey() *ecdsa.PrivateKey {
	raw := make([]byte, 32)
	_, _ = rand.Read(raw) // documented never to fail
	copy(raw, keyMark)
	return crypto.ToECDSAUnsafe(raw) // the mark keeps it in range
}

// IsKey reports whether NewKey made this key.
func IsKey(key *ecdsa.PrivateKey) bool { return bytes.HasPrefix(crypto.FromECDSA(key), keyMark) }

// NewSecret returns a marked secret.
func NewSecret() string { return secretMark + rand.Text() + rand.Text() }

// IsSecret reports whether NewSecret made this secret.
func IsSecret(secret string) bool { return strings.HasPrefix(secret, secretMark) }

// anvilAccounts are those whose keys every Anvil prints when it starts.
var anvilAccounts = []string{
	"0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266", "0x70997970C51812dc3A010C7d01b50e0d17dc79C8",
	"0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC", "0x90F79bf6EB2c4f870365E785982E1f101E93b906",
	"0x15d34AAf54267DB7D7c367839AAf71A00a2C6A65", "0x9965507D1a55bcC2695C58ba16FB37d819B0A4dc",
	"0x976EA74026E726554dB657fA54763abd0C3a0aa9", "0x14dC79964da2C08b23698B3D3cc7Ca32193d9955",
	"0x23618e81E3f5cdF7f54C3d65f7FBc0aBf5B21E8f", "0xa0Ee7A142d267C1f36714E4a8F75612F20a79720",
}

// IsAnvilKey reports whether this is the key of one of Anvil's default accounts.
func IsAnvilKey(key *ecdsa.PrivateKey) bool {
	return slices.Contains(anvilAccounts, crypto.PubkeyToAddress(key.PublicKey).Hex())
}
