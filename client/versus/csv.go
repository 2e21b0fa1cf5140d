package versus

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"github.com/agentarcade/arcade/internal/sheet"
)

var columns = []string{
	"row", "game", "player", "number", "game_id", "seat", "result", "score", "left_out", "reason",
	"wins", "draws", "losses", "win_rate", "win_rate_low", "win_rate_high",
	"retries", "malformed", "illegal", "forfeits", "missed_wins", "missed_blocks",
	"provider_retries", "input_tokens", "output_tokens", "latency_median_ms", "latency_p95_ms",
}

// A row leaves the columns that it lacks empty.
type row map[string]any

// WriteCSV writes a "total" row for each contender, and then a "game" row for each contender in each game.
func (r Report) WriteCSV(out io.Writer) error {
	records := [][]string{columns}
	for _, total := range r.Totals {
		cells := row{"row": "total", "game": r.Game, "player": total.Name, "wins": total.Wins, "draws": total.Draws, "losses": total.Losses}
		if rate := total.WinRate; rate != nil {
			cells["win_rate"], cells["win_rate_low"], cells["win_rate_high"] = rate.Value, rate.Low, rate.High
		}
		records = append(records, cells.record(total.Counts))
	}
	for _, game := range r.Games {
		for _, side := range game.Sides {
			cells := row{
				"row": "game", "game": r.Game, "player": side.Name, "number": game.Number, "seat": side.Seat,
				"result": string(side.Result), "left_out": game.LeftOut, "reason": game.Reason,
			}
			if side.GameID != 0 {
				cells["game_id"] = side.GameID
			}
			if side.Score != nil {
				cells["score"] = *side.Score
			}
			records = append(records, cells.record(side.Counts))
		}
	}
	return csv.NewWriter(out).WriteAll(records)
}

func (r row) record(c Counts) []string {
	r["retries"], r["malformed"], r["illegal"], r["forfeits"] = c.Retries, c.Malformed, c.Illegal, c.Forfeits
	r["missed_wins"], r["missed_blocks"] = c.MissedWins, c.MissedBlocks
	r["provider_retries"], r["input_tokens"], r["output_tokens"] = c.ProviderRetries, c.InputTokens, c.OutputTokens
	if latency := latencyOf(c.Latencies); latency != nil {
		r["latency_median_ms"], r["latency_p95_ms"] = latency.Median, latency.P95
	}
	record := make([]string, len(columns))
	for i, column := range columns {
		switch value := r[column].(type) {
		case nil:
		case string:
			record[i] = sheet.Cell(value)
		case float64:
			record[i] = strconv.FormatFloat(value, 'f', -1, 64)
		default:
			record[i] = fmt.Sprint(value)
		}
	}
	return record
}
