package ledger

import (
	"regexp"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/fault"
)

// Decimals is the number of decimal places in USDC.
const Decimals = 6

const etherDecimals = 18

// FromMillionths turns the token's own unit into USDC.
func FromMillionths(n int64) decimal.Decimal { return decimal.New(n, -Decimals) }

// Millionths turns USDC into the token's own unit.
func Millionths(amount decimal.Decimal) int64 { return amount.Shift(Decimals).IntPart() }

var plainAmount = regexp.MustCompile(`^(\d{1,12}|\d{0,12}\.\d{1,6}0*)$`)

// ParseAmount reads an amount of USDC above zero, as an operator types it.
func ParseAmount(text string) (decimal.Decimal, error) {
	number := strings.TrimSpace(strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(text)), "USDC"))
	if plainAmount.MatchString(number) {
		if amount := decimal.RequireFromString(number); amount.IsPositive() {
			return amount, nil
		}
	}
	return decimal.Zero, fault.Invalid.New("invalid_amount",
		"%q is no amount; write USDC above zero as in 1250.50, with no comma or sign and at most %d decimals", text, Decimals)
}
