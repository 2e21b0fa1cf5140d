package planfile

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/shopspring/decimal"
)

// seconds is written as a time with its unit.
type seconds int

// items returns a list's values. A value that is no list is a list of one.
func items(value *unstable.Node) (all []*unstable.Node) {
	if value.Kind != unstable.Array {
		return []*unstable.Node{value}
	}
	for it := value.Children(); it.Next(); {
		all = append(all, it.Node())
	}
	return all
}

func assignEach[T any](list *[]T, value *unstable.Node) error {
	for _, item := range items(value) {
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

var plainNumber = regexp.MustCompile(`^[0-9]{0,9}\.?[0-9]{1,9}$`)

func assign(to any, value *unstable.Node) (err error) {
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
	if value.Kind == unstable.Array || value.Kind == unstable.InlineTable {
		return errors.New("write a plain value, with no list or table in it")
	}
	text := strings.TrimSpace(string(value.Data))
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
		if text = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, "$"), "USDC")); !plainNumber.MatchString(text) {
			return fmt.Errorf("%.20q is not a number such as 0.25, with a point", text)
		}
		*to, err = decimal.NewFromString(text)
	}
	return err
}

func count(text string) (int, error) {
	n, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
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
