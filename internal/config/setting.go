package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// A setting is one key. The file and the environment both give it text, so one parser serves both.
type setting struct {
	key string
	set func(text string, from origin) error
	// show is nil for a key that only gives another its value.
	show func() string
	// list says that the file may give an array, which arrives joined by commas.
	list bool
	// private keeps a value out of the file, which gets copied and committed.
	private bool
	secret  *Secret
	from    origin
}

// An origin is where a value was written.
type origin struct {
	// place is a file's line and key, or a variable's name.
	place string
	// dir is the file's folder, or empty for a variable.
	dir string
}

func (o origin) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", o.place, fmt.Errorf(format, args...))
}

// path resolves a file's relative paths from its own folder, so that they do not depend on where a command is run.
func (o origin) path(text string) string {
	if text = strings.TrimSpace(text); text == "" || filepath.IsAbs(text) {
		return text
	}
	return filepath.Join(o.dir, text)
}

func (s *setting) assign(text string, from origin) error {
	if strings.ContainsRune(text, utf8.RuneError) {
		return from.errorf("%w", errNotUTF8)
	}
	if err := s.set(text, from); err != nil {
		return from.errorf("%w", err)
	}
	s.from = from
	return nil
}

var errNotUTF8 = errors.New("the value is not UTF-8; save the file as UTF-8")

// A format reads and shows values of one kind.
type format[T any] struct {
	parse func(string) (T, error)
	show  func(T) string
}

func plain[T any](parse func(string) (T, error)) format[T] {
	return format[T]{parse, func(v T) string { return fmt.Sprint(v) }}
}

func accessor[T any](key string, f format[T], get func() T, put func(T)) *setting {
	return &setting{
		key: key, show: func() string { return f.show(get()) },
		set: func(text string, _ origin) error {
			v, err := f.parse(strings.TrimSpace(text))
			if err == nil {
				put(v)
			}
			return err
		},
	}
}

// field binds a key to a variable, whose present value is the default.
func field[T any](key string, p *T, f format[T]) *setting {
	return accessor(key, f, func() T { return *p }, func(v T) { *p = v })
}

// entry binds section.name to an entry of a map.
func entry[K ~string, T any](section string, m map[K]T, name K, f format[T]) *setting {
	return accessor(section+"."+string(name), f, func() T { return m[name] }, func(v T) { m[name] = v })
}

func list(s *setting) *setting {
	s.list = true
	return s
}

func private(s *setting) *setting {
	s.private = true
	return s
}

// secret binds a key to a Secret. The table adds key_file, which names a file that holds it.
func secret(key string, p *Secret) *setting {
	p.key = key
	return &setting{key: key, secret: p, show: func() string { return p.String() }, set: func(text string, from origin) error {
		return p.give(text, "", from)
	}}
}

// folder binds a key to a folder's path.
func folder(key string, p *string) *setting {
	return &setting{key: key, show: func() string { return *p }, set: func(text string, from origin) error {
		if *p = from.path(text); *p == "" {
			return errors.New("write a folder's path")
		}
		return nil
	}}
}

// file binds a key to a Secret that is always in a file.
func file(key string, p *Secret) *setting {
	return &setting{key: key, set: func(text string, from origin) error { return p.give("", from.path(text), from) }}
}
