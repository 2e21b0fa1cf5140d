//go:build interop

package chaos

import (
	"context"
	"crypto/ecdsa"
	cryptorand "crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/semaphore"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/payments/x402"
)

// validity is short, because a payment that a reorganisation removes for good holds up payouts until it expires.
const validity = 20 * time.Second

// A crowd is what the players share.
type crowd struct {
	url      string
	treasury common.Address
	network  *network
	played   atomic.Int64
	closing  atomic.Bool
	// onCredit has players take turns at credit, so that their deposits last through the run.
	onCredit *semaphore.Weighted
}

// A player is one wallet that plays short games of Go, one after another, and writes down what it is told.
type player struct {
	*crowd
	rng     *rand.Rand
	key     *ecdsa.PrivateKey
	address common.Address
	client  *client.Client
	http    http.Transport
	// payment holds the headers of the one that is under way.
	payment      http.Header
	entries      []entry
	depositsLeft int
}

func newPlayer(t *testing.T, c *crowd, rng *rand.Rand) *player {
	key, err := crypto.GenerateKey()
	require.NoError(t, err)
	p := &player{crowd: c, rng: rng, key: key, address: crypto.PubkeyToAddress(key.PublicKey)}
	p.client = &client.Client{URL: c.url, Patience: stallLimit, HTTP: &http.Client{Transport: p}}
	c.network.keys[p.address] = key
	require.NoError(t, p.signIn(t.Context()))
	t.Cleanup(p.http.CloseIdleConnections)
	return p
}

// RoundTrip adds the payment. The player signs for itself, since it must know the nonce beforehand.
func (p *player) RoundTrip(req *http.Request) (*http.Response, error) {
	if !strings.Contains(req.URL.Path, "/play/") {
		req = req.Clone(req.Context())
		maps.Copy(req.Header, p.payment)
	}
	return p.http.RoundTrip(req)
}

func (p *player) run(ctx context.Context) (err error) {
	for err == nil && !p.closing.Load() {
		if p.depositsLeft > 0 && p.onCredit.TryAcquire(1) {
			err = p.playOnCredit(ctx)
			p.onCredit.Release(1)
			continue
		}
		err = p.pay(price, func(e entry) (bool, error) {
			err := p.sit(ctx, e)
			return p.entries[len(p.entries)-1].told.Result != "", err
		})
	}
	return err
}

// pay signs an authorization, which may be trapped, and has buy spend it. A refusal of the payment is no error.
func (p *player) pay(amount int64, buy func(entry) (bought bool, err error)) error {
	auth := x402.Authorization{From: p.address, To: p.treasury, Value: x402.Number(amount), ValidBefore: x402.Number(time.Now().Add(validity).Unix())}
	_, _ = cryptorand.Read(auth.Nonce[:])
	signed, err := auth.Sign(x402.BaseSepolia, p.key)
	if err != nil {
		return err
	}
	offer := x402.NewOffer(x402.BaseSepolia, p.treasury, amount)
	p.payment = http.Header{"Idempotency-Key": {cryptorand.Text()}}
	p.payment.Set(x402.HeaderPayment, x402.EncodeHeader(x402.Payment{Version: 2, Accepted: &offer, Payload: signed}))
	defer clear(p.payment)

	trap := &trap{signed: signed}
	if roll := p.rng.IntN(50); roll < 3 {
		trap.kind = []string{frontRun, cancelled, emptied}[roll]
		p.network.traps.Store(auth.Nonce, trap)
		defer p.network.traps.Delete(auth.Nonce)
	}
	late := p.rng.IntN(3) > 0

	bought, err := buy(entry{wallet: p.address, nonce: auth.Nonce})
	if refusal, ok := errors.AsType[*client.Error](err); bought || err != nil && (!ok || refusal.Status != http.StatusPaymentRequired) {
		return err
	}
	if err := p.network.refill(p.address); err != nil {
		return err
	}
	if trap.kind == emptied && trap.sprung.Load() && late {
		return p.network.sendLate(signed)
	}
	return nil
}

// sit joins, plays until the seat ends, and writes the entry down, even if it was refused.
func (p *player) sit(ctx context.Context, e entry) error {
	// An entry's choices are its own, so that the course of one game does not shift the later faults.
	rng := rand.New(rand.NewPCG(p.rng.Uint64(), 0))
	e.wallet, e.moves = p.address, map[int]string{}
	seat, err := p.client.Join(ctx, client.Join{Game: "go", Clock: "correspondence", PayWith: e.payWith})
	if err == nil {
		e.playURL = seat.URL
		err = p.play(ctx, seat, &e, rng)
	}
	if p.entries = append(p.entries, e); e.told.Result != "" {
		p.played.Add(1)
	}
	return err
}

func (p *player) play(ctx context.Context, seat *client.Seat, e *entry, rng *rand.Rand) error {
	impatient, stones := rng.IntN(20) == 0, 1+rng.IntN(2)
	state, err := seat.Look(ctx, 0)
	for err == nil && !state.GameOver {
		switch {
		case state.Status == "queued" && (impatient || p.closing.Load()):
			if state, err = seat.Leave(ctx); client.Code(err) == "already_matched" {
				state, err = seat.Look(ctx, 0)
			}
		case state.YourTurn:
			p.network.matched.Store(e.nonce, true)
			turn, move := state.Turn, "pass"
			if turn <= stones {
				move = state.LegalMoves[rng.IntN(len(state.LegalMoves))]
			}
			if state, err = seat.Act(ctx, turn, fmt.Appendf(nil, `{"move": %q}`, move), 0); err == nil {
				if earlier, twice := e.moves[turn]; twice {
					return fmt.Errorf("game %d asked again for turn %d, having acknowledged %s", state.GameID, turn, earlier)
				}
				e.moves[turn] = move
			}
		default:
			state, err = seat.Look(ctx, 2*time.Second)
		}
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(state.Raw, &e.told)
}

// lookBack asks once more how each seat ended.
func (p *player) lookBack(ctx context.Context) error {
	for i, e := range p.entries {
		if e.playURL == "" {
			continue
		}
		if err := p.client.Get(ctx, e.playURL, &p.entries[i].kept); err != nil {
			return err
		}
	}
	return nil
}
