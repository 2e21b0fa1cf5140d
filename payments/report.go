package payments

import (
	"context"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/x402"
)

const (
	defaultListed = 100
	maxListed     = 1000
)

// A Filter chooses payments. Its zero value chooses the newest 100.
type Filter struct {
	// Wallet is the payer of a payment in and the payee of a payout, in any case.
	Wallet   string
	Statuses []Status
	// Before is the ID of the last entry of the previous page.
	Before int64
	// Limit is at most 1,000.
	Limit int
}

// An Entry is a payment or payout as its wallet and the operator see it.
type Entry struct {
	ID        int64           `json:"id"`
	Direction string          `json:"direction" enum:"in,out" doc:"in is a payment to the arcade, and out a payout"`
	Wallet    string          `json:"wallet"`
	Amount    decimal.Decimal `json:"amount"`
	Status    Status          `json:"status"`
	Reason    x402.Reason     `json:"reason,omitempty"`
	TxHash    string          `json:"transaction,omitempty"`
	Label     string          `json:"label,omitempty"`
	CreatedAt time.Time       `json:"created_at"`
}

// List returns payments and payouts, newest first.
func (s *Service) List(ctx context.Context, f Filter) ([]Entry, error) {
	// Only the conditions in use are written, so that each kind of filter gets its own plan and index.
	where, args := "true", pgx.NamedArgs{"limit": defaultListed}
	if f.Limit > 0 {
		args["limit"] = min(f.Limit, maxListed)
	}
	if f.Wallet != "" {
		if !common.IsHexAddress(f.Wallet) {
			return nil, errNotAWallet
		}
		where, args["wallet"] = where+" AND counterparty = @wallet", common.HexToAddress(f.Wallet).Hex()
	}
	if f.Before > 0 {
		where, args["before"] = where+" AND id < @before", f.Before
	}
	for _, status := range f.Statuses {
		if !slices.Contains(statuses, status) {
			return nil, fault.Invalid.New("unknown_status", "%.40q is not a payment's status; use one of %v", status, statuses)
		}
	}
	if len(f.Statuses) > 0 {
		where, args["statuses"] = where+" AND status = ANY (@statuses)", f.Statuses
		if !slices.Contains(f.Statuses, Paid) {
			where += " AND status <> 'paid'"
		}
	}
	return database.All[Entry](ctx, s.cfg.DB, `
		SELECT id, CASE WHEN payout_number IS NULL THEN 'in' ELSE 'out' END, counterparty, value * 0.000001,
			status, reason, tx_hash, label, created_at
		FROM payments WHERE `+where+` ORDER BY id DESC LIMIT @limit`, args)
}

// Stats is the state of the pipeline, for metrics.
type Stats struct {
	// Pending counts both directions.
	Pending, Parked, Displaced int64
	// OldestPending is 0 when nothing is pending.
	OldestPending time.Duration
	// BlocksBehind is how far the books are behind the node's head.
	BlocksBehind int64
	// RelayerETH is nil if there is no relayer.
	RelayerETH *decimal.Decimal
}

// Stats reads the database and then the chain. If only the chain fails, the counts come with the error.
func (s *Service) Stats(ctx context.Context) (Stats, error) {
	var stats Stats
	var booked int64
	err := s.cfg.DB.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE status = 'pending'), count(*) FILTER (WHERE status = 'parked'),
			count(*) FILTER (WHERE status = 'displaced'),
			coalesce(now() - min(created_at) FILTER (WHERE status = 'pending'), '0'), (SELECT booked_block FROM deployment)
		FROM payments WHERE status IN ('pending', 'displaced', 'parked')`).
		Scan(&stats.Pending, &stats.Parked, &stats.Displaced, &stats.OldestPending, &booked)
	if err != nil {
		return stats, err
	}
	head, err := s.cfg.Chain.Block(ctx, chain.Latest)
	if err != nil {
		return stats, err
	}
	stats.BlocksBehind = max(0, head.Number-booked)
	if relayer, ok := s.cfg.Settler.(gasPayer); ok {
		ether, err := relayer.Ether(ctx)
		if err != nil {
			return stats, err
		}
		stats.RelayerETH = &ether
	}
	return stats, nil
}

// Wasted counts the payments in that were sent and then failed, in the time up to now. One that a check
// refused cost no gas, and is not counted.
func (s *Service) Wasted(ctx context.Context, since time.Duration) (int, error) {
	var n int
	err := s.cfg.DB.QueryRow(ctx, `SELECT count(*) FROM payments WHERE wasted_at > now() - $1::interval`, since).Scan(&n)
	return n, err
}
