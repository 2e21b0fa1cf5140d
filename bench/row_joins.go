package main

import "fmt"

func paidJoins(t *trial) {
	for _, level := range []struct {
		wallets int
		times   float64
	}{{size(16, 2), 1}, {size(256, 8), 2}, {size(1024, 32), 5}} {
		t.report.rates(fmt.Sprintf("Paid joins a second, settled, %s wallets", count(level.wallets)),
			t.ourPaidRate(level.wallets), t.paidRate(peerSeller, level.wallets), peerName, level.times)
	}
}

func (t *trial) ourPaidRate(wallets int) float64 {
	if t.paidRates[wallets] == 0 {
		t.paidRates[wallets] = t.paidRate(ourSeller, wallets)
	}
	return t.paidRates[wallets]
}

// paidRate has each wallet join as soon as its last join was answered, after one join to warm up.
func (t *trial) paidRate(open func(*trial) seller, wallets int) float64 {
	return apart(t, func(t *trial) float64 {
		s := open(t)
		// A wallet can settle only once in a block.
		purchases, conns := s.purchases(t, wallets, int(span()/blockTime)+3), t.dialMany(s.address, wallets)
		t.each(wallets, func(i int) { purchases[i][0].make(conns[i]) })
		joins := t.measure(fmt.Sprintf("Paid join, %d wallets, %s", wallets, s.name), func() int {
			return t.repeat(wallets, func(i, round int) bool {
				if round+1 == len(purchases[i]) {
					return false
				}
				purchases[i][round+1].make(conns[i])
				return true
			})
		}, s.server)
		s.requireSold(t, wallets+joins.ops)
		return joins.rate()
	})
}
