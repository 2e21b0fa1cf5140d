package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory. The collector only counts it.
var ballast []byte //nolint:unused // being reachable is its use

// tuneCollector lets 64 MB of garbage gather, and beyond that a third of the live heap. Go's default collects a small,
// busy heap many times a second, and lets a large, idle one double.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 192<<20)
		debug.SetGCPercent(33)
	}
}
