// Package amount reads numbers as people type them. Each is read from its digits, so none passes through a float.
// An error leaves out the text, which may be a secret in the wrong place.
package amount

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/shopspring/decimal"
)

const usdcDecimals = 6

var digits = regexp.MustCompile(`^(\d{1,20}(\.\d{1,20})?|\.\d{1,20})$`)

// Number reads a number that is not negative, and says whether its unit, given in lower case, came after it.
func Number(text, unit, example string) (n decimal.Decimal, hasUnit bool, err error) {
	text, hasUnit = strings.CutSuffix(strings.ToLower(strings.TrimSpace(text)), unit)
	switch text = strings.TrimSpace(text); {
	case strings.Contains(text, ","):
		return n, false, fmt.Errorf("a comma could mark decimals or thousands; write it with a point, such as %q", example)
	case !digits.MatchString(text):
		return n, false, fmt.Errorf("write a number that is zero or more, such as %q", example)
	}
	n, err = decimal.NewFromString(text)
	return n, hasUnit, err
}

// USDC reads zero or more whole millionths, written as 0.02, $0.02 or 0.02 USDC.
func USDC(text string) (decimal.Decimal, error) {
	n, _, err := Number(strings.TrimPrefix(strings.TrimSpace(text), "$"), "usdc", "0.02")
	if err == nil && !n.Equal(n.Truncate(usdcDecimals)) {
		return n, fmt.Errorf("USDC has only %d decimal places", usdcDecimals)
	}
	return n, err
}
