package event

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
)

func (e Event) pot() ledger.Account { return ledger.Pot(fmt.Sprint(e.Kind, "-", e.ID)) }

// start returns the transfers that fill the pot, which are posted with whatever the first step leads to.
func (e *Event) start(ctx context.Context, tx pgx.Tx, entrants []Entry) ([]ledger.Transfer, error) {
	err := e.become(ctx, tx, Active, entrants, func(Entry) string { return "has started. The heartbeat shows what is due." })
	return slice.Map(entrants, func(en Entry) ledger.Transfer { return e.transfer(en, ledger.KindEntry, en.Stake, e.pot(), e.Price) }), err
}

func (e Event) cancel(ctx context.Context, tx pgx.Tx, entrants []Entry, reason string, transfers []ledger.Transfer) error {
	for _, en := range entrants {
		if e.Status == Active {
			en.Stake = e.pot()
		}
		transfers = append(transfers, e.transfer(en, ledger.KindRefund, en.Stake, en.Purse, e.Price))
	}
	e.Reason = reason
	err := e.become(ctx, tx, Cancelled, entrants, func(Entry) string {
		return "is cancelled (" + reason + ")." + inWords(" %s USDC is refunded.", e.Price)
	})
	if err != nil {
		return err
	}
	return ledger.Post(ctx, tx, transfers...)
}

func (e Event) complete(ctx context.Context, tx pgx.Tx, entrants []Entry, ranking [][]int64, transfers []ledger.Transfer) error {
	placed := e.divide(entrants, ranking)
	if len(placed) != len(entrants) {
		return fmt.Errorf("%s %d ranks %d of its %d entrants", e.Kind, e.ID, len(placed), len(entrants))
	}
	fee := e.Price.Mul(decimal.NewFromInt(int64(len(entrants))))
	for _, en := range placed {
		fee = fee.Sub(en.Prize)
		transfers = append(transfers, e.transfer(en, ledger.KindPrize, e.pot(), en.Purse, en.Prize))
	}
	rake := e.transfer(Entry{}, ledger.KindFee, e.pot(), ledger.Fees, fee)
	rake.Key = fmt.Sprintf("event:%d:fee", e.ID)
	_, err := tx.Exec(ctx, `
		UPDATE entries SET place = p.place, prize = p.prize::numeric
		FROM unnest($1::bigint[], $2::integer[], $3::text[]) p (entry, place, prize) WHERE id = p.entry`,
		slice.Map(placed, func(en Entry) int64 { return en.ID }),
		slice.Map(placed, func(en Entry) int { return en.Place }),
		slice.Map(placed, func(en Entry) string { return en.Prize.String() }))
	if err != nil {
		return err
	}
	err = e.become(ctx, tx, Completed, placed, func(en Entry) string {
		return fmt.Sprintf("is over, and your place is %d of %d.", en.Place, len(placed)) + inWords(" Your prize is %s USDC.", en.Prize)
	})
	if err != nil {
		return err
	}
	return ledger.Post(ctx, tx, append(transfers, rake)...)
}

// divide gives each ranked entrant its place and prize. Those who tie share what their places come to, rounded
// down, so a leftover millionth goes to the operator.
func (e Event) divide(entrants []Entry, ranking [][]int64) (placed []Entry) {
	unplaced := slice.Index(entrants, func(en Entry) int64 { return en.AgentID })
	for _, tied := range ranking {
		if len(tied) == 0 {
			continue
		}
		above, percent := len(placed), 0
		for _, p := range e.Split[min(above, len(e.Split)):min(above+len(tied), len(e.Split))] {
			percent += p
		}
		prize, _ := e.Prizes().Mul(decimal.NewFromInt(int64(percent))).QuoRem(decimal.NewFromInt(int64(100*len(tied))), ledger.Decimals)
		for _, agent := range tied {
			if en, ok := unplaced[agent]; ok {
				en.Place, en.Prize = above+1, prize
				placed = append(placed, en)
				delete(unplaced, agent)
			}
		}
	}
	return placed
}

func inWords(format string, amount decimal.Decimal) string {
	if amount.IsZero() {
		return ""
	}
	return fmt.Sprintf(format, amount)
}
