package config

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/amount"
	"github.com/agentarcade/arcade/ledger"
)

var (
	bareNumber = regexp.MustCompile(`^\s*\d+\s*$`)
	maxUSDC    = decimal.NewFromInt(1_000_000)
)

var usdc = plain(func(text string) (decimal.Decimal, error) {
	n, err := amount.USDC(text)
	switch {
	case err != nil:
		return n, err
	case n.GreaterThan(maxUSDC):
		return n, fmt.Errorf("amounts are in USDC, and at most %s", maxUSDC)
	case bareNumber.MatchString(text) && !n.IsZero():
		// x402 itself counts in millionths, and prices are spoken of in cents.
		return n, fmt.Errorf(`%[1]s could mean USDC, cents or millionths; write it in USDC, as "%[1]s.00", "%s" or "%s"`,
			n, n.Shift(-2).StringFixed(2), n.Shift(-ledger.Decimals))
	}
	return n, nil
})

var chessPrice = plain(func(text string) (decimal.Decimal, error) {
	if n, err := usdc.parse(text); err != nil || !n.IsZero() {
		return n, errors.New("chess is always free; remove this setting")
	}
	return decimal.Zero, nil
})

var share = plain(func(text string) (decimal.Decimal, error) {
	n, percent, err := amount.Number(text, "%", "10%")
	one := decimal.NewFromInt(1)
	switch {
	case err != nil:
		return n, err
	case percent:
		n = n.Shift(-2)
	case n.GreaterThanOrEqual(one):
		return n, errors.New(`this could be a share or a percentage; write it with its sign, such as "10%"`)
	}
	if n.GreaterThan(one) {
		return n, errors.New("it cannot be more than 100%")
	}
	return n, nil
})

const gweiDecimals = 9

var gasPrice = format[*big.Int]{
	parse: func(text string) (*big.Int, error) {
		n, hasUnit, err := amount.Number(text, "gwei", "0.1 gwei")
		wei := n.Shift(gweiDecimals).BigInt()
		switch {
		case err != nil:
			return nil, err
		case !hasUnit:
			return nil, errors.New(`this could be wei, gwei or ETH; write it with its unit, such as "0.1 gwei"`)
		case wei.Sign() == 0:
			return nil, errors.New("it must be above zero, or nothing is ever sold")
		}
		return wei, nil
	},
	show: func(wei *big.Int) string { return decimal.NewFromBigInt(wei, -gweiDecimals).String() + " gwei" },
}
