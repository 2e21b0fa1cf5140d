// Package token signs and reads the gateway's JWTs.
package token

import (
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	lru "github.com/hashicorp/golang-lru/v2"
)

// A Kind is what a token is good for. It is the token's audience, so one kind never passes for another.
type Kind string

// The kinds of token.
const (
	Agent  Kind = "agent"
	Play   Kind = "play"
	Wallet Kind = "wallet"
)

// A Signer holds the secret.
type Signer struct {
	secret []byte
	parser *jwt.Parser
	// good saves parsing a token again for every move. Only tokens with our signature get in.
	good *lru.Cache[string, claims]
}

const tokensKept = 1 << 15

type claims struct {
	kind    Kind
	id      int64
	tokenID string
	expires *jwt.NumericDate
}

// NewSigner returns a Signer for a secret of at least 32 random bytes.
func NewSigner(secret []byte) *Signer {
	good, _ := lru.New[string, claims](tokensKept) // fails only for a size below one
	return &Signer{secret, jwt.NewParser(jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithStrictDecoding()), good}
}

// Sign returns the token for a row's id and the random token id stored with it. It is always the same token,
// so none needs storing, and it is good until that token id changes.
func (s *Signer) Sign(kind Kind, id int64, tokenID string) string {
	return s.sign(kind, id, tokenID, nil)
}

// SignUntil is Sign for a token that expires.
func (s *Signer) SignUntil(kind Kind, id int64, tokenID string, expires time.Time) string {
	return s.sign(kind, id, tokenID, jwt.NewNumericDate(expires))
}

func (s *Signer) sign(kind Kind, id int64, tokenID string, expires *jwt.NumericDate) string {
	written := jwt.RegisteredClaims{Audience: jwt.ClaimStrings{string(kind)}, Subject: strconv.FormatInt(id, 10), ID: tokenID, ExpiresAt: expires}
	signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, written).SignedString(s.secret)
	if err != nil {
		panic(err) // HMAC with a key of bytes cannot fail
	}
	return signed
}

// Read returns what Sign was given, if it made this token.
func (s *Signer) Read(kind Kind, token string) (id int64, tokenID string, ok bool) {
	c, known := s.good.Get(token)
	if !known {
		if c, ok = s.parse(token); !ok {
			return 0, "", false
		}
		s.good.Add(strings.Clone(token), c)
	}
	return c.id, c.tokenID, c.kind == kind && (c.expires == nil || time.Now().Before(c.expires.Time))
}

func (s *Signer) parse(token string) (claims, bool) {
	var read jwt.RegisteredClaims
	_, err := s.parser.ParseWithClaims(token, &read, func(*jwt.Token) (any, error) { return s.secret, nil })
	if err != nil || len(read.Audience) != 1 {
		return claims{}, false
	}
	id, err := strconv.ParseInt(read.Subject, 10, 64)
	return claims{Kind(read.Audience[0]), id, read.ID, read.ExpiresAt}, err == nil
}
