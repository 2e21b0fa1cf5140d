package main

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testport"
	"github.com/agentarcade/arcade/payments"
)

var tokenSecret, operatorToken = rand.Text() + rand.Text(), rand.Text() + rand.Text()

// overrides, on top of testbinary's settings, leave a production gateway but for its rate limits, its cap on the
// gas price, and a first move that may wait while the other games are set up.
var overrides = map[string]string{
	"ARCADE_TOKEN_SECRET":             tokenSecret,
	"ARCADE_OPERATOR_TOKEN":           operatorToken,
	"ARCADE_PAYMENTS_PAYOUT_INTERVAL": payments.DefaultPolicy().PayoutInterval.String(),
	"ARCADE_PAYMENTS_FOLLOW_EVERY":    payments.DefaultPolicy().FollowEvery.String(),
	"ARCADE_CLOCKS_GRACE":             "5m",
}

// An arcade is a deployment of `arcade serve`, with a chain and a database of its own.
type arcade struct {
	*testbinary.Deployment
	t     *trial
	chain anvil
	db    *pgxpool.Pool
	// gateway is the one at the public URL.
	gateway
	// http is for set-up and for loads that are not timed. Timed ones use a [conn].
	http *http.Client
}

type gateway struct {
	*testbinary.Process
	address string
}

func (t *trial) newArcade() *arcade { return t.arcadeOn(t.newDatabase()) }

func (t *trial) arcadeOn(databaseURL string) *arcade {
	for name, value := range overrides {
		t.Setenv(name, value)
	}
	a := &arcade{t: t, chain: t.newAnvil(), db: t.connect(databaseURL), http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1024}}}
	address := testport.Address(t)
	a.Deployment = testbinary.NewDeployment(t, "http://"+address, databaseURL, a.chain.URL)
	a.chain.FundGas(a.Relayer)
	a.gateway = a.startGateway(address)
	t.Cleanup(a.http.CloseIdleConnections)
	return a
}

func (a *arcade) startGateway(address string) gateway {
	return gateway{a.Serve(a.t, address, a.chain.URL), address}
}

// restart replaces the gateway with one that has done nothing yet, and returns how long that took to be ready.
func (a *arcade) restart() time.Duration {
	a.http.CloseIdleConnections()
	a.Stop()
	return timed(func() { a.gateway = a.startGateway(a.address) })
}

func (a *arcade) guest() *client.Client { return &client.Client{URL: a.URL, HTTP: a.http} }

// payers returns n clients with funded wallets.
func (a *arcade) payers(n int) (payers []*client.Client) {
	for _, wallet := range a.chain.wallets(n) {
		payers = append(payers, &client.Client{URL: a.URL, HTTP: a.http, Wallet: wallet})
	}
	return payers
}

// depositors returns n clients that have signed in, each with so many USDC of credit.
func (a *arcade) depositors(n int, usdc int64) []*client.Client {
	payers := a.payers(n)
	a.t.each(n, func(i int) {
		paid, err := payers[i].Deposit(a.t.ctx, decimal.NewFromInt(usdc))
		a.t.check(err)
		require.NotNil(a.t, paid.Receipt, "a deposit did not settle")
		a.t.check(payers[i].SignIn(a.t.ctx))
	})
	return payers
}

// A table is the seats of one match, in order.
type table [2]*client.Seat

var rooms atomic.Int64

// meet starts a match between two clients.
func (a *arcade) meet(first, second *client.Client, join client.Join) (seats table) {
	join.Room = fmt.Sprint("benchmark-", rooms.Add(1))
	a.t.each(2, func(i int) {
		join := join
		join.Seat = i + 1
		var err error
		seats[i], err = []*client.Client{first, second}[i].Join(a.t.ctx, join)
		a.t.check(err)
	})
	if seats[0].Joined != "matched" && seats[1].Joined != "matched" {
		a.t.await("a match", func() bool { return a.look(seats[0], 0).GameID != 0 })
	}
	return seats
}

// tables starts n free matches between guests.
func (a *arcade) tables(n int, game, clock string) []table {
	tables := make([]table, n)
	a.t.spread(n, func(i int) { tables[i] = a.meet(a.guest(), a.guest(), client.Join{Game: game, Clock: clock}) })
	a.http.CloseIdleConnections()
	return tables
}

func (a *arcade) look(seat *client.Seat, wait time.Duration) client.State {
	state, err := seat.Look(a.t.ctx, wait)
	a.t.check(err)
	return state
}

func (a *arcade) resign(seat *client.Seat) client.State {
	state, err := seat.Resign(a.t.ctx)
	a.t.check(err)
	return state
}

// requireCount checks the number of rows of a table, which may be followed by a WHERE.
func (a *arcade) requireCount(want int, from string) {
	require.Equal(a.t, want, query[int](a.t, a.db, `SELECT count(*) FROM `+from), "rows of %s", from)
}

// run runs the binary to its end, which must be a success.
func (a *arcade) run(args ...string) string {
	result := testbinary.Run(a.t, nil, args...)
	require.Zero(a.t, result.Code, "arcade %s: %s%s", strings.Join(args, " "), result.Stdout, result.Stderr)
	return result.Stdout
}

// reconcile requires that the books agree with the chain.
func (a *arcade) reconcile() {
	a.run(append([]string{"ledger", "reconcile", "--full"}, a.Flags()...)...)
}

// payOut brings the hourly payout forward, once all that was paid in is final, and waits for it to arrive.
func (a *arcade) payOut() {
	a.t.await("finality", func() bool {
		return query[bool](a.t, a.db, `SELECT final_block >= (SELECT max(block) FROM movements WHERE payee = treasury) FROM deployment`)
	})
	a.t.exec(a.db, `UPDATE deployment SET last_payout_at = now() - interval '1 day'`)
	testbinary.AwaitPaidUp(a.t, 2*time.Minute, a.Flags()...)
}

// joinBody asks for a seat at Go in a room that the wallet shares with its neighbour for one round. In the public
// queue, a wallet that was left waiting could not join again.
func (t *trial) joinBody(wallet, round int, payWith string) string {
	body, err := json.Marshal(client.Join{Game: "go", Clock: "correspondence", Room: fmt.Sprintf("pair-%d-round-%d", wallet/2, round), PayWith: payWith})
	t.check(err)
	return string(body)
}
