package payments

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/x402"
)

// A Purchase is what a payment is for.
type Purchase struct {
	Price decimal.Decimal
	// Merchant names an entry of [Config.Merchants], which is handed Item.
	Merchant string
	Item     any
	// Label is what the books file the payment under.
	Label string
	// Proofs are things that only this buyer knows. A payment's signature becomes public, so sending it
	// again repeats the first answer only for someone who shares a proof with the first sender.
	Proofs []string
	// Admit, if it is set, may turn a payer away. It cannot refuse a payment that has been taken already.
	Admit func(ctx context.Context, payer string) error
}

// ErrRepeated answers a payment that has been seen before, from someone who may be a bystander.
var ErrRepeated = fault.Conflict.New("payment_repeated",
	"this payment was already presented; to get its first answer, repeat the first request with its token or Idempotency-Key")

// Charge checks, claims and settles a payment. It returns once the payment is paid or [Payment.Declined], or
// still [Pending] when patience or ctx runs out; the payment then goes on by itself.
//
// An *x402.RefusedError means that no money moved. An unknown outcome is never an error.
func (s *Service) Charge(ctx context.Context, payment x402.Payment, purchase Purchase) (Payment, error) {
	proofs := slice.Map(purchase.Proofs, func(proof string) string {
		sum := sha256.Sum256([]byte(proof))
		return hex.EncodeToString(sum[:])
	})
	var claimed *Payment
	var item Item
	var refusal error
	if purchase.Admit != nil {
		refusal = purchase.Admit(ctx, payment.Payload.Authorization.From.Hex())
	}
	if refusal == nil {
		item, refusal = s.verify(ctx, payment, ledger.Millionths(purchase.Price))
	}
	if refusal == nil {
		var err error
		if claimed, err = s.claims.Do(claim{item, purchase, proofs}); err != nil {
			return Payment{}, err
		}
	}
	if claimed == nil {
		// A payment that we claimed earlier looks spent or expired by now, and must not get a 402: its
		// sender would pay again.
		auth := payment.Payload.Authorization
		first, err := s.lookups.Do(identify(auth.From, auth.Nonce))
		switch {
		case err != nil:
			return Payment{}, err
		case first == nil && refusal != nil:
			return Payment{}, refusal
		case first == nil || first.Merchant != purchase.Merchant ||
			!slices.ContainsFunc(proofs, func(p string) bool { return slices.Contains(first.Proofs, p) }):
			return Payment{}, ErrRepeated
		}
		claimed = first
	}

	p := s.await(ctx, *claimed)
	if p.Reason != "" && !p.Declined() {
		return p, p.Reason.Err()
	}
	return p, nil
}

func (s *Service) await(ctx context.Context, p Payment) Payment {
	changed, cancel := s.cfg.Hub.Subscribe(notify.For(paymentTopic, p.ID))
	defer cancel()
	patience := time.After(s.cfg.Patience)
	for p.Status == Pending {
		// After a failed read the outcome is simply still unknown.
		if latest, _ := s.lookups.Do(p.identity()); latest != nil && latest.Status != Pending {
			return *latest
		}
		select {
		case <-changed:
		case <-patience:
			return p
		case <-ctx.Done():
			return p
		}
	}
	return p
}
