package ledger

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
)

// A Deployment says which treasury the books are about, and how far they have followed its chain.
type Deployment struct {
	ID       string
	ChainID  int64
	Token    string
	Treasury string
	// Start is the block at which the books were opened.
	Start Position
	// Booked is the last block whose movements are in the books.
	Booked Position
	// Final is the last booked block that is safe from reorganisation.
	Final Position
	// PayoutsPaused says why payouts are paused, or is empty.
	PayoutsPaused string
}

// A Position is a block.
type Position struct {
	Number int64
	Hash   string
}

// ReadDeployment returns the deployment. Its error wraps pgx.ErrNoRows before a gateway has first started.
func ReadDeployment(ctx context.Context, db database.Querier) (Deployment, error) {
	var d Deployment
	err := db.QueryRow(ctx, `
		SELECT id, chain_id, token, treasury, start_block, start_hash, booked_block, booked_hash, final_block, final_hash,
			coalesce(payouts_paused, '')
		FROM deployment`).Scan(&d.ID, &d.ChainID, &d.Token, &d.Treasury, &d.Start.Number, &d.Start.Hash,
		&d.Booked.Number, &d.Booked.Hash, &d.Final.Number, &d.Final.Hash, &d.PayoutsPaused)
	if errors.Is(err, pgx.ErrNoRows) {
		err = fmt.Errorf("the books are not open yet; start the gateway once (%w)", err)
	}
	return d, err
}

// PausePayouts stops all payouts for a reason. The empty reason lets them go on.
func PausePayouts(ctx context.Context, db database.Querier, reason string) error {
	_, err := db.Exec(ctx, `UPDATE deployment SET payouts_paused = nullif($1, '')`, reason)
	return err
}
