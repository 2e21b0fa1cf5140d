package facilitator

import (
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// cdpTokenLife is the default of Coinbase's SDKs.
const cdpTokenLife = 2 * time.Minute

// A tokenSource gives the bearer token for a request.
type tokenSource func(*http.Request) (string, error)

func credentials(cfg Config) (tokenSource, error) {
	bearer, id, secret := strings.TrimSpace(cfg.BearerToken), strings.TrimSpace(cfg.CDPKeyID), strings.TrimSpace(cfg.CDPKeySecret)
	switch {
	case bearer != "" && id+secret != "":
		return nil, errors.New("give the facilitator a bearer token or a CDP key, not both")
	case bearer != "":
		bearer = strings.TrimPrefix(bearer, "Bearer ")
		return func(*http.Request) (string, error) { return bearer, nil }, nil
	case id+secret == "":
		return nil, nil
	case id == "" || secret == "":
		return nil, errors.New("a CDP key has an id and a secret; give both")
	}
	method, key, err := readCDPSecret(secret)
	if err != nil {
		return nil, err
	}
	// Coinbase takes a token for one method and path, for a short time.
	return func(req *http.Request) (string, error) {
		now := time.Now()
		token := jwt.NewWithClaims(method, jwt.MapClaims{
			"iss": "cdp", "sub": id, "uris": []string{req.Method + " " + req.URL.Host + req.URL.Path},
			"iat": now.Unix(), "nbf": now.Unix(), "exp": now.Add(cdpTokenLife).Unix(),
		})
		var nonce [16]byte
		_, _ = rand.Read(nonce[:]) // documented never to fail
		token.Header["kid"], token.Header["nonce"] = id, hex.EncodeToString(nonce[:])
		return token.SignedString(key)
	}, nil
}

// readCDPSecret takes either kind of key that Coinbase issues.
func readCDPSecret(secret string) (jwt.SigningMethod, any, error) {
	if raw, err := base64.StdEncoding.DecodeString(secret); err == nil && len(raw) == ed25519.PrivateKeySize {
		return jwt.SigningMethodEdDSA, ed25519.NewKeyFromSeed(raw[:ed25519.SeedSize]), nil
	}
	// Copied out of the key's JSON file, a PEM still has its line ends escaped.
	key, err := jwt.ParseECPrivateKeyFromPEM([]byte(strings.ReplaceAll(secret, `\n`, "\n")))
	if err != nil || key.Curve != elliptic.P256() {
		return nil, nil, errors.New("the CDP key's secret must be as Coinbase issued it: 88 characters of base64 (Ed25519), or a PEM key (ES256)")
	}
	return jwt.SigningMethodES256, key, nil
}
