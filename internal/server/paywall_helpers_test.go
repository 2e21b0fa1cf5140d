package server_test

import (
	"crypto/ecdsa"
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/payments/x402"
)

// A booth is an arcade as a caller with nothing but HTTP meets it.
type booth struct {
	*testarcade.Arcade
	t *testing.T
}

const (
	boothJoin = "POST /api/matchmaking/join"
	// boothHouseGo is a paid seat that starts at once, and leaves the queue as it was.
	boothHouseGo = `{"game_type": "go", "opponent": "house"}`
	boothQueueGo = `{"game_type": "go"}`
	// In millionths: the price of Go, and what a new wallet holds.
	boothPrice = 20_000
	boothFunds = 100_000_000
)

func newBooth(t *testing.T, options ...testarcade.Option) booth {
	t.Parallel()
	return booth{testarcade.New(t, options...), t}
}

// run runs a subtest on the same arcade.
func (b booth) run(name string, test func(*testing.T, booth)) {
	b.t.Run(name, func(t *testing.T) { test(t, booth{b.Arcade, t}) })
}

// pay joins with a payment in the header of its version.
func (b booth) pay(body string, p x402.Payment, headers ...string) testarcade.Answer {
	b.t.Helper()
	name := map[int]string{1: x402.HeaderPaymentV1, 2: x402.HeaderPayment}[p.Version]
	return b.Do(boothJoin, body, append([]string{name, x402.EncodeHeader(p)}, headers...)...)
}

func (b booth) v1(p x402.Payment) x402.Payment {
	return x402.Payment{Version: 1, Scheme: x402.Scheme, Network: b.Config.Network.Name, Payload: p.Payload}
}

// is requires a status, and fields of the body as names and values in turn.
func (b booth) is(answer testarcade.Answer, status int, fields ...any) testarcade.Answer {
	b.t.Helper()
	require.Equal(b.t, status, answer.Status, answer.Body)
	for i := 0; i < len(fields); i += 2 {
		require.EqualValues(b.t, fields[i+1], answer.JSON[fields[i].(string)], "%s in %.600s", fields[i], answer.Body)
	}
	return answer
}

// get requires that a path can be read, and has these fields.
func (b booth) get(path string, fields ...any) testarcade.Answer {
	b.t.Helper()
	return b.is(b.Do("GET "+path, ""), http.StatusOK, fields...)
}

// column returns one field of each row of a list in the body, with spaces between.
func (b booth) column(answer testarcade.Answer, list, field string) string {
	b.t.Helper()
	require.IsType(b.t, []any{}, answer.JSON[list], "%s in %.600s", list, answer.Body)
	var values []string
	for _, row := range answer.JSON[list].([]any) {
		values = append(values, fmt.Sprint(row.(map[string]any)[field]))
	}
	return strings.Join(values, " ")
}

// register returns a new agent's id and Authorization header.
func (b booth) register(name string) (id float64, auth []string) {
	b.t.Helper()
	body, _ := json.Marshal(map[string]string{"name": name})
	answer := b.is(b.Do("POST /api/agents/register", string(body)), http.StatusCreated)
	return answer.JSON["id"].(float64), []string{"Authorization", "Bearer " + answer.String("token")}
}

func (b booth) count(query string, args ...any) (n int) {
	b.t.Helper()
	require.NoError(b.t, b.DB.QueryRow(b.t.Context(), `SELECT count(*) FROM `+query, args...).Scan(&n))
	return n
}

func (b booth) exec(sql string, args ...any) {
	b.t.Helper()
	_, err := b.DB.Exec(b.t.Context(), sql, args...)
	require.NoError(b.t, err)
}

// bought requires that a wallet has paid for exactly this many seats of Go, and has them.
func (b booth) bought(key *ecdsa.PrivateKey, seats int) {
	b.t.Helper()
	wallet := testarcade.Address(key)
	require.EqualValues(b.t, boothFunds-seats*boothPrice, b.Node.Balance(wallet))
	require.Equal(b.t, seats, b.count(`seats WHERE wallet = $1 AND status <> 'cancelled'`, wallet.Hex()))
}

func (b booth) receipt(answer testarcade.Answer) (receipt x402.Receipt) {
	b.t.Helper()
	require.Equal(b.t, answer.Header.Get(x402.HeaderReceipt), answer.Header.Get(x402.HeaderReceiptV1))
	require.NoError(b.t, x402.DecodeHeader(answer.Header.Get(x402.HeaderReceipt), &receipt))
	return receipt
}

// atOnce makes n requests side by side.
func (b booth) atOnce(n int, request func(i int) (testarcade.Answer, error)) []testarcade.Answer {
	answers := make([]testarcade.Answer, n)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() {
			var err error
			answers[i], err = request(i)
			assert.NoError(b.t, err)
		})
	}
	wg.Wait()
	return answers
}

// later starts a request, and returns the function that waits for its answer.
func (b booth) later(pattern, body string, headers ...string) func() testarcade.Answer {
	answered := make(chan testarcade.Answer, 1)
	go func() {
		answer, err := b.Try(pattern, body, headers...)
		if err != nil {
			answer.Body = err.Error()
		}
		answered <- answer
	}()
	return func() testarcade.Answer { return <-answered }
}

// submit sends an authorization to the token, as anyone may who has seen it.
func (b booth) submit(sender *ecdsa.PrivateKey, signed x402.Signed) {
	b.t.Helper()
	a, n := signed.Authorization, func(v x402.Number) *big.Int { return big.NewInt(int64(v)) }
	call := contracts.NewDevUSDC().PackTransferWithAuthorization(a.From, a.To, n(a.Value), n(a.ValidAfter), n(a.ValidBefore), a.Nonce, signed.Signature)
	require.EqualValues(b.t, 1, b.Node.Send(sender, b.Config.Network.Token, call).Status)
}
