//go:build interop

package site

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testmodel"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/ledger/reconcile"
)

func TestOperatorAndExhibitionPages(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror=alert(1)> "quoted" & <b>bold</b>`
	provider := testmodel.Script(t, testmodel.Answer{Hang: true})
	a := testarcade.New(t, func(c *server.Config) {
		c.Models.Exhibited, c.Models.Getenv = []string{"openai:scripted"}, provider.Getenv
	})
	ctx := t.Context()

	// The books get a month of fees, a game whose payout is parked, a correction, and a difference.
	_, err := a.DB.Exec(ctx, `
		INSERT INTO ledger_transfers (key, kind, source, destination, amount, game, created_at)
		SELECT kind || n, kind, source, destination, unit * (200 - 5 * n + n * n % 61), 'go', now() - interval '1 day' * n
		FROM generate_series(28, 1, -1) n,
			(VALUES ('fee', 'losses', 'fees', 0.00004), ('gas', 'relayer', 'gas', 0.000000131)) k (kind, source, destination, unit)`)
	require.NoError(t, err)
	winner := a.Payer()
	a.Join(winner, client.Join{Game: "go"})
	loser := a.Join(a.Payer(), client.Join{Game: "go"})
	a.Node.Blacklist(winner.Wallet.Address(), true)
	_, err = loser.Resign(ctx)
	require.NoError(t, err)
	_, err = ledger.NewBooks(a.DB).Correct(ctx, ledger.Fees, ledger.Credit(winner.Wallet.Address().Hex()), decimal.New(1, -3), ledger.Note{Author: "<i>support</i>", Memo: markup})
	require.NoError(t, err)
	a.Eventually("the payout to be parked", func() bool {
		stats, err := a.Payments.Stats(ctx)
		return err == nil && stats.Parked == 1
	})
	a.Node.FundGas(a.Payments.PayTo())
	a.Node.Transfer(a.Config.Treasury, a.Payer().Wallet.Address(), 1000)
	a.Books()
	_, err = reconcile.Run(ctx, a.DB, a.Chain, reconcile.Options{})
	require.NoError(t, err)

	// Another port of the same host is the same site, so the browser does send the cookie with this form.
	forger := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><form method="post" action="%s/operator/switches"><input name="name" value="go">
			<input name="on" value="false"><input name="form_token"><button>Send</button></form>`, a.URL)
	}))
	defer forger.Close()

	browse(t, a, "operator.mjs", map[string]string{"token": a.Config.Access.OperatorToken, "forger": forger.URL, "markup": markup}, nil)

	for game, closed := range map[string]bool{"go": false, "poker": true} {
		listing, err := a.Floor.Listing(game)
		require.NoError(t, err)
		assert.Equal(t, closed, listing.Closed != nil, game)
	}
}
