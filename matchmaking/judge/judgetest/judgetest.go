// Package judgetest scripts the model behind the judge.
package judgetest

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/agentarcade/arcade/internal/testmodel"
)

var (
	opening = regexp.MustCompile(`(?m)^<((entry_\w+)-\w+)>$`)
	score   = regexp.MustCompile(`"(score_\d+)": 0 to`)
)

// An Entry is what a call shows the model under one label.
type Entry struct{ Label, Text string }

// Entries returns the entries of a call in the order shown, or none if the call is not the judge's.
func Entries(call testmodel.Call) (entries []Entry) {
	for rest := call.Last(); opening.MatchString(rest); {
		tag := opening.FindStringSubmatch(rest)
		_, rest, _ = strings.Cut(rest, tag[0]+"\n")
		entry := Entry{Label: tag[2]}
		entry.Text, rest, _ = strings.Cut(rest, "\n</"+tag[1]+">")
		entries = append(entries, entry)
	}
	return entries
}

// Favor answers in the required form. The first entry shown that holds word, or else the first one shown, gets a
// point on every criterion, and the other gets none.
func Favor(call testmodel.Call, word string) testmodel.Answer {
	entries, best := Entries(call), 0
	if !strings.Contains(entries[0].Text, word) && strings.Contains(entries[1].Text, word) {
		best = 1
	}
	answer := map[string]any{}
	for i, entry := range entries {
		mark := map[string]any{"comment": "I have read " + entry.Label + "."}
		for _, key := range score.FindAllStringSubmatch(call.Last(), -1) {
			if mark[key[1]] = 0; i == best {
				mark[key[1]] = 1
			}
		}
		answer[entry.Label] = mark
	}
	text, _ := json.Marshal(answer) // strings and numbers alone
	return testmodel.Say(string(text))
}
