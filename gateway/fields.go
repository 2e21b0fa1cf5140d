package gateway

import (
	"encoding/json"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/amount"
	"github.com/agentarcade/arcade/ledger"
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

func (a Amount) usdc() (decimal.Decimal, error) { return ledger.ParseAmount(string(a.Word)) }

func (a Amount) orZero() (decimal.Decimal, error) {
	if n, err := amount.USDC(string(a.Word)); err == nil && n.IsZero() {
		return n, nil
	}
	return a.usdc()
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
