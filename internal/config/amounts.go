package config

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/ledger"
)

// Amounts are read from their text, quoted or not, so none passes through a float.

var (
	digits  = regexp.MustCompile(`^(\d{1,20}(\.\d{1,20})?|\.\d{1,20})$`)
	maxUSDC = decimal.NewFromInt(1_000_000)
)

// quantity reads a number that is not negative, and says whether its unit came after it.
func quantity(text, unit, example string) (n decimal.Decimal, hasUnit bool, err error) {
	text, hasUnit = strings.CutSuffix(strings.ToLower(text), unit)
	switch text = strings.TrimSpace(text); {
	case strings.Contains(text, ","):
		return n, false, fmt.Errorf("a comma could mark decimals or thousands; write it with a point, such as %q", example)
	case !digits.MatchString(text):
		return n, false, fmt.Errorf("write a number that is zero or more, such as %q", example)
	}
	n, err = decimal.NewFromString(text)
	return n, hasUnit, err
}

var usdc = plain(func(text string) (decimal.Decimal, error) {
	text, dollars := strings.CutPrefix(text, "$")
	n, hasUnit, err := quantity(text, "usdc", "0.02")
	switch {
	case err != nil:
		return n, err
	case n.GreaterThan(maxUSDC):
		return n, fmt.Errorf("amounts are in USDC, and at most %s", maxUSDC)
	case !dollars && !hasUnit && !n.IsZero() && !strings.Contains(text, "."):
		// x402 itself counts in millionths, and prices are spoken of in cents.
		return n, fmt.Errorf(`%[1]s could mean USDC, cents or millionths; write it in USDC, as "%[1]s.00", "%s" or "%s"`,
			n, n.Shift(-2).StringFixed(2), n.Shift(-ledger.Decimals))
	case !n.Equal(n.Truncate(ledger.Decimals)):
		return n, fmt.Errorf("USDC has only %d decimal places", ledger.Decimals)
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
	n, percent, err := quantity(text, "%", "10%")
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
		n, hasUnit, err := quantity(text, "gwei", "0.1 gwei")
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
