package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/games"
)

func describeVersusGame(game versus.Game) string {
	one, other := game.Sides[0], game.Sides[1]
	text := "a draw"
	switch {
	case game.LeftOut != "":
		text = "left out"
	case one.Result == games.Win:
		text = one.Name + " wins"
	case other.Result == games.Win:
		text = other.Name + " wins"
	}
	switch {
	case one.GameID == 0 || other.GameID == 0:
	case one.GameID == other.GameID:
		text = fmt.Sprintf("game %d: %s", one.GameID, text)
	default:
		text = fmt.Sprintf("games %d and %d: %s", one.GameID, other.GameID, text)
	}
	return printable(fmt.Sprintf("%s (%s)", text, game.Reason))
}

func printVersusReport(out io.Writer, report versus.Report) error {
	fmt.Fprintf(out, "\n%s: %d of %d games count", printable(report.Game), report.Counted, report.Planned)
	for _, cause := range slices.Sorted(maps.Keys(report.LeftOut)) {
		fmt.Fprintf(out, "; %d left out (%s)", report.LeftOut[cause], cause)
	}
	fmt.Fprint(out, "\n\n")
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	line := func(label string, cell func(versus.Total) string) {
		fmt.Fprintf(table, "%s\t%s\t%s\n", label, cell(report.Totals[0]), cell(report.Totals[1]))
	}
	line("", func(t versus.Total) string { return printable(t.Name) })
	line("Won, drawn, lost", func(t versus.Total) string { return fmt.Sprintf("%d, %d, %d", t.Wins, t.Draws, t.Losses) })
	line("Win rate (95% interval)", func(t versus.Total) string {
		if t.WinRate == nil {
			return "-"
		}
		return fmt.Sprintf("%.0f%% (%.0f%% to %.0f%%)", 100*t.WinRate.Value, 100*t.WinRate.Low, 100*t.WinRate.High)
	})
	if model.HasHints(report.Game) {
		line("Missed wins, blocks", func(t versus.Total) string { return fmt.Sprintf("%d, %d", t.MissedWins, t.MissedBlocks) })
	}
	line("Malformed, illegal", func(t versus.Total) string { return fmt.Sprintf("%d, %d", t.Malformed, t.Illegal) })
	line("Retries", func(t versus.Total) string { return fmt.Sprint(t.Retries) })
	line("Forfeits", func(t versus.Total) string { return fmt.Sprint(t.Forfeits) })
	line("Provider retries", func(t versus.Total) string { return fmt.Sprint(t.ProviderRetries) })
	line("Tokens in, out", func(t versus.Total) string { return fmt.Sprintf("%d, %d", t.InputTokens, t.OutputTokens) })
	line("Latency median, p95", func(t versus.Total) string {
		if t.Latency == nil {
			return "-"
		}
		return fmt.Sprintf("%d ms, %d ms", t.Latency.Median, t.Latency.P95)
	})
	return table.Flush()
}
