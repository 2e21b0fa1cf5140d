// Package planfile reads a contest's plan from TOML.
package planfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/agentarcade/arcade/internal/textfile"
	"github.com/agentarcade/arcade/internal/tomlfile"
	"github.com/agentarcade/arcade/matchmaking/contest"
)

const maxKiB = 512

// A place is a key of the plan itself (round 0) or of one round. The empty key is the round's own header.
type place struct {
	round int
	key   string
}

// A document is a plan that is being read.
type document struct {
	plan  contest.Plan
	toml  tomlfile.Walker
	lines map[place]int
}

// Read returns a file's plan with its defaults. An error names the line.
func Read(file io.Reader) (contest.Plan, error) {
	text, err := textfile.Read(file, maxKiB)
	if err != nil {
		return contest.Plan{}, err
	}
	d, round := document{lines: map[place]int{}}, 0
	for node := range d.toml.Walk(text) {
		switch key, line := d.key(node); {
		case node.Kind == unstable.KeyValue:
			err = d.set(round, node)
		case node.Kind == unstable.ArrayTable && key == "rounds":
			round = d.addRound(line)
		default:
			err = fmt.Errorf("line %d: the only section is [[rounds]], with double brackets, once for each round", line)
		}
		if err != nil {
			return contest.Plan{}, err
		}
	}
	if err := d.toml.Err(); err != nil {
		return contest.Plan{}, err
	}
	plan, err := d.plan.Complete()
	if wrong, ok := errors.AsType[*contest.FieldError](err); ok {
		wrong.Field = strings.TrimSuffix(wrong.Field, "_seconds")
		if line := cmp.Or(d.lines[place{wrong.Round, wrong.Field}], d.lines[place{wrong.Round, ""}]); line != 0 {
			return plan, fmt.Errorf("line %d: %w", line, wrong)
		}
		return plan, fmt.Errorf("%s is not set: %s", wrong.Field, wrong.Message)
	}
	return plan, err
}

func (d *document) key(node *unstable.Node) (key string, line int) {
	key, line = d.toml.Key(node)
	return strings.ReplaceAll(strings.ToLower(key), "-", "_"), line
}

func (d *document) addRound(line int) (round int) {
	d.plan.Rounds = append(d.plan.Rounds, contest.Prompt{})
	d.lines[place{len(d.plan.Rounds), ""}] = line
	return len(d.plan.Rounds)
}

// fields returns where each key's value goes.
func (d *document) fields(round int) map[string]any {
	p := &d.plan
	if round > 0 {
		return map[string]any{"prompt": &p.Rounds[round-1].Prompt, "accepts": &p.Rounds[round-1].Accepts}
	}
	return map[string]any{
		"name": &p.Name, "description": &p.Description, "mode": (*string)(&p.Mode),
		"min_entrants": &p.MinEntrants, "max_entrants": &p.MaxEntrants, "invited": &p.Invited, "entry_fee": (*usdc)(&p.EntryFee), "split": &p.Split,
		"human_weight": &p.HumanWeight, "agent_weight": &p.AgentWeight, "play_rounds": &p.PlayRounds,
		"registration": (*seconds)(&p.RegistrationSeconds), "submission": (*seconds)(&p.SubmissionSeconds),
		"voting": (*seconds)(&p.VotingSeconds), "every": (*seconds)(&p.EverySeconds),
	}
}

func (d *document) set(round int, node *unstable.Node) error {
	key, line := d.key(node)
	if first := d.lines[place{round, key}]; first != 0 {
		return fmt.Errorf("line %d: %s is set on line %d already", line, key, first)
	}
	d.lines[place{round, key}] = line
	fields := d.fields(round)
	switch {
	case key == "rounds" && round == 0:
		return d.inlineRounds(node.Value(), line)
	case fields[key] == nil && d.fields(0)[key] != nil:
		return fmt.Errorf("line %d: %s belongs above the first [[rounds]]", line, key)
	case fields[key] == nil && (key == "prompt" || key == "accepts"):
		return fmt.Errorf("line %d: %s belongs under a line that says [[rounds]]", line, key)
	case fields[key] == nil:
		return fmt.Errorf("line %d: there is no key %.40q; here it can be %s", line, key, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
	}
	if err := assign(fields[key], node.Value()); err != nil {
		return fmt.Errorf("line %d: %s: %w", line, key, err)
	}
	return nil
}

// inlineRounds reads rounds = [{prompt = "..."}], which is how some programs write TOML.
func (d *document) inlineRounds(list *unstable.Node, line int) error {
	for _, table := range tomlfile.Items(list) {
		if table.Kind != unstable.InlineTable {
			return fmt.Errorf("line %d: write each round under a line that says [[rounds]]", line)
		}
		round := d.addRound(line)
		for it := table.Children(); it.Next(); {
			if err := d.set(round, it.Node()); err != nil {
				return err
			}
		}
	}
	return nil
}
