package ledger

import (
	"context"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
)

// Balance returns an account's balance.
func Balance(ctx context.Context, db database.Querier, account Account) (decimal.Decimal, error) {
	var balance decimal.Decimal
	err := db.QueryRow(ctx, `SELECT coalesce(sum(balance), 0) FROM ledger_accounts WHERE name = $1`, account).Scan(&balance)
	return balance, err
}

// A Summary is the balance sheet, in USDC unless a field says otherwise. Always,
//
//	Treasury + Displaced + Unexplained = Liabilities + Unattributed + Fees - Losses
type Summary struct {
	Treasury decimal.Decimal `json:"treasury"`
	// Displaced is payments that a reorganisation removed and that may yet return.
	Displaced decimal.Decimal `json:"displaced"`
	// Unexplained left the treasury unasked.
	Unexplained decimal.Decimal `json:"unexplained"`

	// Liabilities is the players' money: the sum of the next five.
	Liabilities decimal.Decimal `json:"liabilities"`
	Held        decimal.Decimal `json:"held"`
	Pots        decimal.Decimal `json:"pots"`
	Owed        decimal.Decimal `json:"owed"`
	Sending     decimal.Decimal `json:"sending"`
	Credit      decimal.Decimal `json:"credit"`

	Unattributed decimal.Decimal `json:"unattributed"`
	Fees         decimal.Decimal `json:"fees"`
	Losses       decimal.Decimal `json:"losses"`
	GasETH       decimal.Decimal `json:"gas_eth"`

	// Withdrawable is the fees less the losses and what may yet become one. Below zero, the treasury is short.
	Withdrawable decimal.Decimal `json:"withdrawable"`
}

// classBalances totals the accounts by class.
func classBalances(ctx context.Context, db database.Querier) (map[string]decimal.Decimal, error) {
	var balances map[string]decimal.Decimal
	err := db.QueryRow(ctx, `
		SELECT jsonb_object_agg(class, balance) FROM (
			SELECT split_part(name, ':', 1) AS class, sum(balance) AS balance FROM ledger_accounts GROUP BY 1) classes`).Scan(&balances)
	return balances, err
}

// Summarize returns the balance sheet.
func Summarize(ctx context.Context, db database.Querier) (Summary, error) {
	balances, err := classBalances(ctx, db)
	if err != nil {
		return Summary{}, err
	}
	of := func(a Account) decimal.Decimal { return balances[a.Class()] }
	s := Summary{
		Treasury: of(Treasury).Neg(), Displaced: of(Displaced("")).Neg(), Unexplained: of(Suspense).Neg(),
		Held: of(Held("")), Pots: of(Pot("")), Owed: of(Owed("")), Sending: of(Sending("")), Credit: of(Credit("")),
		Unattributed: of(Unattributed), Fees: of(Fees), Losses: of(Losses).Neg(), GasETH: of(Gas),
	}
	s.Liabilities = decimal.Sum(s.Held, s.Pots, s.Owed, s.Sending, s.Credit)
	s.Withdrawable = s.Fees.Sub(decimal.Sum(s.Losses, s.Displaced, decimal.Max(s.Unexplained, decimal.Zero)))
	return s, nil
}
