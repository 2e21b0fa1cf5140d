// Package tomlfile walks TOML one expression at a time. The library's decoder would forget the lines, turn 0.02 into
// a float, and quote values in its errors.
package tomlfile

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A Walker reads one document.
type Walker struct{ parser unstable.Parser }

// Walk yields each section header and each key with its value, up to the first mistake in syntax. A node is good
// until the next is yielded.
func (w *Walker) Walk(text []byte) iter.Seq[*unstable.Node] {
	return func(yield func(*unstable.Node) bool) {
		w.parser.Reset(text)
		for w.parser.NextExpression() {
			if !yield(w.parser.Expression()) {
				return
			}
		}
	}
}

// Err returns the mistake that ended the walk, if one did. Its message begins with the line.
func (w *Walker) Err() error {
	failed, ok := errors.AsType[*unstable.ParserError](w.parser.Error())
	if !ok {
		return w.parser.Error()
	}
	return fmt.Errorf(`line %d: this is not TOML (%s); write key = "value" with straight quotes, and save it as UTF-8`,
		w.parser.Shape(w.parser.Range(failed.Highlight)).Start.Line, failed.Message)
}

// Key returns a node's dotted key, and its line.
func (w *Walker) Key(node *unstable.Node) (key string, line int) {
	var parts []string
	var at unstable.Range
	for it := node.Key(); it.Next(); {
		parts, at = append(parts, string(it.Node().Data)), it.Node().Raw
	}
	return strings.Join(parts, "."), w.parser.Shape(at).Start.Line
}

// Items returns a list's values. A value that is no list is a list of one.
func Items(value *unstable.Node) (all []*unstable.Node) {
	if value.Kind != unstable.Array {
		return []*unstable.Node{value}
	}
	for it := value.Children(); it.Next(); {
		all = append(all, it.Node())
	}
	return all
}

// Text returns a plain value as it was written, less its quotes or the underscores between its digits.
func Text(value *unstable.Node) (string, error) {
	switch value.Kind {
	case unstable.Array, unstable.InlineTable:
		return "", errors.New("write a plain value, with no list or table in it")
	case unstable.Integer, unstable.Float:
		return strings.ReplaceAll(string(value.Data), "_", ""), nil
	}
	return string(value.Data), nil
}
