package facilitator_test

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/facilitator"
	"github.com/agentarcade/arcade/payments/x402"
)

const supported = `{"kinds":[{"x402Version":2,"scheme":"exact","network":"eip155:84532"}]}`

// serve gives one answer to everything, and hands over each request.
func serve(t *testing.T, status int, body string) (facilitator.Config, chan *http.Request) {
	requests := make(chan *http.Request, 8)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests <- r
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return facilitator.Config{URL: server.URL, Network: x402.BaseSepolia, Log: slog.New(slog.DiscardHandler)}, requests
}

func TestCDPTokens(t *testing.T) {
	edPublic, edKey, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	ecKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	sec1, err := x509.MarshalECPrivateKey(ecKey)
	require.NoError(t, err)
	pkcs8, err := x509.MarshalPKCS8PrivateKey(ecKey)
	require.NoError(t, err)
	ecPEM := string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: sec1}))

	for name, c := range map[string]struct {
		secret, path string
		public       any
	}{
		"Ed25519":     {base64.StdEncoding.EncodeToString(edKey) + "\n", "", edPublic},
		"PEM":         {ecPEM, "/platform/v2/x402", &ecKey.PublicKey},
		"escaped PEM": {strings.ReplaceAll(ecPEM, "\n", `\n`), "/x402/", &ecKey.PublicKey},
		"PKCS 8":      {string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: pkcs8})), "/", &ecKey.PublicKey},
	} {
		t.Run(name, func(t *testing.T) {
			cfg, requests := serve(t, http.StatusOK, supported)
			at := strings.TrimPrefix(cfg.URL, "http://") + strings.TrimSuffix(c.path, "/")
			cfg.URL, cfg.CDPKeyID, cfg.CDPKeySecret = cfg.URL+c.path, "key-id", c.secret
			f, err := facilitator.New(t.Context(), cfg)
			require.NoError(t, err)
			_, _, err = f.Settle(t.Context(), make([]payments.Item, 1))
			require.ErrorContains(t, err, "no verdict")

			for _, uri := range []string{"GET " + at + "/supported", "POST " + at + "/settle"} {
				token, err := jwt.Parse(strings.TrimPrefix((<-requests).Header.Get("Authorization"), "Bearer "),
					func(*jwt.Token) (any, error) { return c.public, nil },
					jwt.WithIssuer("cdp"), jwt.WithSubject("key-id"), jwt.WithExpirationRequired())
				require.NoError(t, err)
				assert.Equal(t, []any{uri}, token.Claims.(jwt.MapClaims)["uris"])
				assert.Equal(t, "key-id", token.Header["kid"])
				assert.Len(t, token.Header["nonce"], 32)
			}
		})
	}
}

func TestBearerToken(t *testing.T) {
	for _, typed := range []string{"s3cret", "Bearer s3cret\n"} {
		cfg, requests := serve(t, http.StatusOK, supported)
		cfg.BearerToken = typed
		_, err := facilitator.New(t.Context(), cfg)
		require.NoError(t, err)
		assert.Equal(t, "Bearer s3cret", (<-requests).Header.Get("Authorization"))
	}
}

func TestStartIsRefusedWithTheRemedy(t *testing.T) {
	for want, edit := range map[string]func(*facilitator.Config){
		"must begin with https://": func(c *facilitator.Config) { c.URL = "" },
		"not both":                 func(c *facilitator.Config) { c.BearerToken, c.CDPKeyID = "s3cret", "id" },
		"give both":                func(c *facilitator.Config) { c.CDPKeyID = "id" },
		"as Coinbase issued it":    func(c *facilitator.Config) { c.CDPKeyID, c.CDPKeySecret = "id", "s3cret" },
		"on base;":                 func(c *facilitator.Config) { c.Network = x402.Base },
		// The server speaks no TLS.
		"does not answer": func(c *facilitator.Config) { c.URL = strings.Replace(c.URL, "http:", "https:", 1) + "/s3cret" },
	} {
		cfg, _ := serve(t, http.StatusOK, supported)
		edit(&cfg)
		_, err := facilitator.New(t.Context(), cfg)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "s3cret")
	}
	for _, status := range []int{http.StatusUnauthorized, http.StatusTemporaryRedirect} {
		cfg, requests := serve(t, status, supported)
		_, err := facilitator.New(t.Context(), cfg)
		require.ErrorContains(t, err, "check its URL and credentials")
		assert.Len(t, requests, 1)
	}
}
