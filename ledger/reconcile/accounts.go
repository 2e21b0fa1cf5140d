package reconcile

import (
	"context"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/ledger"
)

// checkAccounts adds up every transfer again and compares the sums with the stored balances.
func (r *run) checkAccounts(ctx context.Context) error {
	type drift struct {
		Account        ledger.Account
		Stored, Summed decimal.Decimal
	}
	drifts, err := database.All[drift](ctx, r.tx, `
		SELECT name, sum(stored), sum(summed) FROM (
			SELECT name, balance AS stored, 0 AS summed FROM ledger_accounts
			UNION ALL SELECT source, 0, -amount FROM ledger_transfers
			UNION ALL SELECT destination, 0, amount FROM ledger_transfers) legs
		GROUP BY name HAVING sum(stored) <> sum(summed) OR ledger_overdrawn(name, sum(stored)) ORDER BY name LIMIT $1`, maxListed)
	for _, d := range drifts {
		if d.Stored.Equal(d.Summed) {
			r.add(ledger.Differ(ledger.CodeOverdrawn, d.Account, decimal.Zero, ledger.Place{}, "account %s stands at %s", d.Account, d.Stored))
		} else {
			r.add(ledger.Differ(ledger.CodeAccountBalance, d.Account, d.Summed, ledger.Place{},
				"account %s stands at %s, but its transfers add up to %s", d.Account, d.Stored, d.Summed))
		}
	}
	return err
}

// checkTreasury compares the balances. If nothing else explains a gap, the opening balance is what is wrong.
func (r *run) checkTreasury(ctx context.Context) error {
	gap := r.report.Books.Treasury.Sub(r.report.OnChain)
	if gap.IsZero() {
		return nil
	}
	at := r.opening()
	opening, err := ledger.TreasuryBookings(ctx, r.tx, at.Block, at.Block)
	for _, b := range opening {
		gap = gap.Add(b.Received)
	}
	d := ledger.Differ(ledger.CodeTreasuryBalance, ledger.Treasury, gap, at,
		"the treasury holds %s USDC on chain and %s in the books", r.report.OnChain, r.report.Books.Treasury)
	if r.report.DifferenceCount > 0 {
		d.ID, d.Expected, d.Place = "", r.report.OnChain.Neg(), ledger.Place{}
	}
	r.add(d)
	return err
}

func (r *run) checkSuspense(ctx context.Context) error {
	open, err := ledger.InSuspense(ctx, r.tx)
	for _, b := range open {
		if b.Received.IsNegative() {
			r.add(ledger.Differ(ledger.CodeUnknownOutflow, ledger.Suspense, decimal.Zero, b.Place,
				"%s USDC left the treasury for %s, and the books do not know why", b.Received.Neg(), b.Wallet))
		} else {
			r.add(ledger.Differ(ledger.CodeOverExplained, ledger.Suspense, decimal.Zero, b.Place,
				"%s USDC is explained as gone to %s, and is still in the treasury", b.Received, b.Wallet))
		}
	}
	return err
}

func (r *run) listUnattributed(ctx context.Context) (err error) {
	r.report.Unattributed, err = database.All[ledger.Stray](ctx, r.tx, `
		SELECT tx_hash, coalesce(wallet, ''), amount FROM ledger_transfers t
		WHERE destination = 'unattributed' AND source = 'treasury' AND NOT EXISTS (SELECT FROM ledger_transfers WHERE key = t.key || ':reversed')
		ORDER BY id DESC LIMIT $1`, maxListed)
	return err
}
