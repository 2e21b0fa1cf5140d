package ledger

import (
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/amount"
	"github.com/agentarcade/arcade/internal/fault"
)

// Decimals is the number of decimal places in USDC.
const Decimals = 6

const etherDecimals = 18

// FromMillionths turns the token's own unit into USDC.
func FromMillionths(n int64) decimal.Decimal { return decimal.New(n, -Decimals) }

// Millionths turns USDC into the token's own unit.
func Millionths(usdc decimal.Decimal) int64 { return usdc.Shift(Decimals).IntPart() }

// maxAmount keeps an amount's millionths within an int64.
var maxAmount = decimal.New(1, 12)

// ParseAmount reads an amount of USDC above zero, as a person types it.
func ParseAmount(text string) (decimal.Decimal, error) {
	if n, err := amount.USDC(text); err == nil && n.IsPositive() && n.LessThan(maxAmount) {
		return n, nil
	}
	return decimal.Zero, fault.Invalid.New("invalid_amount",
		"%.40q is no amount; write USDC above zero as in 1250.50, with no comma or sign and at most %d decimals", text, Decimals)
}
