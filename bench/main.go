// Command bench measures the real binary over HTTP, each figure beside a baseline from the same run, and prints
// Markdown. Every row checks that its work was really done. It needs Linux, and Anvil from `make interop-tools`.
//
//	go run ./bench [-quick] [-only NAME,...] [-profile DIR] [-soak TIME]
//
// It exits 1 if a row could not be measured. A missed target is only reported.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A row is one measurement, or a few that share their set-up.
type row struct {
	name string
	run  func(*trial)
	// extra rows run only when they are named.
	extra bool
}

var rows = []row{
	{name: "joins", run: paidJoins},
	{name: "lone", run: loneJoin},
	{name: "gas", run: gasUsed},
	{name: "credit", run: creditJoins},
	{name: "moves", run: durableMoves},
	{name: "cpu", run: requestCPU},
	{name: "latency", run: moveLatency},
	{name: "realtime", run: realtimeDeadlines},
	{name: "ledger", run: ledgerTransfers},
	{name: "waiters", run: idleWaiters},
	{name: "pages", run: pagesAtScale},
	{name: "books", run: booksAtScale},
	{name: "soak", run: soak, extra: true},
	{name: "wide", run: wide, extra: true},
}

var (
	quick      = flag.Bool("quick", false, "use tiny sizes, which show only that the rows work")
	profileDir = flag.String("profile", "", "save the gateway's CPU and heap profiles in this `folder`")
	soakTime   = flag.Duration("soak", 0, "how long the soak row runs (default 10m)")
	bareURL    = flag.String("bare", "", "serve the baseline of the moves row on this database `URL`; the row does so itself")
)

// size chooses by -quick.
func size[T any](full, tiny T) T {
	if *quick {
		return tiny
	}
	return full
}

// span is how long a load is kept up.
func span() time.Duration { return size(6*time.Second, time.Second) }

func main() {
	log.SetFlags(0)
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	only := flag.String("only", "", "run these `rows`, of "+strings.Join(names, ", ")+"; the default is all but soak and wide")
	flag.Parse()
	if *bareURL != "" {
		if err := serveBare(*bareURL); err != nil {
			log.Fatal(err)
		}
		return
	}
	chosen := strings.Fields(strings.ReplaceAll(*only, ",", " "))
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			log.Fatalf("there is no row %q; the rows are %s", name, strings.Join(names, ", "))
		}
	}
	if flag.NArg() > 0 {
		log.Fatalf("%q is not a flag; name rows as -only NAME,NAME", flag.Arg(0))
	}
	// The user's own settings would reach the gateways, and might name a real node or database.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "ARCADE_") {
			_ = os.Unsetenv(name) // the name is valid
		}
	}
	if !run(chosen) {
		os.Exit(1)
	}
}

func run(chosen []string) (measured bool) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	out := &report{}
	err := try(ctx, &trial{report: out}, func(whole *trial) {
		lab := openLab(whole)
		for _, r := range rows {
			if ctx.Err() != nil || !slices.Contains(chosen, r.name) && (r.extra || len(chosen) > 0) {
				continue
			}
			log.Printf("== %s", r.name)
			began := time.Now()
			if err := try(ctx, &trial{lab: lab, report: out}, r.run); err != nil {
				log.Print(err)
				out.failed = append(out.failed, r.name)
			}
			log.Printf("   %s took %.0f s", r.name, time.Since(began).Seconds())
		}
	})
	if err != nil {
		log.Print(err)
	}
	fmt.Print(out)
	return err == nil && len(out.failed) == 0
}
