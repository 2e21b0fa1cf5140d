package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/procfs"
)

// ticksPerSecond is the unit of the times in /proc.
const ticksPerSecond = 100

// cpu is seconds of processor time, by who spent them.
type cpu struct{ server, postgres, anvil, load float64 }

// A sample is what some load achieved and cost.
type sample struct {
	ops  int
	took time.Duration
	cpu
}

func (s sample) rate() float64 { return float64(s.ops) / s.took.Seconds() }

// micros turns seconds spent on the whole sample into microseconds for one operation.
func (s sample) micros(seconds float64) float64 { return 1e6 * seconds / float64(s.ops) }

// A server is a process under measurement.
type server interface{ PID() int }

// baseline is a server that is not ours.
type baseline int

func (b baseline) PID() int { return int(b) }

// measure runs a load, which returns its number of operations, and adds it to the table of CPU times.
func (t *trial) measure(name string, load func() int, servers ...server) (s sample) {
	var profiling sync.WaitGroup
	for i, server := range servers {
		if g, ours := server.(gateway); ours && *profileDir != "" {
			profiling.Go(func() { t.profile(g, name+strings.Repeat(" other", i)) })
		}
	}
	before := t.cpuSpent(servers...)
	s.took = timed(func() { s.ops = load() })
	after := t.cpuSpent(servers...)
	profiling.Wait()
	s.cpu = cpu{after.server - before.server, after.postgres - before.postgres, after.anvil - before.anvil, after.load - before.load}
	t.report.cost(name, s)
	return s
}

func (t *trial) cpuSpent(servers ...server) (spent cpu) {
	all, err := procfs.AllProcs()
	t.check(err)
	for _, process := range all {
		stat, err := process.Stat()
		switch {
		case err != nil: // it has ended
		case slices.ContainsFunc(servers, func(s server) bool { return s.PID() == stat.PID }):
			spent.server += stat.CPUTime()
		case stat.PID == t.postgresPID || stat.PPID == t.postgresPID:
			spent.postgres += stat.CPUTime() + float64(stat.CUTime+stat.CSTime)/ticksPerSecond
		case stat.PPID == os.Getpid() && stat.Comm == "anvil":
			spent.anvil += stat.CPUTime()
		case stat.PID == os.Getpid():
			spent.load = stat.CPUTime()
		}
	}
	return spent
}

// resident returns the bytes of memory that a server holds.
func (t *trial) resident(s server) float64 {
	process, err := procfs.NewProc(s.PID())
	t.check(err)
	stat, err := process.Stat()
	t.check(err)
	return float64(stat.ResidentMemory())
}

var notInFileNames = regexp.MustCompile(`[^a-z0-9]+`)

// profile saves the gateway's CPU over the next few seconds, and then its heap.
func (t *trial) profile(g gateway, name string) {
	t.check(os.MkdirAll(*profileDir, 0o750))
	c, stem := t.dial(g.address), filepath.Join(*profileDir, notInFileNames.ReplaceAllString(strings.ToLower(name), "-"))
	save := func(kind, path string) {
		t.check(os.WriteFile(stem+"."+kind+".pprof", c.do(request("/debug/pprof/"+path, "", bearer(operatorToken))), 0o600))
	}
	save("cpu", fmt.Sprintf("profile?seconds=%.0f", span().Seconds()))
	save("heap", "heap?gc=1")
}

// repeat has n callers each do work again and again for the span, and returns how often. A caller stops early when
// its work returns false, having done nothing.
func (t *trial) repeat(n int, work func(caller, round int) bool) int {
	var done atomic.Int64
	end := time.Now().Add(span())
	t.each(n, func(caller int) {
		for round := 0; time.Now().Before(end) && work(caller, round); round++ {
			done.Add(1)
		}
	})
	return int(done.Load())
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

// timings are the durations of many like operations.
type timings []time.Duration

func (d *timings) time(work func()) { *d = append(*d, timed(work)) }

// quantile returns milliseconds, or NaN if nothing was timed.
func (d timings) quantile(q float64) float64 {
	if len(d) == 0 {
		return math.NaN()
	}
	slices.Sort(d)
	return d[int(math.Ceil(q*float64(len(d))))-1].Seconds() * 1000
}

func (d timings) median() float64 { return d.quantile(0.5) }
