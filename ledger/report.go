package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
)

// A Report is a period's business. Days without an entry are left out.
type Report struct {
	Days  []Day   `json:"days"`
	Total Figures `json:"total"`
}

// A Day is the business of one day in UTC.
type Day struct {
	Day   string        `json:"day"`
	Games []GameFigures `json:"games"`
	Total Figures       `json:"total"`
	// Liabilities is the players' money at the day's end.
	Liabilities decimal.Decimal `json:"liabilities"`
}

// GameFigures are one game's. Game is empty for what belongs to none, such as payouts, which are netted.
type GameFigures struct {
	Game string `json:"game"`
	Figures
}

// Figures are sums in USDC, but for gas.
type Figures struct {
	Entries decimal.Decimal `json:"entries"`
	Revenue decimal.Decimal `json:"revenue"`
	Prizes  decimal.Decimal `json:"prizes"`
	Refunds decimal.Decimal `json:"refunds"`
	Losses  decimal.Decimal `json:"losses"`
	// LiabilityChange is how much the players' money grew.
	LiabilityChange decimal.Decimal `json:"liability_change"`
	GasETH          decimal.Decimal `json:"gas_eth"`
}

func (f Figures) add(g Figures) Figures {
	return Figures{
		f.Entries.Add(g.Entries), f.Revenue.Add(g.Revenue), f.Prizes.Add(g.Prizes), f.Refunds.Add(g.Refunds),
		f.Losses.Add(g.Losses), f.LiabilityChange.Add(g.LiabilityChange), f.GasETH.Add(g.GasETH),
	}
}

// Report sums a period by day and game, oldest first. Revenue and losses include corrections.
func (b *Books) Report(ctx context.Context, period Period) (Report, error) {
	start, end, err := period.bounds()
	if err != nil {
		return Report{}, err
	}
	type row struct {
		Day time.Time
		GameFigures
	}
	var rows []row
	var now Summary
	err = b.read(ctx, func(tx pgx.Tx) (err error) {
		if now, err = Summarize(ctx, tx); err != nil {
			return err
		}
		// Liabilities are counted back from now, so that a report of recent days reads no older entry.
		rows, err = database.All[row](ctx, tx, `
			SELECT day, game,
				sum(amount * (kind = 'entry' AND destination = 'pot')::int),
				sum(amount * ((destination = 'fees')::int - (source = 'fees' AND kind <> 'withdrawal')::int)),
				sum(amount * (kind = 'prize')::int),
				sum(amount * (kind = 'refund')::int),
				sum(amount * ((source = 'losses')::int - (destination = 'losses')::int)),
				sum(amount * ((destination = ANY ($2))::int - (source = ANY ($2))::int)),
				sum(amount * ((destination = 'gas')::int - (source = 'gas')::int))
			FROM (
				SELECT (created_at AT TIME ZONE 'UTC')::date AS day, coalesce(game, '') AS game, kind,
					split_part(source, ':', 1) AS source, split_part(destination, ':', 1) AS destination, sum(amount) AS amount
				FROM ledger_transfers WHERE created_at >= $1 GROUP BY 1, 2, 3, 4, 5) flows
			GROUP BY day, game ORDER BY day DESC, game = '', game`, start, playersClasses)
		return err
	})
	report, liabilities := Report{Days: []Day{}}, now.Liabilities
	for _, r := range rows {
		if r.Day.Before(end) {
			if name := r.Day.Format(time.DateOnly); len(report.Days) == 0 || report.Days[len(report.Days)-1].Day != name {
				report.Days = append(report.Days, Day{Day: name, Liabilities: liabilities})
			}
			day := &report.Days[len(report.Days)-1]
			day.Games, day.Total, report.Total = append(day.Games, r.GameFigures), day.Total.add(r.Figures), report.Total.add(r.Figures)
		}
		liabilities = liabilities.Sub(r.LiabilityChange)
	}
	slices.Reverse(report.Days)
	return report, err
}
