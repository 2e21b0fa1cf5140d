package payments

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/crypto"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/x402"
)

const (
	// minSecondsLeft is what an authorization needs in order to be mined in time.
	minSecondsLeft = 6
	// maxSecondsLeft bounds how long a claimed authorization can hang over its payer, and over our payouts
	// after a reorganisation. It leaves room for clocks that are well off.
	maxSecondsLeft = 3600
)

var errChainSilent = fault.Unavailable.New("payments_unavailable",
	"payments cannot be checked just now; nobody was charged, so try again shortly").After(5 * time.Second)

// Ready returns a *fault.Error while no payment would be taken.
func (s *Service) Ready(ctx context.Context) error {
	return s.unavailable(s.cfg.Settler.Ready(ctx))
}

// unavailable turns our own trouble into an answer that tells the buyer it cost nothing.
func (s *Service) unavailable(err error) error {
	if err == nil || fault.Code(err) != "" {
		return err
	}
	s.cfg.Log.Warn("payments cannot be checked", "error", err)
	return errChainSilent
}

// verify returns the authorization as it is to be sent. The token itself is asked about signature, nonce and
// balance, so keys and contract wallets are judged exactly as they will be on chain.
func (s *Service) verify(ctx context.Context, payment x402.Payment, price int64) (Item, error) {
	signed := payment.Payload
	if err := payment.Complete(); err != nil {
		return Item{}, err
	}
	if err := payment.Meets(s.cfg.Network, s.treasury.Address, price); err != nil {
		return Item{}, err
	}
	if len(signed.Signature) > contracts.MaxSignatureBytes {
		return Item{}, x402.BadSignature.Refuse("the signature is over %d bytes", contracts.MaxSignatureBytes)
	}
	if err := s.Ready(ctx); err != nil {
		return Item{}, err
	}
	now, err := s.clock.now(ctx, s.cfg.Chain)
	if err != nil {
		return Item{}, s.unavailable(err)
	}
	switch auth := signed.Authorization; {
	case auth.ValidAfter > now:
		return Item{}, x402.TooEarly.Err()
	case auth.ValidBefore < now+minSecondsLeft:
		return Item{}, x402.TooLate.Refuse("validBefore must be at least %d seconds after the chain's time, %d", minSecondsLeft, now)
	case auth.ValidBefore > now+maxSecondsLeft:
		return Item{}, x402.TooLate.Refuse("validBefore must be at most %d seconds after the chain's time, %d", maxSecondsLeft, now)
	}

	verdict, err := s.checks.Do(signed)
	// Some signers end in 0 or 1 where the token wants 27 or 28. A contract's signature is its own business.
	if v := crypto.RecoveryIDOffset; err == nil && verdict.Reason == x402.BadSignature && !verdict.ContractPayer &&
		len(signed.Signature) == crypto.SignatureLength && signed.Signature[v] < 2 {
		signed.Signature = slices.Clone(signed.Signature)
		signed.Signature[v] += 27
		verdict, err = s.checks.Do(signed)
	}
	if err != nil {
		return Item{}, s.unavailable(err)
	}
	if verdict.Reason == x402.NoVerdict {
		return Item{}, errChainSilent
	}
	if verdict.Reason != "" {
		return Item{}, verdict.Reason.Err()
	}
	return Item{Signed: signed, ContractPayer: verdict.ContractPayer}, nil
}

// checkAll checks copies of one payment once, or all but the first would look spent before it is claimed.
func (s *Service) checkAll(ctx context.Context, all []x402.Signed) ([]Verdict, error) {
	type content struct {
		x402.Authorization
		signature string
	}
	var items []Item
	seen := map[content]int{}
	positions := slice.Map(all, func(signed x402.Signed) int {
		c := content{signed.Authorization, string(signed.Signature)}
		if _, ok := seen[c]; !ok {
			seen[c] = len(items)
			items = append(items, Item{Signed: signed})
		}
		return seen[c]
	})
	verdicts, err := s.admit(ctx, items)
	if err != nil {
		return nil, err
	}
	return slice.Map(positions, func(i int) Verdict { return verdicts[i] }), nil
}

// A chainClock tells the chain's time, and asks at most once a second.
type chainClock struct {
	mu    sync.Mutex
	asked time.Time
	time  int64
	err   error
}

func (c *chainClock) now(ctx context.Context, client *chain.Client) (x402.Number, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.asked) > time.Second {
		// The answer is shared, so one caller's leaving must not spoil it.
		head, err := client.Block(context.WithoutCancel(ctx), chain.Latest)
		c.asked, c.time, c.err = time.Now(), head.Time, err
	}
	return x402.Number(c.time), c.err
}
