package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/shopspring/decimal"
	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
)

// overviewPeriods are the days that the overview can cover. A report reads every entry of its period.
var overviewPeriods = []int{7, 30, 90}

// nodePatience keeps a silent node from holding up the page that is needed most then.
const nodePatience = 3 * time.Second

type operatorOverview struct {
	Periods []link
	Total   ledger.Figures
	// Days has the days with entries, newest first.
	Days         []ledger.Day
	Revenue, Gas dayChart
	Books        ledger.Summary
	// Players is the percentage of the treasury that is theirs, and Short is what the treasury lacks.
	Players float64
	Short   decimal.Decimal
	Last    *ledger.Reconciliation
	Stats   payments.Stats
	// NodeDown says that Stats has its counts alone.
	NodeDown bool
	Off      []operator.Switch
}

func (o *office) overview(c *gin.Context, who operatorSession) error {
	days, _ := strconv.Atoi(c.DefaultQuery("days", "30"))
	if !slices.Contains(overviewPeriods, days) {
		return fault.Invalid.New("invalid_period", "the overview covers one of %v days; for any other period use `arcade ledger report`", overviewPeriods)
	}
	page := operatorOverview{Periods: slice.Map(overviewPeriods, func(n int) link {
		return link{Text: countOf(n, "day"), URL: fmt.Sprint("/operator?days=", n), Current: n == days}
	})}
	group, ctx := errgroup.WithContext(c.Request.Context())
	group.Go(func() error { return page.readBusiness(ctx, o.Books, days) })
	group.Go(func() (err error) { page.Books, err = o.Books.Summary(ctx); return err })
	group.Go(func() (err error) { page.Last, err = o.Books.LastReconciliation(ctx); return err })
	group.Go(func() (err error) { page.Off, err = o.Desk.Switches(ctx); return err })
	var nodeErr error
	group.Go(func() error {
		ctx, cancel := context.WithTimeout(ctx, nodePatience)
		defer cancel()
		page.Stats, nodeErr = o.Payments.Stats(ctx)
		return nil
	})
	if err := group.Wait(); err != nil {
		return err
	}
	page.NodeDown = nodeErr != nil
	page.Off = slices.DeleteFunc(page.Off, func(s operator.Switch) bool { return s.On })
	page.Short = page.Books.Withdrawable.Neg()
	if whole := decimal.Max(page.Books.Treasury, page.Books.Liabilities); whole.IsPositive() {
		page.Players = 100 * page.Books.Liabilities.Div(whole).InexactFloat64()
	}
	return o.show(c, http.StatusOK, who, "overview", page)
}

func (page *operatorOverview) readBusiness(ctx context.Context, books *ledger.Books, days int) error {
	first := time.Now().UTC().AddDate(0, 0, 1-days)
	day := func(n int) string { return first.AddDate(0, 0, n).Format(time.DateOnly) }
	report, err := books.Report(ctx, ledger.Period{From: day(0), To: day(days - 1)})
	if err != nil {
		return err
	}
	busy := slice.Index(report.Days, func(d ledger.Day) string { return d.Day })
	revenue, gas := make([]decimal.Decimal, days), make([]decimal.Decimal, days)
	for n := range days {
		revenue[n], gas[n] = busy[day(n)].Total.Revenue, busy[day(n)].Total.GasETH
	}
	slices.Reverse(report.Days)
	page.Total, page.Days = report.Total, report.Days
	page.Revenue, page.Gas = newDayChart("Revenue", "USDC", first, revenue), newDayChart("Gas", "ETH", first, gas)
	return nil
}
