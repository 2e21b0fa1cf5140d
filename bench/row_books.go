package main

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/stretchr/testify/require"
)

// booksLine is a result of BenchmarkBooks: entries, work, nanoseconds and megabytes.
var booksLine = regexp.MustCompile(`BenchmarkBooks/(\d+)/(\S+)\s+\d+\s+(\d+) ns/op\s+([\d.]+) live-MB`)

// booksAtScale runs the benchmark in ledger/reconcile, whose node makes up a million entries' worth of logs: an
// EVM would take hours over them. It fails unless the books agree.
func booksAtScale(t *trial) {
	const small = "100000"
	large := size("1000000", small)
	out := t.goTool("ledger/reconcile", []string{"TEST_DATABASE_URL=" + t.newDatabase()}, "test", "-run", "^$", "-benchtime", size("5x", "1x"),
		"-bench", fmt.Sprintf("BenchmarkBooks/^(%s|%s)$/reconcile-full|BenchmarkBooks/^(%[1]s|%[2]s)$/export", small, large))

	type cost struct{ seconds, megabytes float64 }
	describe := func(c cost) string {
		return fmt.Sprintf("%s s, %s MB of live heap", number(c.seconds), number(c.megabytes))
	}
	atSmall, results := map[string]cost{}, booksLine.FindAllStringSubmatch(out, -1)
	require.NotEmpty(t, results, "no results in: %s", out)
	for _, result := range results {
		entries, work := result[1], regexp.MustCompile(`-\d+$`).ReplaceAllString(result[2], "")
		nanoseconds, _ := strconv.ParseFloat(result[3], 64) // the pattern took only numbers
		megabytes, _ := strconv.ParseFloat(result[4], 64)
		ours := cost{nanoseconds / 1e9, megabytes}
		if entries == small {
			atSmall[work] = ours
		}
		if base := atSmall[work]; entries == large {
			t.report.figure(figure{
				fmt.Sprintf("`%s` at %s entries", work, count(leadingNumber([]byte(large)))), describe(ours), describe(base) + ", at 100,000",
				ours.seconds / base.seconds, "time within 12x, heap within 10 MB", ours.seconds <= 12*base.seconds && ours.megabytes <= base.megabytes+10,
			})
		}
	}
}
