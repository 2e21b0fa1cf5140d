// Package credit lets a wallet prepay once, and then buy with no transaction at all.
package credit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/batch"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/sale"
)

const maxBatch = 500

// A Service keeps credit. It is also the [sale.Merchant] of deposits.
type Service struct {
	db        *pgxpool.Pool
	merchants map[string]sale.Merchant
	spends    *batch.Batcher[spend, outcome]
}

// New returns a Service that buys from the same merchants as payments do.
func New(db *pgxpool.Pool, merchants map[string]sale.Merchant) *Service {
	s := &Service{db: db, merchants: merchants}
	s.spends = batch.New(maxBatch, s.spendAll)
	return s
}

// lock makes whatever takes from credit go in turn, so that a balance which was enough stays enough. It comes
// before any merchant's lock and the ledger's, which locking the accounts' own rows would not.
func lock(ctx context.Context, tx pgx.Tx) error { return database.Lock(ctx, tx, "credit") }

type spend struct {
	wallet string
	payments.Purchase
}

type outcome struct {
	sale.Reservation
	refusal error
}

// Spend buys from a wallet's credit, in one transaction. A declined purchase costs nothing.
func (s *Service) Spend(wallet string, purchase payments.Purchase) (sale.Reservation, error) {
	out, err := s.spends.Do(spend{wallet, purchase})
	if err != nil {
		return sale.Reservation{}, err
	}
	return out.Reservation, out.refusal
}

func (s *Service) spendAll(ctx context.Context, spends []spend) ([]outcome, error) {
	out := make([]outcome, len(spends))
	err := pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		if err := lock(ctx, tx); err != nil {
			return err
		}
		left, err := spendable(ctx, tx, slice.Map(spends, func(s spend) string { return s.wallet }))
		if err != nil {
			return err
		}
		ids, err := database.NextIDs(ctx, tx, "credit_uses", len(spends))
		if err != nil {
			return err
		}
		orders := make([]sale.Order, len(spends))
		affordable := map[string][]int{}
		for i, sp := range spends {
			purse := ledger.Credit(sp.wallet)
			if left[purse].LessThan(sp.Price) {
				out[i].refusal = tooLittle(left[purse], sp.Price, moreCredit)
				continue
			}
			left[purse] = left[purse].Sub(sp.Price)
			orders[i] = sale.Order{Wallet: sp.wallet, Price: sp.Price, Account: ledger.Held(fmt.Sprint("credit-", ids[i])), Purse: purse, Item: sp.Item}
			affordable[sp.Merchant] = append(affordable[sp.Merchant], i)
		}

		var transfers []ledger.Transfer
		for _, name := range slices.Sorted(maps.Keys(affordable)) {
			positions := affordable[name]
			reservations, err := s.merchants[name].Reserve(ctx, tx, slice.Map(positions, func(i int) sale.Order { return orders[i] }))
			if err != nil {
				return err
			}
			var sold []sale.Order
			for j, i := range positions {
				if out[i].Reservation = reservations[j]; reservations[j].Declined {
					continue
				}
				o := orders[i]
				o.Reference = reservations[j].Reference
				sold = append(sold, o)
				transfers = append(transfers, ledger.Transfer{
					Key: fmt.Sprint("credit:", ids[i]), Kind: ledger.KindEntry, Source: o.Purse, Destination: o.Account, Amount: o.Price,
					Labels: ledger.Labels{Wallet: o.Wallet, Game: spends[i].Label},
				})
			}
			more, err := s.merchants[name].Deliver(ctx, tx, sold)
			if err != nil {
				return err
			}
			transfers = append(transfers, more...)
		}
		return ledger.Post(ctx, tx, transfers...)
	})
	return out, err
}

var moreCredit = fmt.Sprintf("POST /api/wallet/deposit adds to it, and beyond %d USDC a deposit counts once it is final on chain", trusted)

// trusted is how much of a wallet's deposits can be spent before they are final, in USDC. It is the most that
// the operator loses to one wallet if a reorganisation removes them.
const trusted = 5

// spendable returns each wallet's credit, less what it may not spend yet.
func spendable(ctx context.Context, tx pgx.Tx, wallets []string) (map[ledger.Account]decimal.Decimal, error) {
	found := map[ledger.Account]decimal.Decimal{}
	rows, _ := tx.Query(ctx, `
		SELECT name, greatest(0, balance - greatest(0, (
			SELECT sum(amount) FROM credit_moves d WHERE d.wallet = w AND kind = 'deposit' AND created_at > now() - interval '1 day'
				AND (SELECT status = 'displaced' OR status = 'paid' AND (SELECT final_block FROM deployment) < (
					SELECT max(block) FROM ledger_transfers WHERE payment_id = d.payment_id AND 'treasury' IN (source, destination))
				FROM payments WHERE id = d.payment_id)) - $2))
		FROM (SELECT DISTINCT unnest($1::text[])) wallets (w) JOIN ledger_accounts ON name = 'credit:' || w`, wallets, trusted)
	var name ledger.Account
	var balance decimal.Decimal
	_, err := pgx.ForEachRow(rows, []any{&name, &balance}, func() error { found[name] = balance; return nil })
	return found, err
}

func tooLittle(balance, needed decimal.Decimal, remedy string) error {
	return fault.Conflict.New("insufficient_credit", "this takes %s USDC and you can use %s; %s", needed, balance, remedy)
}

// Has reports whether a wallet has any credit.
func (s *Service) Has(ctx context.Context, wallet string) (bool, error) {
	balance, err := ledger.Balance(ctx, s.db, ledger.Credit(wallet))
	return balance.IsPositive(), err
}
