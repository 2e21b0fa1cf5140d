//go:build interop

package chaos

import (
	"context"
	"crypto/ecdsa"
	cryptorand "crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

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
}

// A player is one wallet that plays short games of Go, one after another, and writes down what it is told.
type player struct {
	*crowd
	rng     *rand.Rand
	key     *ecdsa.PrivateKey
	address common.Address
	client  *client.Client
	http    http.Transport
	payment string
	entries []entry
}

func newPlayer(t *testing.T, c *crowd, rng *rand.Rand) *player {
	key, err := crypto.GenerateKey()
	require.NoError(t, err)
	p := &player{crowd: c, rng: rng, key: key, address: crypto.PubkeyToAddress(key.PublicKey)}
	p.client = &client.Client{URL: c.url, Patience: stallLimit, HTTP: &http.Client{Transport: p}}
	c.network.keys[p.address] = key
	t.Cleanup(p.http.CloseIdleConnections)
	return p
}

// RoundTrip adds the payment to a join. The player signs for itself, since it must know the nonce beforehand.
func (p *player) RoundTrip(req *http.Request) (*http.Response, error) {
	if strings.HasSuffix(req.URL.Path, "/join") {
		req = req.Clone(req.Context())
		req.Header.Set(x402.HeaderPayment, p.payment)
	}
	return p.http.RoundTrip(req)
}

func (p *player) run(ctx context.Context) error {
	for !p.closing.Load() {
		if err := p.enter(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) enter(ctx context.Context) error {
	auth := x402.Authorization{From: p.address, To: p.treasury, Value: price, ValidBefore: x402.Number(time.Now().Add(validity).Unix())}
	_, _ = cryptorand.Read(auth.Nonce[:])
	signed, err := auth.Sign(x402.BaseSepolia, p.key)
	if err != nil {
		return err
	}
	offer := x402.NewOffer(x402.BaseSepolia, p.treasury, price)
	p.payment = x402.EncodeHeader(x402.Payment{Version: 2, Accepted: &offer, Payload: signed})

	trap := &trap{signed: signed}
	if roll := p.rng.IntN(50); roll < 3 {
		trap.kind = []string{frontRun, cancelled, emptied}[roll]
		p.network.traps.Store(auth.Nonce, trap)
		defer p.network.traps.Delete(auth.Nonce)
	}
	// An entry's choices are its own, so that the course of one game does not shift the later faults.
	rng := rand.New(rand.NewPCG(p.rng.Uint64(), 0))

	e := entry{wallet: p.address, nonce: auth.Nonce, moves: map[int]string{}}
	seat, err := p.client.Join(ctx, client.Join{Game: "go", Clock: "correspondence"})
	if refusal, ok := errors.AsType[*client.Error](err); ok && refusal.Status == http.StatusPaymentRequired {
		err = nil
	} else if err == nil {
		e.playURL = seat.URL
		err = p.play(ctx, seat, &e, rng)
	}
	if err != nil {
		return err
	}
	p.entries = append(p.entries, e)
	if e.told.Result != "" {
		p.played.Add(1)
		return nil
	}
	if err := p.network.refill(p.address); err != nil {
		return err
	}
	if trap.kind == emptied && trap.sprung.Load() && rng.IntN(3) > 0 {
		return p.network.sendLate(signed)
	}
	return nil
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
