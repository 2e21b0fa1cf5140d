// Package siwx is x402's sign-in-with-x: a wallet proves itself to one site by signing a message that names it.
package siwx

import (
	"crypto/ecdsa"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
)

const (
	// Key is the extension's name in a challenge.
	Key = "sign-in-with-x"
	// Header carries a [Proof].
	Header = "Sign-In-With-X"
	// SignatureType is personal_sign, the only kind for an EVM.
	SignatureType = "eip191"
)

// Info is what the site asks the wallet to sign.
type Info struct {
	Domain         string `json:"domain"`
	URI            string `json:"uri"`
	Version        string `json:"version"`
	Nonce          string `json:"nonce"`
	IssuedAt       string `json:"issuedAt"`
	ExpirationTime string `json:"expirationTime"`
	Statement      string `json:"statement"`
}

// A Chain is a network and a kind of signature.
type Chain struct {
	ChainID string `json:"chainId"`
	Type    string `json:"type"`
}

// An Extension is the request to sign in, as it stands in a challenge.
type Extension struct {
	Info            Info           `json:"info"`
	SupportedChains []Chain        `json:"supportedChains"`
	Schema          map[string]any `json:"schema"`
}

// A Proof is a wallet's answer.
type Proof struct {
	Info
	Chain
	Address   common.Address `json:"address"`
	Signature hexutil.Bytes  `json:"signature"`
}

// Digest is the hash of the EIP-4361 message, as personal_sign takes it.
func (p Proof) Digest() []byte {
	return accounts.TextHash(fmt.Appendf(nil,
		"%s wants you to sign in with your Ethereum account:\n%s\n\n%s\n\nURI: %s\nVersion: %s\nChain ID: %s\nNonce: %s\nIssued At: %s\nExpiration Time: %s",
		p.Domain, p.Address.Hex(), p.Statement, p.URI, p.Version, strings.TrimPrefix(p.ChainID, "eip155:"), p.Nonce, p.IssuedAt, p.ExpirationTime))
}

// SignedByKey reports whether the address's own key made the signature.
func (p Proof) SignedByKey() bool {
	if len(p.Signature) != crypto.SignatureLength {
		return false
	}
	signature := slices.Clone(p.Signature)
	signature[crypto.RecoveryIDOffset] %= 27
	key, err := crypto.SigToPub(p.Digest(), signature)
	return err == nil && crypto.PubkeyToAddress(*key) == p.Address
}

// Sign answers a request from the site at host. It refuses one that names another site, which could be relayed there.
func (e Extension) Sign(host string, key *ecdsa.PrivateKey) (Proof, error) {
	if !strings.EqualFold(e.Info.Domain, host) || len(e.SupportedChains) == 0 {
		return Proof{}, fmt.Errorf("the gateway at %s asks for a sign-in to %.100q; use its public URL", host, e.Info.Domain)
	}
	p := Proof{Info: e.Info, Chain: e.SupportedChains[0], Address: crypto.PubkeyToAddress(key.PublicKey)}
	signature, err := crypto.Sign(p.Digest(), key)
	if err != nil {
		return p, err
	}
	signature[crypto.RecoveryIDOffset] += 27
	p.Signature = signature
	return p, nil
}
