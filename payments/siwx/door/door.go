// Package door asks wallets to sign in, and checks their answers.
package door

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/url"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/siwx"
	"github.com/agentarcade/arcade/payments/x402"
)

const (
	// life is the time to answer a request.
	life = 5 * time.Minute
	// A nonce is this many random bytes and as many of a MAC, so that asking costs no row.
	saltBytes = 8
	statement = "Sign in to use your credit at this arcade."
)

// isValidSignature is ERC-1271's selector, and also its answer for a good signature.
var isValidSignature = []byte{0x16, 0x26, 0xba, 0x7e}

// A Door signs wallets in to one site.
type Door struct {
	DB      *pgxpool.Pool
	Chain   *chain.Client
	Network x402.Network
	// Site is the public URL.
	Site *url.URL
	// Secret is shared by the site's gateways.
	Secret []byte
}

// Ask returns a request to sign in for one call of a path.
func (d *Door) Ask(path string) siwx.Extension {
	salt := make([]byte, saltBytes)
	_, _ = rand.Read(salt) // documented never to fail
	return siwx.Extension{
		Info: d.info(path, salt, time.Now()), SupportedChains: []siwx.Chain{d.chain()},
		Schema: map[string]any{"type": "object", "required": []string{"domain", "address", "uri", "version", "chainId", "type", "nonce", "issuedAt", "signature"}},
	}
}

func (d *Door) chain() siwx.Chain {
	return siwx.Chain{ChainID: d.Network.ID(), Type: siwx.SignatureType}
}

func (d *Door) info(path string, salt []byte, issued time.Time) siwx.Info {
	info := siwx.Info{
		Domain: d.Site.Host, URI: d.Site.JoinPath(path).String(), Version: "1", Statement: statement,
		IssuedAt: issued.UTC().Format(time.RFC3339), ExpirationTime: issued.Add(life).UTC().Format(time.RFC3339),
	}
	mac := hmac.New(sha256.New, d.Secret)
	mac.Write([]byte("sign-in " + info.URI + " " + info.IssuedAt + " " + string(salt)))
	info.Nonce = hex.EncodeToString(salt) + hex.EncodeToString(mac.Sum(nil)[:saltBytes])
	return info
}

func refuse(why string) error {
	return fault.Unauthorized.New("invalid_sign_in", "the sign-in %s; repeat the request without it to get a new message", why)
}

// Check returns the wallet that has answered a request for this path. An answer is good once.
func (d *Door) Check(ctx context.Context, path, header string) (string, error) {
	var p siwx.Proof
	if x402.DecodeHeader(header, &p) != nil {
		return "", refuse("must be base64 of JSON")
	}
	nonce, _ := hex.DecodeString(p.Nonce)             // a bad one fails the comparison
	issued, _ := time.Parse(time.RFC3339, p.IssuedAt) // likewise
	asked := d.info(path, nonce[:min(saltBytes, len(nonce))], issued)
	if !hmac.Equal([]byte(asked.Nonce), []byte(p.Nonce)) || p.Info != asked || p.Chain != d.chain() {
		return "", refuse("is not the message that this site gave for this path")
	}
	if time.Since(issued) > life {
		return "", refuse("has expired")
	}
	if signed, err := d.signed(ctx, p); err != nil {
		return "", err
	} else if !signed {
		return "", refuse("is not signed by its address")
	}
	// Rows outlive their nonces, in case gateways' clocks differ.
	tag, err := d.DB.Exec(ctx, `
		WITH expired AS (DELETE FROM sign_ins WHERE nonce IN (SELECT nonce FROM sign_ins WHERE expires_at < now() FOR UPDATE SKIP LOCKED))
		INSERT INTO sign_ins VALUES ($1, $2) ON CONFLICT DO NOTHING`, p.Nonce, issued.Add(2*life))
	if err == nil && tag.RowsAffected() == 0 {
		err = refuse("has been used")
	}
	return p.Address.Hex(), err
}

// signed asks the key first, and then the wallet's contract if it has one.
func (d *Door) signed(ctx context.Context, p siwx.Proof) (bool, error) {
	if p.SignedByKey() {
		return true, nil
	}
	code, err := d.Chain.Code(ctx, p.Address)
	if err != nil || len(code) == 0 { // a precompile has no code either, and would echo the selector
		return false, err
	}
	word := func(n int) []byte { return common.LeftPadBytes([]byte{byte(n >> 8), byte(n)}, 32) }
	padded := common.RightPadBytes(p.Signature, (len(p.Signature)+31)/32*32)
	answer, err := d.Chain.Call(ctx, p.Address, bytes.Join([][]byte{isValidSignature, p.Digest(), word(64), word(len(p.Signature)), padded}, nil), chain.Latest)
	if _, reverted := errors.AsType[*chain.RevertError](err); reverted {
		return false, nil
	}
	return bytes.Equal(answer, common.RightPadBytes(isValidSignature, 32)), err
}
