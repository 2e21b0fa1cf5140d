package payments_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/rand"
	"errors"
	"log/slog"
	"math/big"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/ledger/reconcile"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/counter"
	"github.com/agentarcade/arcade/payments/facilitator"
	"github.com/agentarcade/arcade/payments/relay"
	"github.com/agentarcade/arcade/payments/sale"
	"github.com/agentarcade/arcade/payments/x402"
)

// Amounts are in millionths.
const (
	price  = 20_000
	funded = 100_000_000
	// limit only ends a test that has failed.
	limit = 90 * time.Second
)

var (
	network = x402.BaseSepolia
	usdc    = contracts.NewDevUSDC()
)

// A world is a service on a chain and a database of its own. Nothing is sent or followed until lead is called.
type world struct {
	*payments.Service
	t       *testing.T
	cfg     payments.Config
	node    *testchain.Chain
	db      *pgxpool.Pool
	counter *counter.Counter
	// rpcs stand between the service and the node, in order of preference.
	rpcs [2]*rpcProxy
	// sender pays the gas, as our relayer or as the facilitator.
	sender *ecdsa.PrivateKey
	// outside is nil with a relayer.
	outside *testFacilitator
}

func withBoth(t *testing.T, test func(*testing.T, *world)) {
	t.Parallel()
	t.Run("relay", func(t *testing.T) { test(t, withRelay(t)) })
	t.Run("facilitator", func(t *testing.T) { test(t, withFacilitator(t)) })
}

func withRelay(t *testing.T) *world {
	w := newWorld(t)
	w.open()
	return w
}

func withFacilitator(t *testing.T) *world {
	w := newWorld(t)
	w.outside = newTestFacilitator(t, w.node, w.sender)
	w.open()
	return w
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{t: t, node: testchain.New(t), sender: newKey()}
	w.node.FundGas(address(w.sender))
	var err error
	w.db, err = database.Open(t.Context(), testdb.URL(t)+"&pool_max_conns=6")
	require.NoError(t, err)
	t.Cleanup(w.db.Close)
	w.rpcs = [2]*rpcProxy{newRPCProxy(t, w.node.URL), newRPCProxy(t, w.node.URL)}
	w.counter = counter.New(w.db, time.Hour)
	w.cfg = payments.Config{
		DB: w.db, Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Network: network, Treasury: newKey(),
		Merchants: map[string]sale.Merchant{counter.Name: choosyCounter{w.counter}}, Policy: payments.DefaultPolicy(),
	}
	w.cfg.FollowEvery, w.cfg.Patience = 50*time.Millisecond, limit
	return w
}

// open makes the service anew from cfg, sharing no memory with an earlier one.
func (w *world) open() {
	ctx := w.t.Context()
	var err error
	w.cfg.Chain, err = chain.Dial(w.rpcs[0].URL, w.rpcs[1].URL)
	require.NoError(w.t, err)
	if w.outside != nil {
		w.cfg.Settler, err = facilitator.New(ctx, facilitator.Config{URL: w.outside.URL, Network: network, Log: w.cfg.Log})
	} else {
		policy := relay.DefaultPolicy()
		policy.PollEvery, policy.ReplaceAfter = 20*time.Millisecond, time.Second
		w.cfg.Settler, err = relay.New(ctx, relay.Config{DB: w.db, Log: w.cfg.Log, Chain: w.cfg.Chain, Network: network, Key: w.sender, Policy: policy})
	}
	require.NoError(w.t, err)
	w.cfg.Hub = notify.NewHub(w.db, w.cfg.Log)
	w.background(w.cfg.Hub.Run)
	w.Service, err = payments.New(ctx, w.cfg)
	require.NoError(w.t, err)
}

func (w *world) lead() (stop func()) { return w.background(w.Run) }

func (w *world) background(run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(w.t.Context())
	var wg sync.WaitGroup
	wg.Go(func() { run(ctx) })
	stop = func() { cancel(); wg.Wait() }
	w.t.Cleanup(stop)
	return stop
}

// A choosyCounter declines the item alreadyOwned.
type choosyCounter struct{ *counter.Counter }

const alreadyOwned = "already owned"

func (choosyCounter) Reserve(_ context.Context, _ pgx.Tx, orders []sale.Order) ([]sale.Reservation, error) {
	return slice.Map(orders, func(o sale.Order) sale.Reservation { return sale.Reservation{Declined: o.Item == alreadyOwned} }), nil
}

func newKey() *ecdsa.PrivateKey {
	key, err := crypto.GenerateKey()
	if err != nil {
		panic(err)
	}
	return key
}

func address(key *ecdsa.PrivateKey) common.Address { return crypto.PubkeyToAddress(key.PublicKey) }

func (w *world) wallets(n int) []*ecdsa.PrivateKey {
	keys := make([]*ecdsa.PrivateKey, n)
	for i := range keys {
		keys[i] = newKey()
	}
	w.node.Fund(slice.Map(keys, address)...)
	return keys
}

type change = func(*x402.Authorization)

// sign returns a good payment of the usual price. Changes are made before it is signed.
func (w *world) sign(key *ecdsa.PrivateKey, changes ...change) x402.Payment {
	offer := x402.NewOffer(network, w.PayTo(), price)
	auth := x402.Authorization{From: address(key), To: w.PayTo(), Value: price, ValidBefore: x402.Number(w.node.Now() + 600)}
	_, _ = rand.Read(auth.Nonce[:])
	for _, change := range changes {
		change(&auth)
	}
	signed, err := auth.Sign(network, key)
	require.NoError(w.t, err)
	return x402.Payment{Version: 2, Accepted: &offer, Payload: signed}
}

func worth(millionths x402.Number) change {
	return func(a *x402.Authorization) { a.Value = millionths }
}

func inV1(p x402.Payment) x402.Payment {
	return x402.Payment{Version: 1, Scheme: x402.Scheme, Network: network.Name, Payload: p.Payload}
}

func purchase() payments.Purchase {
	return payments.Purchase{Price: ledger.FromMillionths(price), Merchant: counter.Name, Label: "go", Proofs: []string{"secret"}}
}

func (w *world) charge(p x402.Payment) (payments.Payment, error) {
	return w.Charge(w.t.Context(), p, purchase())
}

// pay requires that a payment settles. For one that was claimed before, it waits for the outcome.
func (w *world) pay(p x402.Payment) payments.Payment {
	w.t.Helper()
	paid, err := w.charge(p)
	require.NoError(w.t, err)
	require.Equal(w.t, payments.Paid, paid.Status)
	return paid
}

// claim presents a payment as a buyer who hangs up at once.
func (w *world) claim(p x402.Payment) payments.Payment {
	w.t.Helper()
	gone, cancel := context.WithCancel(w.t.Context())
	cancel()
	claimed, err := w.Charge(gone, p, purchase())
	require.NoError(w.t, err)
	return claimed
}

func (w *world) refused(p x402.Payment, want x402.Reason) {
	w.t.Helper()
	_, err := w.charge(p)
	refusal, ok := errors.AsType[*x402.RefusedError](err)
	require.True(w.t, ok, "wanted %s, got %v", want, err)
	require.Equal(w.t, want, refusal.Reason)
}

// owe has a wallet pay the usual price and get it back.
func (w *world) owe(key *ecdsa.PrivateKey) {
	w.t.Helper()
	require.NoError(w.t, w.counter.Close(w.t.Context(), w.pay(w.sign(key)).ID, false))
}

func (w *world) payOutNow(key *ecdsa.PrivateKey) {
	w.t.Helper()
	require.NoError(w.t, pgx.BeginFunc(w.t.Context(), w.db, func(tx pgx.Tx) error {
		return payments.PayOutNow(w.t.Context(), tx, address(key).Hex())
	}))
}

func transferData(s x402.Signed) []byte {
	a := s.Authorization
	return usdc.PackTransferWithAuthorization(a.From, a.To,
		big.NewInt(int64(a.Value)), big.NewInt(int64(a.ValidAfter)), big.NewInt(int64(a.ValidBefore)), a.Nonce, s.Signature)
}

// submit puts a payment on the chain behind the service's back.
func (w *world) submit(by *ecdsa.PrivateKey, p x402.Payment) *types.Receipt {
	w.t.Helper()
	return w.callToken(by, transferData(p.Payload))
}

func (w *world) cancel(key *ecdsa.PrivateKey, p x402.Payment) {
	w.t.Helper()
	nonce := p.Payload.Authorization.Nonce
	message := crypto.Keccak256(crypto.Keccak256([]byte("CancelAuthorization(address authorizer,bytes32 nonce)")),
		common.LeftPadBytes(address(key).Bytes(), 32), nonce[:])
	signature, err := crypto.Sign(crypto.Keccak256([]byte{0x19, 0x01}, network.DomainSeparator().Bytes(), message), key)
	require.NoError(w.t, err)
	signature[64] += 27
	w.callToken(key, usdc.PackCancelAuthorization0(address(key), nonce, signature))
}

func (w *world) callToken(by *ecdsa.PrivateKey, data []byte) *types.Receipt {
	w.t.Helper()
	receipt := w.node.SendWithGas(by, network.Token, data, 500_000)
	require.Equal(w.t, types.ReceiptStatusSuccessful, receipt.Status)
	return receipt
}

func (w *world) head() int64 {
	n, err := w.node.Client.BlockNumber(w.t.Context())
	require.NoError(w.t, err)
	return int64(n)
}

// sent is the number of mined transactions that the settler has paid for.
func (w *world) sent() int {
	n, err := w.node.Client.NonceAt(w.t.Context(), address(w.sender), nil)
	require.NoError(w.t, err)
	return int(n)
}

func (w *world) number(sql string, args ...any) (n int) {
	w.t.Helper()
	require.NoError(w.t, w.db.QueryRow(w.t.Context(), sql, args...).Scan(&n))
	return n
}

func (w *world) exec(sql string, args ...any) {
	w.t.Helper()
	_, err := w.db.Exec(w.t.Context(), sql, args...)
	require.NoError(w.t, err)
}

func (w *world) list(f payments.Filter) []payments.Entry {
	w.t.Helper()
	entries, err := w.List(w.t.Context(), f)
	require.NoError(w.t, err)
	return entries
}

func (w *world) status(p payments.Payment) payments.Status {
	return w.list(payments.Filter{Before: p.ID + 1, Limit: 1})[0].Status
}

func (w *world) payouts() int {
	return w.number(`SELECT count(*) FROM payments WHERE payout_number IS NOT NULL`)
}

func (w *world) booked(account ledger.Account) int {
	balance, err := ledger.Balance(w.t.Context(), w.db, account)
	require.NoError(w.t, err)
	return int(ledger.Millionths(balance))
}

func (w *world) owed(key *ecdsa.PrivateKey) int { return w.booked(ledger.Owed(address(key).Hex())) }

func (w *world) holds(key *ecdsa.PrivateKey) int { return int(w.node.Balance(address(key))) }

func (w *world) until(what string, check func() bool) {
	w.t.Helper()
	for end := time.Now().Add(limit); !check(); time.Sleep(25 * time.Millisecond) {
		require.True(w.t, time.Now().Before(end), "still waiting for %s", what)
	}
}

func (w *world) awaitStatus(p payments.Payment, want payments.Status) {
	w.t.Helper()
	w.until("a payment to be "+string(want), func() bool { return w.status(p) == want })
}

func (w *world) awaitHolding(key *ecdsa.PrivateKey, want int) {
	w.t.Helper()
	w.until("a wallet's balance", func() bool { return w.holds(key) == want })
}

func (w *world) awaitBooks() {
	w.t.Helper()
	head := w.head()
	w.until("the books", func() bool { return int64(w.number(`SELECT booked_block FROM deployment`)) >= head })
}

// rounds lets the leader follow and plan at least once from start to end, to show that something does not happen.
func (w *world) rounds() {
	w.t.Helper()
	for range 3 {
		require.NoError(w.t, w.node.Dev.Mine())
		w.awaitBooks()
	}
}

func (w *world) reconciles() {
	w.t.Helper()
	w.awaitBooks()
	direct, err := chain.Dial(w.node.URL)
	require.NoError(w.t, err)
	report, err := reconcile.Run(w.t.Context(), w.db, direct, reconcile.Options{Full: true})
	require.NoError(w.t, err)
	require.Empty(w.t, report.Differences)
}
