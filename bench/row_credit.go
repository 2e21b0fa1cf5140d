package main

import (
	"fmt"
	"net/http"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/ledger"
)

func creditJoins(t *trial) {
	// Blocks bound the paid joins of the smaller crowd, and processors those of the larger.
	for _, wallets := range []int{size(256, 8), size(1024, 32)} {
		ours := apart(t, func(t *trial) float64 { return creditRate(t, wallets) })
		t.report.rates(fmt.Sprintf("Joins from credit a second, %s wallets", count(wallets)), ours, t.ourPaidRate(wallets), "our paid joins", 2)
	}
}

func creditRate(t *trial, wallets int) float64 {
	const deposit = funds / 1_000_000
	a := t.newArcade()
	players, conns := a.depositors(wallets, deposit), t.dialMany(a.address, wallets)
	a.http.CloseIdleConnections()
	joins := t.measure(fmt.Sprintf("Join from credit, %d wallets", wallets), func() int {
		return t.repeat(wallets, func(i, round int) bool {
			conns[i].do(request(joinPath, t.joinBody(i, round, client.PayWithCredit), bearer(players[i].Token)), http.StatusCreated, http.StatusAccepted)
			return true
		})
	}, a.gateway)

	a.requireCount(joins.ops, `seats WHERE status IN ('queued', 'matched')`)
	books, err := ledger.Summarize(t.ctx, a.db)
	t.check(err)
	require.EqualValues(t, wallets*funds-joins.ops*entryPrice, ledger.Millionths(books.Credit), "the credit that is left")
	a.reconcile()
	return joins.rate()
}
