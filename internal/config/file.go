package config

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/agentarcade/arcade/internal/textfile"
	"github.com/agentarcade/arcade/internal/tomlfile"
)

const maxFileKiB = 1024

// A document is a configuration file that is being read.
type document struct {
	*Config
	toml tomlfile.Walker
	path string
	errs []error
}

// maxErrors is enough for any file that was meant to be a configuration.
const maxErrors = 20

func (c *Config) readFile(path string) error {
	text, err := textfile.ReadFile(path, maxFileKiB)
	if err != nil {
		return fmt.Errorf("read %s: %w", path, err)
	}
	d := &document{Config: c, path: path}
	section := ""
	// A comment in another encoding does no harm.
	for node := range d.toml.Walk(bytes.ToValidUTF8(text, []byte("\uFFFD"))) {
		if node.Kind == unstable.KeyValue {
			d.keyValue(section, node)
		} else {
			section = d.header(node)
		}
		if len(d.errs) >= maxErrors {
			break
		}
	}
	if err := d.toml.Err(); err != nil {
		d.errs = append(d.errs, fmt.Errorf("%s, %w", path, err))
	}
	return errors.Join(d.errs...)
}

// key returns a node's dotted key, and where it stands.
func (d *document) key(node *unstable.Node) (key, place string) {
	key, line := d.toml.Key(node)
	return key, fmt.Sprintf("%s, line %d", d.path, line)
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
	if s.list {
		items = tomlfile.Items(value)
	}
	var texts []string
	for _, item := range items {
		text, err := tomlfile.Text(item)
		if err != nil {
			return from.errorf("%w", err)
		}
		texts = append(texts, text)
	}
	return s.assign(strings.Join(texts, ","), from)
}
