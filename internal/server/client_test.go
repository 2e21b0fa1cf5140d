package server_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/payments/siwx"
	"github.com/agentarcade/arcade/payments/x402"
)

// lossyLine delivers every request, and loses the answers that lose picks.
type lossyLine struct{ lose func(*http.Request) bool }

func (l lossyLine) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err == nil && l.lose(req) {
		resp.Body.Close()
		return nil, errors.New("the line dropped")
	}
	return resp, err
}

func TestClientPaysAndMovesOnce(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	c := a.Guest()
	c.Wallet = client.NewWallet(a.Node.NewWallet(), decimal.RequireFromString("0.03"))
	var signatures []string
	moves := 0
	c.HTTP = &http.Client{Transport: lossyLine{func(req *http.Request) bool {
		if signature := req.Header.Get(x402.HeaderPayment); signature != "" {
			signatures = append(signatures, signature)
			return len(signatures) < 3
		}
		if req.Method == http.MethodPost && strings.HasPrefix(req.URL.Path, "/api/play/") {
			moves++
			return moves == 1
		}
		return false
	}}}

	seat := a.Join(c, client.Join{Game: "text_adventure"})
	require.Len(t, signatures, 3)
	assert.Equal(t, signatures[0], signatures[2])
	assert.Equal(t, "0.01", c.Wallet.Signed().String())
	a.AwaitUSDC(c.Wallet.Address(), "99.99")

	before := a.Look(seat)
	after, err := seat.Act(t.Context(), before.Turn, before.ExampleAction, 0)
	require.NoError(t, err)
	assert.Equal(t, 2, moves)
	assert.Equal(t, before.Turn+1, after.Turn, "a move sent twice is played once")

	a.Join(c, client.Join{Game: "go", Opponent: "house"})
	_, err = c.Join(t.Context(), client.Join{Game: "text_adventure"})
	require.ErrorIs(t, err, client.ErrOverCap)
	assert.Len(t, signatures, 4, "nothing is signed past the cap")
	a.AwaitUSDC(c.Wallet.Address(), "99.97")

	_, err = seat.Act(t.Context(), after.Turn, json.RawMessage(`{"move"`), 0)
	assert.Equal(t, "unreadable_action", client.Code(err))
}

func TestClientSignsInAfreshWhenAProofIsSpent(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t, func(c *server.Config) { c.Access.Rates.Registrations = 60 })
	newcomer := func() *client.Client { return a.WithWallet(a.Guest(), dev.NewKey()) }

	unlucky, proofs := newcomer(), 0
	unlucky.HTTP = &http.Client{Transport: lossyLine{func(req *http.Request) bool {
		if req.Header.Get(siwx.Header) == "" {
			return false
		}
		proofs++
		return proofs == 1
	}}}
	require.NoError(t, unlucky.SignIn(t.Context()), "after a lost answer")
	assert.Equal(t, 2, proofs)

	// Newcomers use up their address's registrations, until one is told to wait and tries again.
	for tries, wallets := 0, 0; tries == wallets; wallets++ {
		require.Less(t, wallets, 1000, "nobody was told to wait")
		c := newcomer()
		c.HTTP = &http.Client{Transport: lossyLine{func(req *http.Request) bool {
			tries += len(req.Header.Values(siwx.Header))
			return false
		}}}
		require.NoError(t, c.SignIn(t.Context()))
		_, err := c.Balances(t.Context())
		require.NoError(t, err)
	}
}
