package matchmaking

import (
	"context"
	"time"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/agents"
)

// goodwill is how many payments an hour a wallet may take back unplayed before its finished games no longer speak for it.
const goodwill = 25

var errWasteful = fault.Unavailable.New("new_wallets_paused",
	"too many payments have bought no game this hour, so only wallets that finish games may pay for now; nothing was charged").After(5 * time.Minute)

// AdmitPayer refuses a wallet that should not be taken money from on chain. asItself says that no agent's token
// came with the payment.
func (s *Service) AdmitPayer(ctx context.Context, wallet string, asItself bool) error {
	if asItself {
		known, err := s.Agents.Wallet(wallet)
		if err != nil {
			return err
		}
		if known != nil && known.Banned {
			return agents.ErrBanned
		}
	}
	if !s.wasteful.Load() {
		return nil
	}
	var plays bool
	err := s.cfg.DB.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM seats WHERE wallet = $1 AND wallet <> '' AND status = 'finished')
			AND (SELECT count(*) FROM unplayed_returns WHERE wallet = $1 AND created_at > now() - interval '1 hour') < $2`,
		wallet, goodwill).Scan(&plays)
	if err == nil && !plays {
		return errWasteful
	}
	return err
}

// countWaste adds up the hour's payments that cost gas and bought no game: those that failed, and those that
// went back out on chain unplayed.
func (s *Service) countWaste(ctx context.Context) error {
	failed, err := s.cfg.FailedPayments(ctx, time.Hour)
	if err != nil {
		return err
	}
	var returned int
	err = s.cfg.DB.QueryRow(ctx, `SELECT count(*) FROM unplayed_returns WHERE created_at > now() - interval '1 hour'`).Scan(&returned)
	if err == nil {
		s.wasteful.Store(failed+returned >= s.cfg.WastePerHour)
	}
	return err
}

// Wasteful reports whether the hour's budget for wasted gas is spent.
func (s *Service) Wasteful() bool { return s.wasteful.Load() }

// Ban shuts an agent out, or lets it back in. Its waiting seats are refunded; its games and its money stay its own.
func (s *Service) Ban(ctx context.Context, agent int64, banned bool) error {
	if err := s.Agents.SetBanned(ctx, agent, banned); err != nil || !banned {
		return err
	}
	seats, err := s.OpenSeats(ctx, agent)
	if err != nil {
		return err
	}
	return s.cancel(ctx, slice.Map(seats, seatID), ReasonBanned)
}
