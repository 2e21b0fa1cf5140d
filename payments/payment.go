package payments

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/sale"
	"github.com/agentarcade/arcade/payments/x402"
)

// A Status is a stage in a payment's life.
type Status string

const (
	// Pending is claimed, with the outcome unknown.
	Pending Status = "pending"
	// Paid is on the chain.
	Paid Status = "paid"
	// Failed was refused by the token or expired. It stays public and may still arrive.
	Failed Status = "failed"
	// Declined was never sent, because the buyer already had what it was for. It too may still arrive.
	Declined Status = "declined"
	// Returned arrived after it had failed or been declined, and is owed back.
	Returned Status = "returned"
	// Displaced was on the chain until a reorganisation.
	Displaced Status = "displaced"
	// Lost was displaced and has expired since.
	Lost Status = "lost"
	// Parked is a payout that the token refuses, most likely to a blocked wallet. It is tried again now and then.
	Parked Status = "parked"
)

var statuses = []Status{Pending, Paid, Failed, Declined, Returned, Displaced, Lost, Parked}

// reasonDeclined stands in the reason of a declined payment. A payment with any reason bought nothing.
const reasonDeclined = "declined"

// A Payment is one authorization, in or out. Amounts are in millionths.
type Payment struct {
	ID     int64
	Payer  string
	Nonce  string
	Payee  string
	Value  int64
	Price  int64
	Status Status
	Reason x402.Reason
	TxHash string
	// Reference is the merchant's id for what was bought, or for what the buyer already had.
	Reference int64
	Merchant  string
	Label     string
	// Proofs are hashes of what the first sender knew and a bystander would not.
	Proofs []string
}

const paymentColumns = `id, payer, nonce, payee, value, price, status, reason, tx_hash, reference, merchant, label, proofs`

// Declined reports whether the merchant declined the payment.
func (p Payment) Declined() bool { return p.Reason == reasonDeclined }

func (p Payment) held() ledger.Account { return ledger.Held(strconv.FormatInt(p.ID, 10)) }

func (p Payment) displaced() ledger.Account { return ledger.Displaced(strconv.FormatInt(p.ID, 10)) }

func (p Payment) order() sale.Order {
	return sale.Order{PaymentID: p.ID, Wallet: p.Payer, Price: ledger.FromMillionths(p.Price), Account: p.held(), Purse: ledger.Owed(p.Payer), Reference: p.Reference}
}

// An identity is what makes two payments the same one. It is built from decoded bytes, never from a header's text.
type identity struct{ payer, nonce string }

func identify(payer common.Address, nonce common.Hash) identity {
	return identity{payer.Hex(), nonce.Hex()}
}

func (p Payment) identity() identity { return identity{p.Payer, p.Nonce} }

// find returns the payment with each identity, or nil. suffix ends the query.
func find(ctx context.Context, db database.Querier, ids []identity, suffix string) ([]*Payment, error) {
	found, err := database.All[Payment](ctx, db, `
		SELECT `+paymentColumns+` FROM unnest($1::text[], $2::text[]) wanted (payer, nonce) JOIN payments USING (payer, nonce) `+suffix,
		slice.Map(ids, func(i identity) string { return i.payer }),
		slice.Map(ids, func(i identity) string { return i.nonce }))
	return slice.Align(ids, found, Payment.identity), err
}

func (s *Service) lookUpAll(ctx context.Context, ids []identity) ([]*Payment, error) {
	return find(ctx, s.cfg.DB, ids, "")
}

// byMerchant calls do once for each merchant that has payments in the list, with their positions in it.
func (s *Service) byMerchant(payments []Payment, do func(m sale.Merchant, orders []sale.Order, positions []int) error) error {
	groups := map[string][]int{}
	for i, p := range payments {
		groups[p.Merchant] = append(groups[p.Merchant], i)
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		merchant, ok := s.cfg.Merchants[name]
		if !ok {
			return fmt.Errorf("no merchant is named %q", name)
		}
		orders := slice.Map(groups[name], func(i int) sale.Order { return payments[i].order() })
		if err := do(merchant, orders, groups[name]); err != nil {
			return fmt.Errorf("merchant %s: %w", name, err)
		}
	}
	return nil
}

func paymentIDs(payments []Payment) []int64 {
	return slice.Map(payments, func(p Payment) int64 { return p.ID })
}
