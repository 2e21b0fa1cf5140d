package ledger

import "github.com/shopspring/decimal"

// Decimals is the number of decimal places in USDC.
const Decimals = 6

const etherDecimals = 18

// FromMillionths turns the token's own unit into USDC.
func FromMillionths(n int64) decimal.Decimal { return decimal.New(n, -Decimals) }

// Millionths turns USDC into the token's own unit.
func Millionths(amount decimal.Decimal) int64 { return amount.Shift(Decimals).IntPart() }
