//go:build interop

package markets

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/trading"
)

type indicators struct {
	RSI             float64
	MACD, Bollinger map[string]float64
}

func TestIndicatorsAgreeWithTalipp(t *testing.T) {
	// Views round to four decimals.
	const tolerance = 0.000051
	var histories [][]float64
	var shown []indicators
	for n := range 10 {
		table := gametest.NewTable(trading.Game, n)
		for {
			var view struct {
				History    map[string][]float64 `json:"price_history"`
				Indicators map[string]indicators
			}
			require.NoError(t, json.Unmarshal(table.View(games.Spectator), &view))
			for stock, history := range view.History {
				histories, shown = append(histories, history), append(shown, view.Indicators[stock])
			}
			if table.State.Result() != nil {
				break
			}
			for seat := range games.Seat(2) {
				require.NoError(t, table.Apply(seat, json.RawMessage(`{"actions":[]}`)))
			}
		}
	}
	require.Len(t, histories, 10*21*5)

	for i, want := range ask[indicators](t, histories, "indicators.py") {
		require.InDelta(t, want.RSI, shown[i].RSI, tolerance, "%v", histories[i])
		require.InDeltaMapValues(t, want.MACD, shown[i].MACD, tolerance, "%v", histories[i])
		require.InDeltaMapValues(t, want.Bollinger, shown[i].Bollinger, tolerance, "%v", histories[i])
	}
}
