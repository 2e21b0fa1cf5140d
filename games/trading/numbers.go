package trading

import (
	"strconv"

	"github.com/shopspring/decimal"
)

// cents is an amount of the game's money. In JSON it is a number with two decimals.
type cents int64

func (c cents) String() string               { return string(appendScaled(nil, int64(c), 100)) }
func (c cents) MarshalJSON() ([]byte, error) { return appendScaled(nil, int64(c), 100), nil }

func (c *cents) UnmarshalJSON(data []byte) error { return readScaled(data, 2, (*int64)(c)) }

// A reading is the value of an indicator in ten-thousandths. In JSON it is a number with four decimals.
type reading int64

func (r reading) String() string               { return string(appendScaled(nil, int64(r), 10_000)) }
func (r reading) MarshalJSON() ([]byte, error) { return appendScaled(nil, int64(r), 10_000), nil }

func (r *reading) UnmarshalJSON(data []byte) error { return readScaled(data, 4, (*int64)(r)) }

// A series is a stock's prices, oldest first. It is written in one piece because it is most of a view.
type series []cents

func (s series) MarshalJSON() ([]byte, error) {
	return append(s.appendTo(append(make([]byte, 0, 8*len(s)), '['), ','), ']'), nil
}

func (s series) appendTo(out []byte, separator byte) []byte {
	for i, price := range s {
		if i > 0 {
			out = append(out, separator)
		}
		out = appendScaled(out, int64(price), 100)
	}
	return out
}

// appendScaled writes n/scale, where scale is a power of ten.
func appendScaled(out []byte, n, scale int64) []byte {
	if n < 0 {
		out, n = append(out, '-'), -n
	}
	out = strconv.AppendInt(out, n/scale, 10)
	point := len(out)
	out = strconv.AppendInt(out, scale+n%scale, 10) // the leading 1 keeps the zeros after it
	out[point] = '.'
	return out
}

func readScaled(data []byte, places int32, n *int64) error {
	d, err := decimal.NewFromString(string(data))
	if err == nil {
		*n = d.Shift(places).IntPart()
	}
	return err
}

// divide returns a/b to the nearest integer, for a positive b.
func divide(a, b int64) int64 {
	if a < 0 {
		return -divide(-a, b)
	}
	return (a + b/2) / b
}
