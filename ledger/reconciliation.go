package ledger

import (
	"context"
	"time"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
)

// A Reconciliation is the outcome of holding the books against the chain. Amounts are USDC.
type Reconciliation struct {
	FinishedAt time.Time `json:"finished_at"`
	Agreed     bool      `json:"agreed"`
	// Movements were matched in the blocks from FirstBlock to Block, and balances compared at Block.
	FirstBlock int64           `json:"first_block"`
	Block      int64           `json:"block"`
	Movements  int64           `json:"movements"`
	OnChain    decimal.Decimal `json:"treasury_on_chain"`
	Books      Summary         `json:"books"`
	// Differences holds the first 1,000 of DifferenceCount.
	Differences     []Difference `json:"differences"`
	DifferenceCount int          `json:"difference_count"`
	// Unattributed lists the newest 1,000 arrivals that nobody asked for. They are no failure.
	Unattributed []Stray `json:"unattributed"`
	// PayoutsPaused says why payouts were paused when the run ended, or is empty.
	PayoutsPaused string `json:"payouts_paused,omitempty"`
}

// A Stray is a transfer that the gateway neither asked for nor made.
type Stray struct {
	Transaction string          `json:"transaction"`
	Wallet      string          `json:"wallet"`
	Amount      decimal.Decimal `json:"amount"`
}

// LastReconciliation returns the last run that could tell, or nil.
func (b *Books) LastReconciliation(ctx context.Context) (*Reconciliation, error) {
	last, err := database.Values[Reconciliation](ctx, b.db, `SELECT report FROM reconciliations ORDER BY id DESC LIMIT 1`)
	if len(last) == 0 {
		return nil, err
	}
	return &last[0], err
}
