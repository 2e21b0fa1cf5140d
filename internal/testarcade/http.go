package testarcade

import (
	"crypto/ecdsa"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/payments/x402"
)

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// closeIdleConnections spares a shutdown the five seconds that it gives a connection which was never used.
func closeIdleConnections() {
	httpClient.CloseIdleConnections()
	http.DefaultClient.CloseIdleConnections()
}

// An Answer is an HTTP response, read whole.
type Answer struct {
	Status int
	Header http.Header
	Body   string
	// JSON is the body, if that is an object.
	JSON map[string]any
}

// String returns a top-level string of the body, or "".
func (a Answer) String(field string) string {
	s, _ := a.JSON[field].(string)
	return s
}

// Do sends a request exactly as given. pattern is "METHOD /path", and headers are names and values in turn.
func (a *Arcade) Do(pattern, body string, headers ...string) Answer {
	a.tb.Helper()
	answer, err := a.Try(pattern, body, headers...)
	require.NoError(a.tb, err)
	return answer
}

// Try is Do for other goroutines than the test's.
func (a *Arcade) Try(pattern, body string, headers ...string) (Answer, error) {
	method, path, _ := strings.Cut(pattern, " ")
	req, err := http.NewRequestWithContext(a.tb.Context(), method, a.URL+path, strings.NewReader(body))
	if err != nil {
		return Answer{}, err
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := httpClient.Do(req)
	if err != nil {
		return Answer{}, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	answer := Answer{Status: resp.StatusCode, Header: resp.Header, Body: string(data)}
	_ = json.Unmarshal(data, &answer.JSON) // not every answer is an object
	return answer, err
}

// Operator is Do with the operator's token.
func (a *Arcade) Operator(pattern, body string) Answer {
	a.tb.Helper()
	return a.Do(pattern, body, "Authorization", "Bearer "+a.Config.Access.OperatorToken)
}

// Payment returns a good payment of version 2 to the treasury. Each change is made before it is signed.
func (a *Arcade) Payment(key *ecdsa.PrivateKey, millionths int64, changes ...func(*x402.Authorization)) x402.Payment {
	a.tb.Helper()
	offer := x402.NewOffer(a.Config.Network, a.Payments.PayTo(), millionths)
	auth := x402.Authorization{From: Address(key), To: a.Payments.PayTo(), Value: offer.Amount, ValidBefore: x402.Number(a.Node.Now() + x402.TimeoutSeconds)}
	_, _ = rand.Read(auth.Nonce[:]) // documented never to fail
	for _, change := range changes {
		change(&auth)
	}
	signed, err := auth.Sign(a.Config.Network, key)
	require.NoError(a.tb, err)
	return x402.Payment{Version: 2, Accepted: &offer, Payload: signed}
}
