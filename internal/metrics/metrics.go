// Package metrics reads the state of the arcade for Prometheus, at each scrape. Every gateway reports the same.
package metrics

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/payments"
)

// Sources are what is read.
type Sources struct {
	Floor    *matchmaking.Service
	Payments *payments.Service
	Books    *ledger.Books
	Desk     *operator.Desk
}

// NewRegistry returns a registry with the arcade's gauges and the process's.
func NewRegistry(s Sources) *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{s}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return registry
}

type collector struct{ Sources }

// Describe names nothing, since naming by a trial scrape would read the database at start.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Second)
	defer cancel()
	to := sink(out)
	err := errors.Join(c.play(ctx, to), c.switches(ctx, to), c.books(ctx, to), c.payments(ctx, to))
	to.gauge("scrape_complete", "0 if the database or the chain could not be read, so that gauges are missing.", flag(err == nil))
}

type sink chan<- prometheus.Metric

// gauge sends a value, with a label's name and value if it has one.
func (s sink) gauge(name, help string, value float64, label ...string) {
	half := len(label) / 2
	s <- prometheus.MustNewConstMetric(prometheus.NewDesc("arcade_"+name, help, label[:half], nil), prometheus.GaugeValue, value, label[half:]...)
}

func flag(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (c collector) play(ctx context.Context, to sink) error {
	to.gauge("gas_waste_budget_spent", "1 while wallets with no finished game are turned away.", flag(c.Floor.Wasteful()))
	lengths, err := c.Floor.QueueLengths(ctx)
	if err != nil {
		return err
	}
	for game, length := range lengths {
		to.gauge("queued_seats", "Seats in the public queues.", float64(length), "game", game)
	}
	playing, err := c.Floor.SeatsInPlay(ctx)
	if err == nil {
		to.gauge("playing_seats", "Seats in live matches.", float64(playing))
	}
	return err
}

func (c collector) switches(ctx context.Context, to sink) error {
	switches, err := c.Desk.Switches(ctx)
	for _, s := range switches {
		to.gauge("switch_on", "The operator's switches. Reconciliation turns payouts off too.", flag(s.On), "name", s.Name)
	}
	return err
}

func (c collector) books(ctx context.Context, to sink) error {
	s, err := c.Books.Summary(ctx)
	if err != nil {
		return err
	}
	for name, amount := range map[string]decimal.Decimal{
		"treasury": s.Treasury, "liabilities": s.Liabilities, "fees": s.Fees, "losses": s.Losses, "unattributed": s.Unattributed, "unexplained": s.Unexplained,
	} {
		to.gauge("ledger_usdc", "The balance sheet.", amount.InexactFloat64(), "total", name)
	}
	to.gauge("gas_spent_eth", "Gas booked so far.", s.GasETH.InexactFloat64())
	last, err := c.Books.LastReconciliation(ctx)
	if last != nil {
		to.gauge("reconciled_timestamp_seconds", "When reconcile last finished.", float64(last.FinishedAt.Unix()))
		to.gauge("reconcile_agreed", "1 if books and chain agreed then.", flag(last.Agreed))
	}
	return err
}

func (c collector) payments(ctx context.Context, to sink) error {
	to.gauge("settler_ready", "0 while gas is too dear or the chain is out of reach.", flag(c.Payments.Ready(ctx) == nil))
	s, err := c.Payments.Stats(ctx)
	if err != nil {
		return err
	}
	for status, count := range map[string]int64{"pending": s.Pending, "parked": s.Parked, "displaced": s.Displaced} {
		to.gauge("open_payments", "Payments and payouts that are not settled.", float64(count), "status", status)
	}
	to.gauge("oldest_pending_seconds", "The age of the oldest pending payment or payout.", s.OldestPending.Seconds())
	to.gauge("blocks_behind", "How far the books are behind the chain.", float64(s.BlocksBehind))
	if s.RelayerETH != nil {
		to.gauge("relayer_eth", "What the relayer has for gas.", s.RelayerETH.InexactFloat64())
	}
	return nil
}
