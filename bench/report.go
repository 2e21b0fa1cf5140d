package main

import (
	"fmt"
	"log"
	"math"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A report collects the tables that are printed at the end.
type report struct {
	machine string
	tables  []*markdown
	failed  []string
}

type markdown struct {
	heading string
	lines   []string
}

// add puts a line in the table that has this heading, and shows it as progress.
func (r *report) add(heading string, cells ...string) {
	line := "| " + strings.Join(cells, " | ") + " |"
	log.Print("   ", line)
	for _, table := range r.tables {
		if table.heading == heading {
			table.lines = append(table.lines, line)
			return
		}
	}
	r.tables = append(r.tables, &markdown{heading, []string{line}})
}

const figuresHeading = "Work | Ours | Beside | Ratio | Target | Result"

// A figure is one line of the main table.
type figure struct {
	work, ours, beside string
	// ratio is ours over the baseline, or zero if there is none.
	ratio  float64
	target string
	met    bool
}

func (r *report) figure(f figure) {
	ratio, result := "", "**missed**"
	if f.ratio != 0 {
		ratio = fmt.Sprintf("%.2fx", f.ratio)
	}
	if f.met {
		result = "met"
	}
	r.add(figuresHeading, f.work, f.ours, f.beside, ratio, f.target, result)
}

// rates adds a figure whose target is a multiple of the baseline's rate.
func (r *report) rates(work string, ours, theirs float64, whose string, times float64) {
	r.figure(figure{work, number(ours), number(theirs) + ", " + whose, ours / theirs, fmt.Sprintf("at least %gx", times), ours >= times*theirs})
}

func (r *report) cost(name string, s sample) {
	r.add("CPU per operation, µs | Operations | Seconds | Server | PostgreSQL | Anvil | Load generator", name, count(s.ops), number(s.took.Seconds()),
		number(s.micros(s.server)), number(s.micros(s.postgres)), number(s.micros(s.anvil)), number(s.micros(s.load)))
}

func (r *report) String() string {
	if r.machine == "" {
		return ""
	}
	head, rest := "\n"+r.machine+"\n", ""
	if *quick {
		head += "\nThis was a -quick run. Its figures mean nothing.\n"
	}
	for _, table := range r.tables {
		text := fmt.Sprintf("\n| %s |\n|%s\n%s\n", table.heading, strings.Repeat("---|", 1+strings.Count(table.heading, "|")), strings.Join(table.lines, "\n"))
		if table.heading == figuresHeading {
			head += text
		} else {
			rest += text
		}
	}
	if len(r.failed) > 0 {
		rest += "\nThese rows failed before their end: " + strings.Join(r.failed, ", ") + ".\n"
	}
	return head + rest
}

var english = message.NewPrinter(language.English)

func count(n int) string { return english.Sprint(n) }

// number writes three digits, or all of the whole part.
func number(x float64) string {
	switch {
	case x == 0 || math.Abs(x) >= 100:
		return english.Sprintf("%.0f", x)
	case math.Abs(x) >= 10:
		return english.Sprintf("%.1f", x)
	}
	return english.Sprintf("%.2f", x)
}

func millis(x float64) string { return number(x) + " ms" }
