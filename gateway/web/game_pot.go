package web

import (
	"context"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/x402"
)

// A gamePot is a game's money, from the chain and back to it. A free game's has no lines.
type gamePot struct {
	Total, Fee decimal.Decimal
	Lines      []potLine
	// Pending says that a prize or refund has yet to reach the chain.
	Pending bool
	// Explorer followed by a transaction's hash is its page. It is empty where no explorer knows the chain.
	Explorer string
}

type potLine struct {
	Kind, Wallet string
	Amount       decimal.Decimal
	// Status stands in for Transaction while that is empty.
	Status, Transaction string
}

var awardStatusWords = map[ledger.AwardStatus]string{
	ledger.AwardOwed:    "Waiting for the next payout",
	ledger.AwardSending: "On its way",
	ledger.AwardCredit:  "Kept as credit",
	ledger.AwardOffset:  "Taken back by a correction",
}

var transactionPages = map[uint64]string{
	x402.Base.ChainID:        "https://basescan.org/tx/",
	x402.BaseSepolia.ChainID: "https://sepolia.basescan.org/tx/",
}

func (s *site) gamePot(ctx context.Context, matchID int64) (gamePot, error) {
	trail, err := s.Books.Trail(ctx, matchID)
	pot := gamePot{Fee: trail.Fee}
	// A dev chain has Base Sepolia's id, but none of its transactions.
	if !s.Dev {
		pot.Explorer = transactionPages[s.Payments.Network().ChainID]
	}
	for _, stake := range trail.Entries {
		line := potLine{"Entry", stake.Wallet, stake.Amount, "Being confirmed again", stake.Transaction}
		if stake.FromCredit {
			line.Status = "From credit"
		}
		pot.Total, pot.Lines = pot.Total.Add(stake.Amount), append(pot.Lines, line)
	}
	pot.add("Prize", trail.Prizes)
	pot.add("Refund", trail.Refunds)
	return pot, err
}

func (p *gamePot) add(kind string, awards []ledger.Award) {
	for _, award := range awards {
		line := potLine{Kind: kind, Wallet: award.Wallet, Amount: award.Amount, Status: awardStatusWords[award.Status]}
		if award.Payout != nil {
			line.Transaction = award.Payout.Transaction
		}
		p.Pending = p.Pending || award.Status == ledger.AwardOwed || award.Status == ledger.AwardSending
		p.Lines = append(p.Lines, line)
	}
}
