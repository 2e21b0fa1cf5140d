package client

import (
	"crypto/ecdsa"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/payments/x402"
)

// ErrOverCap means that a payment would take a wallet past its cap. Nothing was signed.
var ErrOverCap = errors.New("over the spending cap")

// A Wallet signs payments in USDC, up to a cap on all that it ever signs.
type Wallet struct {
	key *ecdsa.PrivateKey
	cap decimal.Decimal

	mu     sync.Mutex
	signed decimal.Decimal
}

// NewWallet returns a wallet that will sign for at most spendingCap USDC in all.
func NewWallet(key *ecdsa.PrivateKey, spendingCap decimal.Decimal) *Wallet {
	return &Wallet{key: key, cap: spendingCap}
}

// Address returns the wallet's address.
func (w *Wallet) Address() common.Address { return crypto.PubkeyToAddress(w.key.PublicKey) }

// Signed returns the USDC that counts against the cap. A payment that was refused still counts, since whoever
// received the signature can use it.
func (w *Wallet) Signed() decimal.Decimal {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.signed
}

// Pay answers a challenge. It signs only for USDC on a network that it knows, whatever the challenge says of
// the token.
func (w *Wallet) Pay(challenge x402.Challenge) (x402.Payment, error) {
	for _, offer := range challenge.Accepts {
		network, known := x402.FindNetwork(offer.Network)
		if !known || offer.Scheme != x402.Scheme || common.HexToAddress(offer.Asset) != network.Token || !common.IsHexAddress(offer.PayTo) {
			continue
		}
		if err := w.Spend(decimal.New(int64(offer.Amount), -6)); err != nil {
			return x402.Payment{}, err
		}
		auth := x402.Authorization{
			From: w.Address(), To: common.HexToAddress(offer.PayTo), Value: offer.Amount,
			ValidBefore: x402.Number(time.Now().Unix() + min(offer.MaxTimeoutSeconds, 2*x402.TimeoutSeconds)),
		}
		_, _ = rand.Read(auth.Nonce[:]) // documented never to fail
		signed, err := auth.Sign(network, w.key)
		return x402.Payment{Version: 2, Accepted: &offer, Resource: &challenge.Resource, Payload: signed}, err
	}
	return x402.Payment{}, errors.New("the gateway offers no way to pay in USDC on Base or Base Sepolia")
}

// Spend counts an amount against the cap, or returns [ErrOverCap]. Pay calls it for whatever it signs.
func (w *Wallet) Spend(amount decimal.Decimal) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.signed.Add(amount).GreaterThan(w.cap) {
		return fmt.Errorf("%w: this costs %s USDC, and %s of %s is spent", ErrOverCap, amount, w.signed, w.cap)
	}
	w.signed = w.signed.Add(amount)
	return nil
}
