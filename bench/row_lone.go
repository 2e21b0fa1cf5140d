package main

import (
	"fmt"
	"time"
)

func loneJoin(t *trial) {
	ours, theirs := t.loneTimings(ourSeller).median(), t.loneTimings(peerSeller).median()
	twoBlocks := float64(2 * blockTime.Milliseconds())
	t.report.figure(figure{
		"A lone paid join, median", millis(ours), millis(theirs) + ", " + peerName, ours / theirs,
		fmt.Sprintf("within two blocks (%g ms), and never behind", twoBlocks), ours <= twoBlocks && ours <= theirs,
	})
}

func (t *trial) loneTimings(open func(*trial) seller) timings {
	return apart(t, func(t *trial) (took timings) {
		s, joins := open(t), size(30, 4)
		purchases, c := s.purchases(t, 2, joins/2+1), t.dial(s.address)
		purchases[0][0].make(c)
		purchases[1][0].make(c)
		t.measure("Lone join, "+s.name, func() int {
			start := time.Now()
			for i := range joins {
				// The joins begin at evenly spread moments of a block, whenever the one before ended.
				phase := blockTime * time.Duration(i) / time.Duration(joins)
				t.sleep(blockTime - (time.Since(start)+blockTime-phase)%blockTime)
				took.time(func() { purchases[i%2][1+i/2].make(c) })
			}
			return joins
		}, s.server)
		s.requireSold(t, 2+joins)
		return took
	})
}
