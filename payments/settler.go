package payments

import (
	"context"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/payments/x402"
)

// A Settler gets authorizations onto the chain: our own relayer, or a facilitator.
type Settler interface {
	// Trusted says that its verdicts are the token's own. Another's are held against the token.
	Trusted() bool
	// Ready returns a *fault.Error while no new payment should be taken.
	Ready(ctx context.Context) error

	// Check says of each item whether the token would accept it now. The items share a payer or a payee.
	Check(ctx context.Context, items []Item) ([]Verdict, error)

	// Fit returns how many of the leading items, at least one, go into one call of Settle.
	Fit(items []Item) int
	// Parallel is the number of calls of Settle that may be under way for each direction.
	Parallel() int
	// Settle makes one attempt and returns when it is over. An error, or a verdict with no reason, says
	// nothing certain: the chain decides. block is where the attempt was mined, or 0 if that is not known.
	Settle(ctx context.Context, items []Item) (verdicts []Verdict, block int64, err error)

	// BookCosts books what attempts up to a final block have cost.
	BookCosts(ctx context.Context, final int64) error
}

// A gasPayer is a Settler with ETH of its own.
type gasPayer interface {
	Ether(ctx context.Context) (decimal.Decimal, error)
}

// An Item is an authorization to settle.
type Item struct {
	x402.Signed
	// ContractPayer is what Check said.
	ContractPayer bool
	// Label says what the cost of settling is booked under.
	Label string
}

// Packed returns the item as contracts take it.
func (i Item) Packed() contracts.Authorization {
	a := i.Authorization
	return contracts.Authorization{
		From: a.From, To: a.To, Value: uint64(a.Value), ValidAfter: uint64(a.ValidAfter), ValidBefore: uint64(a.ValidBefore),
		Nonce: a.Nonce, Signature: i.Signature, ContractPayer: i.ContractPayer,
	}
}

// A Verdict is a settler's word on one item.
type Verdict struct {
	// Reason is empty unless the item was refused.
	Reason x402.Reason
	// ContractPayer says that the payer has code, which may need more gas.
	ContractPayer bool
}

func (v Verdict) refused() bool { return v.Reason != "" }
