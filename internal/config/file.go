package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileBytes = 1 << 20

// readText reads a file as any editor saves it. Its error leaves out the path.
func readText(path string) ([]byte, error) {
	f, err := os.Open(path)
	var text []byte
	if err == nil {
		defer f.Close()
		text, err = io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxFileBytes+1))
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failed.Err
	}
	if len(text) > maxFileBytes {
		return nil, errors.New("it is larger than 1 MiB")
	}
	return text, err
}

// A document walks the parser's expressions. The library's decoder would forget the lines, turn 0.02 into a
// float, and quote values in its errors.
type document struct {
	*Config
	parser unstable.Parser
	path   string
	errs   []error
}

// maxErrors is enough for any file that was meant to be a configuration.
const maxErrors = 20

func (c *Config) readFile(path string) error {
	text, err := readText(path)
	if err != nil {
		return fmt.Errorf("read %s: %w", path, err)
	}
	d := &document{Config: c, path: path}
	d.parser.Reset(text)
	section := ""
	for len(d.errs) < maxErrors && d.parser.NextExpression() {
		if node := d.parser.Expression(); node.Kind == unstable.KeyValue {
			d.keyValue(section, node)
		} else {
			section = d.header(node)
		}
	}
	if failed, ok := errors.AsType[*unstable.ParserError](d.parser.Error()); ok {
		d.errs = append(d.errs, fmt.Errorf(`%s: this is not TOML (%s); write key = "value", with straight quotes`,
			d.place(d.parser.Range(failed.Highlight)), failed.Message))
	}
	return errors.Join(d.errs...)
}

func (d *document) place(at unstable.Range) string {
	return fmt.Sprintf("%s, line %d", d.path, d.parser.Shape(at).Start.Line)
}

// key returns a node's dotted key, and where it stands.
func (d *document) key(node *unstable.Node) (key, place string) {
	var parts []string
	var at unstable.Range
	for it := node.Key(); it.Next(); {
		parts, at = append(parts, string(it.Node().Data)), it.Node().Raw
	}
	return strings.Join(parts, "."), d.place(at)
}

// header returns the prefix of the keys that follow. A mistyped one is reported with each of them.
func (d *document) header(node *unstable.Node) string {
	name, place := d.key(node)
	if node.Kind == unstable.ArrayTable {
		d.errs = append(d.errs, fmt.Errorf("%s: write a section with single brackets", place))
	}
	return name + "."
}

func (d *document) keyValue(section string, node *unstable.Node) {
	name, place := d.key(node)
	key, value := section+name, node.Value()
	s := d.find(key)
	if s == nil && value.Kind == unstable.InlineTable && section == "" {
		for it := value.Children(); it.Next() && len(d.errs) < maxErrors; {
			d.keyValue(key+".", it.Node())
		}
		return
	}
	if s == nil {
		d.errs = append(d.errs, fmt.Errorf("%s: there is no setting %.40q; %s", place, key, d.suggest(key)))
		return
	}
	if err := assignNode(s, value, origin{place + ": " + key, filepath.Dir(d.path)}); err != nil {
		d.errs = append(d.errs, err)
	}
}

func assignNode(s *setting, value *unstable.Node, from origin) error {
	switch {
	case s.private:
		return from.errorf("a private key does not belong in this file; use a keystore, or set %s", variable(s.key))
	case s.from.place != "":
		return from.errorf("it is set twice; see %s", s.from.place)
	}
	items := []*unstable.Node{value}
	if value.Kind == unstable.Array && s.list {
		items = nil
		for it := value.Children(); it.Next(); {
			items = append(items, it.Node())
		}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		switch texts[i] = string(item.Data); item.Kind {
		case unstable.Array, unstable.InlineTable:
			return from.errorf("write a plain value, with no list or table in it")
		case unstable.Integer, unstable.Float:
			texts[i] = strings.ReplaceAll(texts[i], "_", "")
		}
	}
	return s.assign(strings.Join(texts, ","), from)
}
