package gateway

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/fault"
)

// An AgentID is an id in a body, where bots send it as a number or as a string of digits.
type AgentID int64

// Schema implements [huma.SchemaProvider].
func (AgentID) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeInteger, Minimum: new(1.0)}, {Type: huma.TypeString, Pattern: `^[0-9]{1,18}$`}}}
}

// UnmarshalJSON implements [json.Unmarshaler].
func (id *AgentID) UnmarshalJSON(data []byte) error {
	var word games.Word
	if err := json.Unmarshal(data, &word); err != nil {
		return err
	}
	n, err := strconv.ParseInt(string(word), 10, 64)
	*id = AgentID(n)
	return err
}

// An Amount is USDC in a body, as a string or a number. It is read from its digits and never through a float.
type Amount struct{ games.Word }

// Schema implements [huma.SchemaProvider].
func (Amount) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeNumber}}, Examples: []any{"1.00"}}
}

var plainAmount = regexp.MustCompile(`^([0-9]{1,9}(\.[0-9]{0,6})?|\.[0-9]{1,6})$`)

var errAmount = fault.Invalid.New("invalid_amount", `an amount is USDC above zero, with a point and up to six decimals, such as "1.50"`)

func (a Amount) usdc() (decimal.Decimal, error) {
	amount, err := a.orZero()
	if amount.IsZero() {
		return amount, errAmount
	}
	return amount, err
}

func (a Amount) orZero() (decimal.Decimal, error) {
	text := strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(string(a.Word), "$"), "USDC"))
	if !plainAmount.MatchString(text) {
		return decimal.Zero, errAmount
	}
	return decimal.NewFromString(text)
}

// Older is the query of a list that runs from the newest.
type Older struct {
	Before int64 `query:"before" minimum:"0" doc:"For the next page, the last id seen."`
	Limit  int   `query:"limit" default:"50" minimum:"1" maximum:"500"`
}

// done is the answer of a route that has nothing more to say.
type done struct {
	Status string `json:"status"`
}
