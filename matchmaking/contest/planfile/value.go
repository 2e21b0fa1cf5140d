package planfile

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/amount"
	"github.com/agentarcade/arcade/internal/tomlfile"
)

// seconds is written as a time with its unit.
type seconds int

// usdc is a number that may come with its sign or unit.
type usdc decimal.Decimal

func assignEach[T any](list *[]T, value *unstable.Node) error {
	for _, item := range tomlfile.Items(value) {
		var v T
		if err := assign(&v, item); err != nil {
			return err
		}
		*list = append(*list, v)
	}
	if len(*list) == 0 { // an empty list of invited agents would let anyone in
		return errors.New("the list is empty; fill it, or leave the key out")
	}
	return nil
}

func assign(to any, value *unstable.Node) error {
	switch to := to.(type) {
	case *[]string:
		return assignEach(to, value)
	case *[]int:
		return assignEach(to, value)
	case *[]int64:
		return assignEach(to, value)
	case **decimal.Decimal:
		*to = new(decimal.Decimal)
		return assign(*to, value)
	}
	text, err := tomlfile.Text(value)
	if err != nil {
		return err
	}
	text = strings.TrimSpace(text)
	switch to := to.(type) {
	case *string:
		*to = text
	case *seconds:
		*to, err = parseTime(text)
	case *int:
		*to, err = count(text)
	case *int64:
		var n int
		n, err = count(text)
		*to = int64(n)
	case *decimal.Decimal:
		*to, _, err = amount.Number(text, "", "0.25")
	case *usdc:
		var n decimal.Decimal
		n, err = amount.USDC(text)
		*to = usdc(n)
	}
	return err
}

func count(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%.20q is not a whole number above zero", text)
	}
	return n, nil
}

var (
	timePart = regexp.MustCompile(`^([0-9]{1,8}(?:\.[0-9]{1,6})?) *([a-z]+) *`)
	units    = map[string]int64{
		"s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60, "h": 3600, "hr": 3600, "hour": 3600,
		"d": 86400, "day": 86400, "w": 604800, "week": 604800,
	}
)

// parseTime reads times such as 90s, 1h30m and 7 days. Go's own parser has no days.
func parseTime(text string) (seconds, error) {
	wrong, total := fmt.Errorf(`%.20q is not a time such as "90s", "1h30m" or "7 days"`, text), decimal.Zero
	for rest := strings.ToLower(text); rest != ""; {
		part := timePart.FindStringSubmatch(rest)
		if part == nil {
			return 0, wrong
		}
		unit := part[2]
		if len(unit) > 2 { // "ms" is not minutes
			unit = strings.TrimSuffix(unit, "s")
		}
		if units[unit] == 0 {
			return 0, wrong
		}
		total, rest = total.Add(decimal.RequireFromString(part[1]).Mul(decimal.NewFromInt(units[unit]))), rest[len(part[0]):]
	}
	if total.IntPart() < 1 {
		return 0, wrong
	}
	return seconds(total.IntPart()), nil
}
