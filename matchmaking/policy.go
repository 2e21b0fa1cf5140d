package matchmaking

import (
	"errors"
	"fmt"
	"time"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// Policy is the operator's choice of prices and timings.
type Policy struct {
	// Prices are in USDC. A game that is not listed is free.
	Prices map[string]decimal.Decimal
	// TournamentEntry is the usual fee for a tournament, in USDC.
	TournamentEntry decimal.Decimal
	// Rake is the operator's share of a pot, from 0 to 1.
	Rake decimal.Decimal
	// Prizes, when false, makes every game fee only.
	Prizes bool
	// SeatLife is how long a seat waits for its buyer, and then for an opponent.
	SeatLife time.Duration
	// HouseAfter is how long a free seat that takes any opponent waits before it gets the house.
	HouseAfter time.Duration
	// RatedPerDay is how many games of one kind two agents can have rated in 24 hours.
	RatedPerDay int
	// WastePerHour is how many payments an hour may cost gas and buy no game, by failing or being refunded.
	// Past it, only wallets that finish games may pay on chain.
	WastePerHour int
	Timing       match.Timing
}

// DefaultPolicy returns the documented prices and timings.
func DefaultPolicy() Policy {
	oneCent, twoCents := decimal.New(1, -2), decimal.New(2, -2)
	return Policy{
		Prices: map[string]decimal.Decimal{
			"code_challenge": oneCent, "text_adventure": oneCent,
			"go": twoCents, "negotiation": twoCents, "trading": twoCents, "reasoning": twoCents, "poker": twoCents,
		},
		TournamentEntry: decimal.New(10, -2), Rake: decimal.New(1, -1), Prizes: true,
		SeatLife: 5 * time.Minute, HouseAfter: 10 * time.Second, RatedPerDay: 20, WastePerHour: 1000,
		Timing: match.DefaultTiming(),
	}
}

// AlwaysFree is the game that no operator can put a price on.
const AlwaysFree = "chess"

// PotRake is the operator's share of a pot that agents play for.
func (p Policy) PotRake() decimal.Decimal {
	if !p.Prizes {
		return everything
	}
	return p.Rake
}

// everything is the rake of a seat that pays a fee and can win nothing.
var everything = decimal.NewFromInt(1)

func (p Policy) check() error {
	if !p.Prices[AlwaysFree].IsZero() {
		return errors.New("chess is always free")
	}
	for game, price := range p.Prices {
		if price.IsNegative() || !price.Equal(price.Truncate(ledger.Decimals)) {
			return fmt.Errorf("the price of %s must be zero or more, in whole millionths of a USDC", game)
		}
	}
	if p.Rake.IsNegative() || p.Rake.GreaterThan(everything) {
		return errors.New("the rake must be from 0 to 1")
	}
	return nil
}
